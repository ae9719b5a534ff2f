"""Everything in a scene that is not a card: tables, rooms, stray print and hands."""

import math

import cv2
import numpy as np

from duelstation.vision.seen.pose import Array, Pose
from models import lettering
from models.assets import CHARACTERS, Assets
from models.chance import Chance, Colour
from models.ink import sized, stamp

_SKIN_AND_GLOVES = [
    (150, 175, 230),
    (120, 155, 215),
    (90, 125, 180),
    (55, 80, 125),
    (35, 50, 80),
    (30, 30, 35),
]


def background(assets: Assets, chance: Chance, width: int, height: int) -> Array:
    if chance.maybe(0.22):
        image = _litter(chance, width, height)
    elif chance.maybe(0.1):
        image = _cloth(assets, chance, width, height)
    elif chance.maybe(0.1):
        image = _weave(chance, width, height)
    elif chance.maybe(0.65):
        image = _part_of_photograph(chance.choice(assets.photographs), chance, width, height)
    else:
        image = _surface(chance, width, height)
    for _ in range(chance.choice([0, 0, 3, 10, 30])):
        _drop_thing(image, chance.choice(assets.things), chance)
    return image


def _drop_thing(image: Array, thing: Array, chance: Chance) -> None:
    scale = chance.log_uniform(40, 260) / max(thing.shape)
    thing = sized(thing, thing.shape[1] * scale, thing.shape[0] * scale)
    thing = np.rot90(thing, chance.randrange(4))
    x, y = chance.uniform(0, image.shape[1]), chance.uniform(0, image.shape[0])
    stamp(image, thing[..., 3], x, y, thing[..., :3])


def _part_of_photograph(photograph: Array, chance: Chance, width: int, height: int) -> Array:
    scale = chance.log_uniform(0.5, 2.5)
    x = chance.uniform(0.2, 0.8) * photograph.shape[1]
    y = chance.uniform(0.2, 0.8) * photograph.shape[0]
    matrix = cv2.getRotationMatrix2D((x, y), chance.uniform(0, 360), scale)
    matrix[:, 2] += (width / 2 - x, height / 2 - y)
    image = cv2.warpAffine(photograph, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)
    return cv2.convertScaleAbs(image, alpha=chance.uniform(0.4, 1.1))


def _surface(chance: Chance, width: int, height: int) -> Array:
    """Wood, felt, carpet or a plain table, which may be as white as the cards."""
    colours = [(40, 75, 125), (50, 100, 35), (25, 25, 25), (228, 230, 230), chance.colour()]
    colour = chance.choice(colours)
    lumps = chance.choice([(8, 150), (150, 8), (160, 160), (60, 60), (4, 4)])
    roughest = 0.25 if colour[0] < 200 else 0.03
    grain = chance.clouds(width, height, *lumps) * chance.uniform(0, roughest) + 1
    channels = [cv2.convertScaleAbs(grain, alpha=level) for level in chance.near(colour, 18)]
    return cv2.merge(channels)


def pale_table(chance: Chance, side: int) -> Array:
    """So like a card's border that little but a shadow shows where the card ends."""
    light = 1 + chance.clouds(side, side, 2, 2) * chance.uniform(0, 0.06)
    light += chance.clouds(side, side, 6, 120) * chance.choice([0, 0.02])
    colour = np.multiply(chance.near((236, 238, 240), 10), chance.uniform(0.82, 1))
    return cv2.merge([cv2.convertScaleAbs(light, alpha=level) for level in colour.tolist()])


def _litter(chance: Chance, width: int, height: int) -> Array:
    """Gravel, granite, crumbs or knots: specks that by chance line up like a blurred index."""
    image = _surface(chance, width, height)
    base = tuple(image[0, 0].tolist())
    palette = [chance.near(base, 110), chance.colour(0, 70), chance.near((190, 190, 190), 60)]
    palette = chance.sample([*palette, chance.near((50, 50, 170), 40)], chance.randint(1, 3))
    size = chance.log_uniform(2, 14)
    for _ in range(int(min(900, width * height / size**2 * chance.uniform(0.005, 0.08)))):
        centre = chance.randrange(width), chance.randrange(height)
        axes = [max(1, round(size * chance.log_uniform(0.3, 2))) for _ in range(2)]
        arc, stroke = chance.choice([(360, -1), (360, -1), (200, -1), (250, 2)])
        colour = chance.near(chance.choice(palette), 15)
        cv2.ellipse(image, centre, axes, chance.uniform(0, 360), 0, arc, colour, stroke)
    return cv2.GaussianBlur(image, (0, 0), chance.uniform(0.5, 2.5))


def _cloth(assets: Assets, chance: Chance, width: int, height: int) -> Array:
    """A bandana, a shirt or a tablecloth: one small figure, over and over."""
    side = round(chance.log_uniform(24, 110))
    repeat = _surface(chance, side, side)
    for _ in range(chance.randint(1, 4)):
        figure = chance.choice(assets.things)[..., 3]
        if chance.maybe(0.3):
            figure = chance.choice(chance.choice(assets.suit_sets))
        figure = sized(figure, *chance.arrays.uniform(0.15, 0.6, 2) * side)
        ink = chance.choice([(25, 25, 25), (40, 35, 190), (235, 235, 235), chance.colour()])
        x, y = chance.arrays.uniform(0.25, 0.75, 2) * side
        stamp(repeat, figure, x, y, ink)
    turn = cv2.getRotationMatrix2D((0, 0), chance.uniform(0, 360), 1)
    return cv2.warpAffine(repeat, turn, (width, height), borderMode=cv2.BORDER_WRAP)


