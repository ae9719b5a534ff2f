"""What poor light and a cheap camera do to a clean picture."""

import math

import cv2
import numpy as np

from duelstation.vision import Array
from models.chance import Chance

# Drawing fresh noise would cost more than all the rest, so windows of one field are reused.
_NOISE = np.random.default_rng(0).standard_normal((1024, 1536, 3), np.float32)


def noise(shape: tuple[int, ...], chance: Chance) -> Array:
    top = chance.randrange(_NOISE.shape[0] - shape[0])
    left = chance.randrange(_NOISE.shape[1] - shape[1])
    window = _NOISE[top : top + shape[0], left : left + shape[1]]
    return window if len(shape) == 3 else window[..., 0]


def smear(image: Array, length: float, angle: float) -> Array:
    """Motion blur over `length` pixels."""
    if length < 1:
        return image
    size = int(length) // 2 * 2 + 3
    kernel = np.zeros((size, size), np.uint8)
    reach = np.array([math.cos(angle), math.sin(angle)]) * (length - 1) / 2
    ends = (
        tuple(np.rint((size // 2 + side * reach) * 16).astype(int).tolist()) for side in (-1, 1)
    )
    cv2.line(kernel, *ends, 255, 1, cv2.LINE_8, 4)
    return cv2.filter2D(image, -1, kernel.astype(np.float32) / kernel.sum())


def any_smear(chance: Chance) -> float:
    """How far a card moves while the shutter is open, in index heights."""
    if chance.maybe(0.05):
        return chance.uniform(0.17, 0.5)
    return chance.uniform(0.03, 0.17) if chance.maybe(0.22) else 0.0


def degrade(image: Array, index_height: float, smear_length: float, chance: Chance) -> Array:
    """Blur, relight, add noise to and compress a colour or grey picture."""
    height, width = image.shape[:2]
    if chance.maybe(0.6):
        image = cv2.GaussianBlur(image, (0, 0), 0.3 + index_height * chance.triangular(0, 0.035, 0))
    image = smear(image, smear_length, chance.uniform(0, math.pi))
    light = np.exp(chance.clouds(width, height, 2, 2) * chance.uniform(0, 0.25))
    if chance.maybe(0.2):
        edge = chance.clouds(width, height, 3, 3) * chance.log_uniform(1.5, 20)
        light *= 1 - chance.uniform(0.2, 0.7) * np.clip(edge, 0, 1)
    exposure = chance.log_uniform(0.1, 0.6) if chance.maybe(0.3) else chance.uniform(0.6, 1.2)
    if chance.maybe(0.07):
        # Overexposure eats thin strokes.
        exposure = chance.uniform(1.2, 1.7)
    values = image.astype(np.float32)
    if chance.maybe(0.3):
        # Glare off the card's finish lifts the ink towards the paper.
        values += (255 - values) * chance.triangular(0, 0.55, 0)
    if image.ndim == 3:
        values = cv2.transform(values, _colour_cast(chance))
        light = light[..., None]
    values *= light * exposure
    values += noise(values.shape, chance) * (chance.log_uniform(0.6, 11) * math.sqrt(exposure))
    if chance.maybe(0.25):
        values += (values - cv2.GaussianBlur(values, (0, 0), 1.2)) * chance.uniform(0.3, 1.5)
    image = np.clip(values, 0, 255).astype(np.uint8)
    if chance.maybe(0.5):
        jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(40, 92)])[1]
        image = cv2.imdecode(jpeg, cv2.IMREAD_UNCHANGED)
    return image


def _colour_cast(chance: Chance) -> Array:
    warmth = chance.uniform(0, 1) if chance.maybe(0.4) else chance.uniform(-0.3, 0.25)
    gains = np.array([1 - 0.6 * warmth, 1 - 0.25 * warmth + chance.gauss(0, 0.03), 1])
    saturation = chance.uniform(0, 0.3) if chance.maybe(0.04) else chance.triangular(0.35, 1.3, 1)
    return gains[:, None] / gains.max() * (np.eye(3) * saturation + (1 - saturation) / 3)
