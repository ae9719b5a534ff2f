"""Training batches cut from scenes of whole cards: tiles for the outliner, crops for the fitter."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from duelstation.vision.frames.picture import scaled
from duelstation.vision.nets import card_inputs, inputs
from duelstation.vision.nets.card_inputs import (
    BEYOND,
    FIT_BOX,
    FIT_SIDE,
    LONGEST_CARD,
    SHORTEST_CARD,
)
from duelstation.vision.seen.outlines import mapped, mapping, sides
from duelstation.vision.seen.pose import Array
from models.batches import Batch, batched, shuffled
from models.card_scenes import SIZE, CardScene
from models.chance import Chance
from models.ink import sized
from models.optics import any_smear, degrade
from models.samples import CELL_X, CELL_Y, TILE

_ENOUGH_SHOWN = 0.22
_CELL_PLACES = np.dstack([CELL_X, CELL_Y] * 8).astype(np.float32)


def outliner_batches(scenes: list[CardScene], chance: Chance, size: int) -> Iterator[Batch]:
    def tiles() -> Iterator[Batch]:
        while True:
            scene = chance.choice(scenes)
            image, owners = scene.image(), scene.owners()
            for _ in range(3):
                tile, tile_owners, outlines = _tile(image, owners, scene.outlines, chance)
                yield _labelled(tile, tile_owners, outlines)
                mirrored = np.ascontiguousarray(tile.transpose(1, 0, 2))
                yield _labelled(mirrored, tile_owners.T, outlines[:, ::-1, ::-1])

    return batched(shuffled(tiles(), chance, 4000), size)


def _tile(image: Array, owners: Array, outlines: Array, chance: Chance) -> Batch:
    """A part of the scene, the card at each of its cells, and the cards' outlines in it."""
    focus = chance.arrays.uniform(0, SIZE, 2)
    length = 150.0
    if len(outlines):
        outline = chance.choice(outlines)
        length = float(sides(outline).max())
        focus = outline.mean(axis=0) if chance.maybe(0.85) else focus
    # From close by, a pip or a frame must not pass for a card.
    lengths = (1.5 * LONGEST_CARD, 260) if chance.maybe(0.1) else (SHORTEST_CARD, LONGEST_CARD)
    scale = chance.triangular(*lengths) / length
    corner = np.rint(focus * scale - TILE * chance.arrays.uniform(0.3, 0.7, 2))
    side = round(SIZE * scale)
    scale = side / SIZE
    move = np.array([[1, 0, -corner[0]], [0, 1, -corner[1]]])
    tile = cv2.warpAffine(scaled(image, scale), move, (TILE, TILE), borderValue=BEYOND)
    is_beyond = (tile == BEYOND).all(axis=2)
    tile = degrade(tile, 18, 12 * any_smear(chance), chance)
    tile[is_beyond] = BEYOND
    x, y = (
        np.float32((cell + at + 0.5) / scale - 0.5)
        for cell, at in zip((CELL_X, CELL_Y), corner, strict=True)
    )
    return tile, cv2.remap(owners, x, y, cv2.INTER_NEAREST), (outlines + 0.5) * scale - 0.5 - corner


def _labelled(tile: Array, owners: Array, outlines: Array) -> Batch:
    """The input, and per cell: its card's corners, and the facts that the loss needs of it."""
    corners = np.zeros((256, 16), np.float32)
    # The columns: whether it counts, its weight as a card, its size, and how square it stands.
    facts = np.tile(np.array([1, 0, 1, 0], np.float32), (256, 1))
    cells = np.bincount(owners.ravel(), minlength=256)
    for number, outline in enumerate(outlines, 1):
        if not cells[number]:
            continue
        area = cv2.contourArea(outline.astype(np.float32))
        length = sides(outline).max()
        is_plain = cells[number] * inputs.FINDER_STRIDE**2 > _ENOUGH_SHOWN * area
        if is_plain and 0.85 * SHORTEST_CARD < length < 1.1 * LONGEST_CARD:
            quarters = _direction(outline) / (math.pi / 2)
            orders = [np.roll(outline, round(quarters - lean), axis=0) for lean in (0, 0.5)]
            corners[number] = np.ravel(orders)
            size = math.sqrt(area) / card_inputs.OUTLINER_UNIT
            facts[number] = 1, (40 / cells[number]) ** 0.5, size, math.cos(math.tau * quarters)
        elif length < 1.5 * LONGEST_CARD:
            facts[number, 0] = 0
    offsets = (corners[owners] - _CELL_PLACES) / card_inputs.OUTLINER_UNIT
    labels = offsets.transpose(2, 0, 1), facts[owners].transpose(2, 0, 1)
    return card_inputs.outliner_input(tile), *labels


