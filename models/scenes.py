"""Lays cards out in a fan, a row or a scatter, and records where every index ended up."""

import math
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from duelstation.cards import JOKER
from duelstation.vision.nets.inputs import JOKER_GLYPH
from duelstation.vision.seen.pose import Array, Pose
from models import jokers, props
from models.assets import Assets
from models.chance import Chance
from models.decks import Deck, any_deck
from models.design import Design
from models.faces import Face, Mark
from models.picture_decks import PictureDeck
from models.sheets import Box
from models.uno import UnoDeck

SCENE_SIZE = 512
_GRID = np.array([(x, y) for x in np.linspace(0.08, 0.92, 5) for y in np.linspace(0.08, 0.92, 5)])


@dataclass
class Index:
    pose: Pose
    glyph: int
    suit: int
    on_right: bool
    rank_seen: float
    suit_seen: float
    card: int


@dataclass
class Scene:
    jpeg: bytes
    indices: list[Index]
    decoys: list[Pose]  # places with no index, for the reader to refuse
    words: list[Pose]  # stray print, which it must refuse too
    is_hard: bool = False  # it fooled the networks of its day

    def image(self) -> Array:
        return cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR)


def shift(x: float, y: float) -> Array:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1.0]])


def turn(angle: float) -> Array:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1.0]])


def project(matrix: Array, points: object) -> Array:
    return cv2.perspectiveTransform(np.array(points, np.float64).reshape(-1, 1, 2), matrix)[:, 0]


class Table:
    """A picture that cards are laid on, remembering which card owns each pixel."""

    def __init__(self, image: Array, chance: Chance) -> None:
        self.image = image
        self.owners = np.zeros(image.shape[:2], np.uint8)
        self._chance = chance
        self._laid: list[tuple[Face, Array]] = []
        self._roundness = chance.choice([0.055, 0.055, 0.055, chance.uniform(0, 0.1)])
        self._shadow = chance.uniform(0.03, 0.5)
        self._shadow_size = chance.choice([3, 3, 5, 9, 15])
        self._shadow_shift = shift(*chance.arrays.normal(0, self._shadow_size / 4, 2))[:2]

    def lay(self, face: Face, matrix: Array) -> None:
        self._laid.append((face, matrix))
        height, width = face.image.shape[:2]
        outline = _outline(face, matrix)
        left, top = np.maximum(outline.min(axis=0) - 12, 0).astype(int)
        right, bottom = np.minimum(outline.max(axis=0) + 12, self.image.shape[1::-1]).astype(int)
        if right <= left or bottom <= top:
            return
        size = right - left, bottom - top
        card = cv2.cvtColor(face.image, cv2.COLOR_BGR2BGRA)
        card[..., 3] = _rounded_card(width, height, round(width * self._roundness))
        card = cv2.warpPerspective(card, shift(-left, -top) @ matrix, size)
        alpha = cv2.extractChannel(card, 3)
        cover = alpha * np.float32(1 / 255)
        shadow = cv2.blur(cv2.warpAffine(cover, self._shadow_shift, size), (self._shadow_size,) * 2)
        area = self.image[top:bottom, left:right]
        # The warp has already faded the card's rim to black, so only what is under it is weighed.
        under = cv2.convertScaleAbs((1 - cover) * (1 - self._shadow * shadow), alpha=255)
        under = cv2.multiply(area, cv2.merge([under] * 3), scale=1 / 255)
        lit = self._chance.uniform(0.93, 1)
        area[:] = cv2.addWeighted(under, 1, cv2.cvtColor(card, cv2.COLOR_BGRA2BGR), lit, 0)
        self.owners[top:bottom, left:right][alpha > 127] = len(self._laid)

    def outlines(self) -> Array:
        return np.array([_outline(*laid) for laid in self._laid], np.float32).reshape(-1, 4, 2)

    def shown(self) -> Array:
        """The share of each card that shows."""
        areas = [cv2.contourArea(outline) for outline in self.outlines()]
        return np.bincount(self.owners.ravel(), minlength=256)[1 : len(areas) + 1] / areas

    def indices(self) -> list[Index]:
        return [
            self._index(mark, matrix, number)
            for number, (face, matrix) in enumerate(self._laid, 1)
            for mark in face.marks
        ]

    def _index(self, mark: Mark, matrix: Array, card: int) -> Index:
        start, end = project(matrix, [mark.start, mark.end])
        x, y = (start + end) / 2 - 0.5
        dx, dy = end - start
        pose = Pose(float(x), float(y), math.atan2(dy, dx), math.hypot(dx, dy))
        rank, suit = (self._seen(box, matrix, card) for box in (mark.rank_box, mark.suit_box))
        return Index(pose, mark.glyph, mark.suit, mark.on_right, rank, suit, card)

    def _seen(self, box: Box, matrix: Array, card: int) -> float:
        points = project(matrix, box[:2] + _GRID * np.subtract(box[2:], box[:2])).astype(int)
        x, y = points[((points >= 0) & (points < self.owners.shape[::-1])).all(axis=1)].T
        return float((self.owners[y, x] == card).sum() / len(_GRID))