def _weave(chance: Chance, width: int, height: int) -> Array:
    """Checks, planks or lace, a little rumpled, and often as white as a card."""
    side = round(chance.log_uniform(20, 160))
    white = chance.near((228, 232, 232), 15)
    repeat = np.full((side, side, 3), white, np.uint8)
    ink = chance.choice([chance.colour(0, 50), chance.colour()])
    if chance.maybe(0.5):
        band = np.s_[: round(side * chance.choice([0.5, 0.5, 0.06]))]
        for cloth in (repeat, repeat.transpose(1, 0, 2))[: chance.randint(1, 2)]:
            cloth[band] = cloth[band] * 0.5 + np.multiply(ink, 0.5)
    else:
        holes = chance.clouds(side, side, *[max(3, side // chance.randint(6, 18))] * 2)
        repeat[holes > chance.uniform(0, 0.9)] = ink
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    angle = chance.uniform(0, math.tau)
    rumple = chance.clouds(width, height, 5, 5) * chance.uniform(0, 8)
    across = x * math.cos(angle) - y * math.sin(angle) + rumple
    down = x * math.sin(angle) + y * math.cos(angle) + rumple[::-1]
    return cv2.remap(repeat, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)


def glare(image: Array, chance: Chance) -> None:
    """A lamp's reflection, somewhere near the middle."""
    height, width = image.shape[:2]
    side = round(width * chance.log_uniform(0.15, 0.8))
    bell = cv2.getGaussianKernel(side, side / 6)
    spot = np.clip(bell @ bell.T / bell.max() ** 2 * chance.uniform(120, 380), 0, 255)
    x, y = width * chance.uniform(0.25, 0.75), height * chance.uniform(0.25, 0.75)
    stamp(image, spot.astype(np.uint8), x, y, (255, 255, 255))


def stray_print(image: Array, assets: Assets, chance: Chance) -> list[Pose]:
    """Print words, on a label or not. Returns where each might be taken for an index."""
    font = chance.choice(assets.fonts)
    size = chance.log_uniform(8, 44)
    x, y = chance.uniform(0, image.shape[1]), chance.uniform(0, image.shape[0])
    ink = chance.choice([(20, 20, 20), (30, 30, 200), (240, 240, 240), chance.colour()])
    lines = [
        " ".join(lettering.any_word(chance) for _ in range(chance.choice([1, 1, 2, 4])))
        for _ in range(chance.randint(1, 4))
    ]
    if chance.maybe(0.15):
        lines = chance.choices(CHARACTERS, k=len(lines))
    rows = [lettering.line(font, text, size, chance) for text in lines]
    if chance.maybe(0.6):
        width = max(row.shape[1] for row in rows) + size * chance.uniform(0.5, 3)
        label = np.full((round(size * (1.5 * len(rows) + 1)), round(width)), 255, np.uint8)
        paper = chance.colour(0, 90) if min(ink) > 200 else chance.colour(205, 255)
        stamp(image, label, x, y + size * 0.75 * (len(rows) - 1), paper)
    places = []
    for number, row in enumerate(rows):
        row_y = y + number * size * 1.5
        length = size * chance.uniform(1.8, 3)
        stamp(image, row, x, row_y, ink)
        along = chance.choice([length / 2, chance.uniform(0, row.shape[1])])
        start = x - row.shape[1] / 2
        upright = Pose(start + size * chance.uniform(0.3, 0.9), row_y, math.pi / 2, length)
        places.append(upright if chance.maybe(0.3) else Pose(start + along, row_y, 0, length))
    if chance.maybe(0.15):
        stamp(image, sized(chance.choice(assets.stars), size, size), x, y - size * 1.5, ink)
    return [pose for pose in places if 0 < pose.x < image.shape[1] and pose.y < image.shape[0]]


def skin(chance: Chance) -> Colour:
    return chance.near(chance.choice(_SKIN_AND_GLOVES), 12)


def stray_finger(image: Array, owners: Array, width: float, chance: Chance) -> None:
    tip = chance.arrays.uniform(0, len(image), 2)
    finger(image, owners, tip, chance.uniform(0, math.tau), 400, width, skin(chance))


def finger(
    image: Array,
    owners: Array,
    tip: Array,
    angle: float,
    length: float,
    width: float,
    colour: Colour,
) -> None:
    """A shaded finger that runs from `tip` along `angle`, hiding whatever lies under it."""
    along = np.array([math.cos(angle), math.sin(angle)])
    start, end = (tuple(np.rint(p).astype(int).tolist()) for p in (tip, tip + along * length))
    cv2.line(owners, start, end, 255, max(1, round(width)))
    for step in range(6):
        shade = [channel * (0.62 + 0.38 * math.sqrt(step / 5)) for channel in colour]
        cv2.line(image, start, end, shade, max(1, round(width * (1 - step / 7))), cv2.LINE_AA)
    nail = [min(255, channel * 1.08 + 12) for channel in colour]
    axes = round(width * 0.36), round(width * 0.28)
    cv2.ellipse(image, start, axes, math.degrees(angle), 0, 360, nail, -1, cv2.LINE_AA)
