"""Training batches cut from the stored scenes: tiles for the finder, crops for the reader."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from duelstation.vision.frames.picture import scaled, to_grey
from duelstation.vision.nets import inputs
from duelstation.vision.seen.pose import Array, Pose
from models.batches import Batch, batched, shuffled
from models.chance import Chance
from models.ink import sized
from models.optics import any_smear, degrade
from models.scenes import SCENE_SIZE, Index, Scene, is_clear_of

TILE = 112
_CELLS = TILE // inputs.FINDER_STRIDE
CELL_Y, CELL_X = (np.mgrid[:_CELLS, :_CELLS] + 0.5) * inputs.FINDER_STRIDE - 0.5
_SMALLEST, _LARGEST = 8.0, 42.0
_FAR_SHARE = 0.25
_LENS_BLUR = 0.5, 1.0  # pixels, which is much of a far index's suit
_WITH_A_PLUS = inputs.GLYPHS.index("uno draw two"), inputs.WILD_GLYPH
_ANY_WAY_UP = inputs.JOKER_GLYPH, inputs.WILD_GLYPH, inputs.NO_GLYPH


def finder_batches(scenes: list[Scene], chance: Chance, size: int) -> Iterator[Batch]:
    scenes = _weighted(scenes)
    # Jokers come in many more shapes than indices do, so they get far more than their share.
    with_jokers = [scene for scene in scenes if _jokers(scene)]

    def tiles() -> Iterator[Batch]:
        while True:
            for_joker = chance.maybe(0.25)
            scene = chance.choice(with_jokers if for_joker else scenes)
            grey = to_grey(scene.image())
            for _ in range(5):
                tile = _tile(scene, grey, chance, for_joker)
                for image, *labels in (tile, _quarter_turned(tile)):
                    yield inputs.finder_input(image), *labels

    return batched(shuffled(tiles(), chance, 8000), size)


def careful_finder_batches(scenes: list[Scene], chance: Chance, size: int) -> Iterator[Batch]:
    for blocks, *labels in finder_batches(scenes, chance, size):
        yield inputs.as_pixels(blocks), *labels


def reader_batches(scenes: list[Scene], chance: Chance, size: int) -> Iterator[Batch]:
    scenes = _weighted(scenes)

    def crops() -> Iterator[Batch]:
        while True:
            scene = chance.choice(scenes)
            image = scene.image()
            for _ in range(2):
                yield from _crops(scene, image, chance)

    for images, *labels in batched(shuffled(crops(), chance, 30_000), size):
        yield inputs.reader_input(images), *labels


def _weighted(scenes: list[Scene]) -> list[Scene]:
    """The later scenes, and the hard ones, hold the mistakes that the networks make now."""
    return scenes + scenes[len(scenes) // 2 :] + [scene for scene in scenes if scene.is_hard]


def _is_plain(index: Index) -> bool:
    """Whether the finder must find it. Telling JOKER from another word is left to the reader."""
    return index.rank_seen >= 0.65 and index.suit_seen >= 0.35 and index.glyph != inputs.NO_GLYPH


def _jokers(scene: Scene) -> list[Pose]:
    return [i.pose for i in scene.indices if i.glyph == inputs.JOKER_GLYPH and _is_plain(i)]


def _tile(scene: Scene, grey: Array, chance: Chance, for_joker: bool) -> Batch:
    """A tile, and per cell: the chance of an index, its pose, and the weight of each loss."""
    plain = [index.pose for index in scene.indices if _is_plain(index)]
    x, y = chance.uniform(0, SCENE_SIZE), chance.uniform(0, SCENE_SIZE)
    focus = Pose(x, y, 0, chance.log_uniform(20, 160))
    if for_joker:
        focus = chance.choice(_jokers(scene))
    elif plain and chance.maybe(0.75):
        focus = chance.choice(plain)
    elif scene.decoys and chance.maybe(0.8):
        focus = chance.choice(scene.decoys + scene.words[:1])
    share = chance.triangular(0, 1, 0.65 if for_joker else 0.35)
    height = _SMALLEST * (_LARGEST / _SMALLEST) ** share
    span = round(min(2 * SCENE_SIZE, max(TILE * 0.7, TILE * focus.height / height)))
    if span > SCENE_SIZE:
        # Seen from this far, whole cards are the size of an index, and must not pass for one.
        margin = span - SCENE_SIZE
        grey = cv2.copyMakeBorder(grey, 0, margin, 0, margin, cv2.BORDER_REPLICATE)
    left, top = (
        int(min(len(grey) - span, max(0, centre - span * chance.uniform(0.15, 0.85))))
        for centre in focus.centre
    )
    scale = TILE / span
    part = grey[top : top + span, left : left + span]
    tile = scaled(part, scale)
    if height < 22 and chance.maybe(_FAR_SHARE):
        tile = cv2.GaussianBlur(tile, (0, 0), chance.uniform(*_LENS_BLUR))
    softness = focus.height * scale * 0.8
    tile = degrade(tile, softness, softness * min(0.25, any_smear(chance)), chance)

    heat = np.zeros((_CELLS, _CELLS), np.float32)
    counted = np.ones_like(heat)
    pose_weight = np.zeros_like(heat)
    poses = np.zeros((inputs.FINDER_FIELDS - 1, _CELLS, _CELLS), np.float32)
    for index in scene.indices:
        x, y = (index.pose.x - left + 0.5) * scale - 0.5, (index.pose.y - top + 0.5) * scale - 0.5
        size = index.pose.height * scale
        angle = index.pose.angle
        in_reach = -size < min(x, y) and max(x, y) < TILE + size
        if index.rank_seen < 0.3 or not in_reach or not _SMALLEST * 0.65 < size < _LARGEST * 1.5:
            continue
        distance = np.hypot(CELL_X - x, CELL_Y - y)
        inside = size * 0.3 < min(x, y) and max(x, y) < TILE - size * 0.3
        if not (inside and _is_plain(index) and _SMALLEST * 0.85 < size < _LARGEST * 1.15):
            counted[distance < max(4, size * 0.35)] = 0
            continue
        # Nobody could say just where a word's mark has its middle, so near misses cost less.
        leeway = size * (0.22 if index.glyph == inputs.JOKER_GLYPH else 0.11)
        bump = np.exp(-((distance / max(2.2, leeway)) ** 2) / 2)
        bump.flat[distance.argmin()] = 1
        own = bump > np.maximum(heat, 0.15)
        heat = np.maximum(heat, bump, dtype=np.float32)
        pose_weight[own] = bump[own] / bump[own].sum() if own.any() else 0
        poses[0][own] = (x - CELL_X[own]) / inputs.FINDER_STRIDE
        poses[1][own] = (y - CELL_Y[own]) / inputs.FINDER_STRIDE
        log_height = math.log(size / inputs.FINDER_UNIT_HEIGHT)
        poses[2:, own] = [[math.cos(angle)], [math.sin(angle)], [log_height]]
    counted[heat == 1] = 1
    return tile, heat, counted, poses, pose_weight


def _quarter_turned(tile: Batch) -> Batch:
    image, heat, counted, poses, weight = (np.rot90(part, axes=(-2, -1)) for part in tile)
    x, y, cos, sin, size = poses
    return image, heat, counted, np.array([y, -x, sin, -cos, size]), weight


def _crops(scene: Scene, image: Array, chance: Chance) -> Iterator[Batch]:
    """Crops, each with its smear, glyph, suit, the correction to its pose, and its side."""
    wrong = chance.sample(scene.decoys, min(len(scene.decoys), chance.randint(1, 3)))
    wrong += chance.sample(scene.words, min(len(scene.words), chance.randint(0, 1)))
    for index in scene.indices:
        looseness = 1.7 if index.glyph == inputs.JOKER_GLYPH else 1
        spread = chance.choice([0.5, 0.7, 1, 1, 1.9]) * looseness
        pose = index.pose.moved(*(chance.gauss(0, s * spread) for s in (0.04, 0.045, 0.1, 0.08)))
        if index.glyph in _WITH_A_PLUS and chance.maybe(0.5):
            pose = pose.moved(chance.uniform(0.1, 0.22), 0, 0, 0)  # the finder may take its digit
        # A suit that cannot be seen teaches little, so few such indices are shown.
        if index.rank_seen >= 0.6 and (index.suit_seen >= 0.2 or chance.maybe(0.3)):
            turn = index.pose.angle - pose.angle
            growth = math.log(index.pose.height / pose.height)
            correction = np.array([*pose.offset_to(index.pose), turn, growth], np.float32)
            labels = index.glyph, index.suit, correction / inputs.CORRECTION_UNIT
            yield *_photograph(image, pose, chance), *map(np.asarray, (*labels, index.on_right))
        elif index.rank_seen < 0.35 and chance.maybe(0.3):
            others = [other for other in scene.indices if other.rank_seen >= 0.35]
            wrong += [pose] if is_clear_of(pose, others) else []
        if index.glyph not in _ANY_WAY_UP and chance.maybe(0.07):
            # An index the wrong way up is what tells a 6 from a 9.
            quarter_turns = chance.choice([1, 2, 2, 2, 3])
            wrong.append(pose.moved(0, chance.gauss(0, 0.1), quarter_turns * math.pi / 2, 0))
        elif index.glyph < inputs.JOKER_GLYPH and chance.maybe(0.04):
            wrong.append(_rank_and_body(index, chance))
    for pose in wrong:
        pose = pose.moved(*(chance.gauss(0, 0.03) for _ in range(4)))
        labels = inputs.NO_GLYPH, 0, np.zeros(4, np.float32)
        yield *_photograph(image, pose, chance), *map(np.asarray, (*labels, False))


def _rank_and_body(index: Index, chance: Chance) -> Pose:
    """The rank, with the large pip beside the index in place of its suit."""
    turn = chance.uniform(0.75, 1.3) * (1 if index.on_right else -1)
    from_rank = index.pose.moved(0, -0.25, turn, chance.uniform(0.1, 0.45))
    return from_rank.moved(0, 0.3, 0, 0)


def _photograph(image: Array, pose: Pose, chance: Chance) -> tuple[Array, Array]:
    """The crop at `pose` as a poor camera would give it, and how far it is smeared."""
    size = inputs.CROP_WIDTH, inputs.CROP_HEIGHT
    stretch = math.exp(chance.gauss(0, 0.08))
    shear = chance.gauss(0, 0.06)
    shift = (1 - stretch) * inputs.CROP_WIDTH / 2 - shear * inputs.CROP_HEIGHT / 2
    matrix = inputs.crop_to_image(pose) @ np.array([[stretch, shear, shift], [0, 1, 0], [0, 0, 1]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    if pose.height > 1.4 * inputs.CROP_INDEX_HEIGHT:
        crop = inputs.cut_index(image, pose)
    else:
        crop = cv2.warpAffine(image, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    scale = 1.0 if chance.maybe(0.45) else chance.triangular(0.33, 1, 0.55)
    if chance.maybe(_FAR_SHARE):
        scale = chance.uniform(0.35, 0.6)
        crop = cv2.GaussianBlur(crop, (0, 0), chance.uniform(*_LENS_BLUR) / scale)
    small = sized(crop, inputs.CROP_WIDTH * scale, inputs.CROP_HEIGHT * scale)
    smear = any_smear(chance)
    height = inputs.CROP_INDEX_HEIGHT * scale
    small = degrade(small, height * scale**0.4, height * smear, chance)
    return cv2.resize(small, size), np.asarray(smear / inputs.CORRECTION_UNIT, np.float32)