def _outline(face: Face, matrix: Array) -> Array:
    height, width = face.image.shape[:2]
    return project(matrix, np.array([(0, 0), (width, 0), (width, height), (0, height)]) - 0.5)


def _rounded_card(width: int, height: int, radius: int) -> Array:
    radius = max(1, radius)
    mask = np.full((height, width), 255, np.uint8)
    offsets = radius - 0.5 - np.arange(radius)
    corner = np.clip(radius + 0.5 - np.hypot(offsets[:, None], offsets), 0, 1) * 255
    for flipped in (mask, mask[::-1], mask[:, ::-1], mask[::-1, ::-1]):
        flipped[:radius, :radius] = corner
    return mask


def fan(deck: Design, count: int, chance: Chance, tightest: float = 0.6) -> list[Array]:
    """Cards turned about a point near their foot; the indices' middle is the origin."""
    pivot = deck.width * chance.uniform(0.05, 0.55), deck.height * chance.uniform(0.8, 1.35)
    radius = pivot[1] - deck.index_top - deck.index_height * 0.75
    step = deck.inner_edge * chance.triangular(tightest, 2.3 if count < 8 else 1.3, 1.05) / radius
    step = min(step, 2.6 / count)
    angles = np.cumsum([step * chance.uniform(0.88, 1.2) for _ in range(count)])
    return [
        shift(0, radius)
        @ turn(angle)
        @ shift(-pivot[0], -pivot[1] + chance.gauss(0, deck.height * 0.012))
        for angle in angles - angles.mean()
    ]


def row(deck: Design, count: int, step: float, chance: Chance) -> list[Array]:
    drop = chance.gauss(0, deck.height * 0.06)
    wobble = chance.uniform(0, 0.08)
    return [
        shift(place * step, place * drop)
        @ turn(chance.gauss(0, wobble))
        @ shift(-deck.width / 2, -deck.height / 2)
        for place in np.arange(count) - (count - 1) / 2
    ]


def scatter(deck: Design, count: int, reach: float, chance: Chance) -> list[Array]:
    return [
        shift(chance.uniform(-reach, reach), chance.uniform(-reach, reach))
        @ turn(chance.uniform(0, math.tau))
        @ shift(-deck.width / 2, -deck.height / 2)
        for _ in range(count)
    ]


def viewpoint(chance: Chance, tilt: float) -> Array:
    """A camera `tilt` radians off the cards' normal, towards any side."""
    side = chance.uniform(0, math.tau)
    distance = chance.uniform(800, 2000)
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, math.sin(tilt) / distance, 1]])
    return turn(side) @ lean @ turn(-side)