def _direction(outline: Array) -> float:
    """The angle of its first side, as all four sides tell it."""
    edges = (outline[[1, 2, 3, 0]] - outline) @ (1, 1j)
    return float(np.angle(edges / np.abs(edges) @ (1, -1j, -1, 1j)))


def fitter_batches(scenes: list[CardScene], chance: Chance, size: int) -> Iterator[Batch]:
    def crops() -> Iterator[Batch]:
        while True:
            scene = chance.choice(scenes)
            image, owners = scene.image(), scene.owners()
            plain = np.flatnonzero(scene.shown > _ENOUGH_SHOWN).tolist()
            for card in chance.choices(plain, k=min(6, 3 * len(plain))):
                crop = _card_crop(image, owners == card + 1, scene.outlines[card], chance)
                yield from (crop, _mirrored(crop))
            for _ in range(chance.randint(1, 3)):
                if (outline := _no_card(scene, chance)) is not None:
                    mask = np.zeros((card_inputs.FIT_MASK_SIDE,) * 2, np.float32)
                    yield _photograph(image, outline, chance), np.float32(0), FIT_BOX * 0, mask

    for images, *labels in batched(shuffled(crops(), chance, 8000), size):
        yield inputs.reader_input(images), *labels


def _card_crop(image: Array, shows: Array, outline: Array, chance: Chance) -> Batch:
    outline = np.roll(outline, chance.randrange(4), axis=0)
    error = chance.log_uniform(0.5, 3.5)
    # The outliner errs most where a card is covered, so its errors are mostly of whole sides.
    left, top, right, bottom = chance.arrays.normal(0, error, 4)
    guess = FIT_BOX + [(left, top), (right, top), (right, bottom), (left, bottom)]
    guess += chance.arrays.normal(0, error * 0.7, (4, 2))
    guess = mapped(guess, mapping(FIT_BOX, outline))
    to_crop = mapping(guess, FIT_BOX)
    mask = cv2.warpPerspective(
        shows.view(np.uint8), to_crop, (FIT_SIDE,) * 2, flags=cv2.INTER_NEAREST
    )
    mask = sized(mask.astype(np.float32), *[card_inputs.FIT_MASK_SIDE] * 2)
    correction = (mapped(outline, to_crop) - FIT_BOX) / card_inputs.FIT_UNIT
    return _photograph(image, guess, chance), np.float32(1), correction, mask


def _mirrored(crop: Batch) -> Batch:
    image, is_card, correction, mask = crop
    return image.transpose(1, 0, 2), is_card, correction[[0, 3, 2, 1], ::-1], mask.T


def _no_card(scene: CardScene, chance: Chance) -> Array | None:
    """An outline that is no card's: on the table, inside a card, or across several."""
    length = chance.log_uniform(50, 300)
    centre = chance.arrays.uniform(0, SIZE, 2)
    angle = chance.uniform(0, 360)
    if len(scene.outlines) and chance.maybe(0.55):
        near = chance.choice(scene.outlines)
        length = sides(near).max() * chance.log_uniform(0.3, 1.8)
        centre = near.mean(axis=0) + chance.arrays.normal(0, length * 0.2, 2)
        angle = math.degrees(_direction(near)) + chance.choice([0, 0, 90, angle])
    outline = cv2.boxPoints((centre.tolist(), (length * chance.uniform(0.55, 0.9), length), angle))
    for card in scene.outlines:
        shared = cv2.intersectConvexConvex(outline, card)[0]
        if shared > 0.5 * (cv2.contourArea(outline) + cv2.contourArea(card) - shared):
            return None
    return outline


def _photograph(image: Array, outline: Array, chance: Chance) -> Array:
    crop = card_inputs.cut_for_fitter(image, outline)
    is_beyond = (crop == BEYOND).all(axis=2)
    crop = degrade(crop, 14, 10 * any_smear(chance), chance)
    crop[is_beyond] = BEYOND
    return crop