def hold(
    table: Table,
    deck: Design,
    faces: list[Face],
    places: list[Array],
    chance: Chance,
    scale: float = 1,
) -> None:
    """Lay a fan with fingers behind it and a thumb on its front card. `places` have this scale."""
    colour = props.skin(chance)
    width = deck.width * scale * chance.uniform(0.26, 0.38)
    length = deck.height * scale
    middle = places[len(places) // 2]
    grip, wrist = project(middle, [(deck.width * 0.45, deck.height * y) for y in (0.8, 2)])
    down = math.atan2(*(wrist - grip)[::-1])
    finger = partial(props.finger, table.image, table.owners)
    for _ in range(4):
        tip = grip + chance.arrays.normal(0, deck.width * scale * 0.35, 2)
        finger(tip, down + chance.gauss(0, 0.4), length, width, colour)
    for face, place in zip(faces, places, strict=True):
        table.lay(face, place)
    thumb = deck.width * chance.uniform(0.1, 0.6), deck.height * chance.uniform(0.55, 0.9)
    (tip,) = project(places[-1], [thumb])
    finger(tip, down + chance.gauss(0, 0.5), length, width * 1.15, colour)


def any_face(deck: Design, chance: Chance) -> Face:
    if isinstance(deck, Deck) and chance.maybe(0.21):
        return jokers.joker(deck) if chance.maybe(0.82) else jokers.not_a_joker(deck)
    if isinstance(deck, UnoDeck) and chance.maybe(0.1):
        return deck.face(JOKER.rank, 0)
    if chance.maybe(0.04):
        return deck.back()
    # Court cards and aces come in more glyphs than the numbers do.
    return deck.face(chance.choices(range(13), [2] * 9 + [3] * 4)[0], chance.randrange(4))


def make_scene(assets: Assets, seed: int) -> Scene:
    chance = Chance(seed)
    table = Table(props.background(assets, chance, SCENE_SIZE, SCENE_SIZE), chance)
    words = [
        place
        for _ in range(chance.choice([0, 0, 1, 1, 2, 4]))
        for place in props.stray_print(table.image, assets, chance)
    ]
    index_height = chance.uniform(55, 90) if chance.maybe(0.11) else chance.uniform(30, 46)
    # Picture cards have no index, and are here to be refused.
    design = chance.choices([any_deck, UnoDeck, PictureDeck], [70, 21, 9])[0]
    deck: Design = design(assets, chance, index_height)
    layout = chance.choices(["fan", "row", "scatter", "nothing"], [46, 15, 32, 7])[0]
    view = shift(SCENE_SIZE / 2, SCENE_SIZE / 2) @ turn(chance.uniform(0, math.tau))
    tilt = chance.uniform(0.8, 1.2) if chance.maybe(0.14) else chance.triangular(0, 1, 0)
    view = view @ viewpoint(chance, tilt)
    if layout == "fan":
        count = chance.choice([3, 5, 5, 5, 7, 10, 13, 13])
        places = [view @ shift(0, -deck.height * 0.4) @ place for place in fan(deck, count, chance)]
    elif layout == "nothing":
        places = []
    elif layout == "row":
        overlapping = deck.inner_edge * chance.uniform(0.95, 2.2)
        step = chance.choice([overlapping, deck.width * chance.uniform(0.5, 1.15)])
        places = [view @ place for place in row(deck, chance.randint(2, 6), step, chance)]
    else:
        reach = SCENE_SIZE * chance.uniform(0.15, 0.38)
        places = [view @ place for place in scatter(deck, chance.randint(2, 6), reach, chance)]
    faces = [any_face(deck, chance) for _ in places]
    if layout == "fan" and chance.maybe(0.7):
        hold(table, deck, faces, places, chance)
    else:
        for face, place in zip(faces, places, strict=True):
            table.lay(face, place)
    if chance.maybe(0.12):
        props.stray_finger(table.image, table.owners, deck.width * 0.3, chance)
    indices = [index for index in table.indices() if index.rank_seen + index.suit_seen > 0]
    jpeg = cv2.imencode(".jpg", table.image, [cv2.IMWRITE_JPEG_QUALITY, 94])[1].tobytes()
    words = [word for word in words if not table.owners[int(word.y), int(word.x)]]
    return Scene(jpeg, indices, _decoys(table, indices, deck.index_height, chance), words)


def is_clear_of(pose: Pose, indices: list[Index]) -> bool:
    """Whether a crop at `pose` has no index at its centre the right way up."""
    for index in indices:
        right, down = index.pose.offset_to(pose)
        # A star looks the same from five sides.
        upright = pose.alignment(index.pose) > 0.75 or index.glyph == JOKER_GLYPH
        alike = 0.55 < pose.height / index.pose.height < 1.6
        if upright and alike and abs(right) < 0.3 and abs(down) < 0.45:
            return False
    return True


def _decoys(table: Table, indices: list[Index], height: float, chance: Chance) -> list[Pose]:
    """Busy places away from the indices."""
    green = cv2.extractChannel(table.image, 1)
    grey = cv2.resize(green, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    busy = cv2.goodFeaturesToTrack(grey, 40, 0.05, 4)
    points = [] if busy is None else (busy.reshape(-1, 2) * 4).tolist()
    poses = [
        Pose(x, y, chance.uniform(0, math.tau), height * chance.log_uniform(0.6, 2))
        for x, y in chance.sample(points, min(8, len(points)))
    ]
    return [pose for pose in poses if is_clear_of(pose, indices)]
