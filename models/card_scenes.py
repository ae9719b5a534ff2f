"""Scenes of whole cards of every kind, with each card's outline and what shows of it."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from duelstation.vision import Array
from duelstation.vision.nets.card_inputs import BEYOND
from models import props, scenes
from models.assets import Assets
from models.chance import Chance
from models.decks import any_deck
from models.design import Design
from models.picture_decks import PictureDeck
from models.scenes import Table, shift, turn
from models.uno import UnoDeck

SIZE = 448
_BORDERLESS = 0.2


@dataclass
class CardScene:
    jpeg: bytes
    owners_png: bytes
    outlines: Array  # for each card, its four corners clockwise from the top left
    shown: Array  # for each card, the share of it that shows

    def image(self) -> Array:
        return cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR)

    def owners(self) -> Array:
        """At each pixel, the number of the card that shows there, counted from 1."""
        return cv2.imdecode(np.frombuffer(self.owners_png, np.uint8), cv2.IMREAD_GRAYSCALE)


def spread(
    deck: Design, count: int, chance: Chance, shown: tuple[float, float] = (0.3, 0.75)
) -> list[Array]:
    """Held cards, with a share of each one's width showing, in that range, about the origin."""
    share = chance.uniform(*shown)
    radius = deck.height * chance.log_uniform(0.75, 4)  # from the pivot to the cards' middles
    steps = [deck.width * share / radius * chance.uniform(0.88, 1.15) for _ in range(count)]
    angles = np.cumsum(steps) * chance.choice([1, 1, 1, 1, -1])
    return [
        shift(0, radius)
        @ turn(angle)
        @ shift(0, chance.gauss(-radius, deck.height * 0.02))
        @ turn(chance.gauss(0, 0.03))
        @ shift(-deck.width / 2, -deck.height / 2)
        for angle in angles - angles.mean()
    ]


def _any_design(assets: Assets, chance: Chance, height: float) -> Design:
    if chance.maybe(0.6):
        deck = PictureDeck(assets, chance, max(22, height * 0.17))
        # With no border, a line in the art can pass for a side, so these get more than their share.
        if chance.maybe(_BORDERLESS):
            deck.make_borderless()
        return deck
    return (UnoDeck if chance.maybe(0.4) else any_deck)(assets, chance, max(24, height * 0.18))


def make_card_scene(assets: Assets, seed: int) -> CardScene:
    chance = Chance(seed)
    is_pale = chance.maybe(0.25)
    room = (
        props.pale_table(chance, SIZE) if is_pale else props.background(assets, chance, SIZE, SIZE)
    )
    table = Table(room, chance)
    for _ in range(chance.choice([0, 0, 1, 2])):
        props.stray_print(table.image, assets, chance)
    layouts = {"spread": 36, "row": 12, "scatter": 22, "one": 22, "scan": 3, "nothing": 5}
    layout = chance.choices(list(layouts), list(layouts.values()))[0]
    height = chance.uniform(160, 330) if layout in ("one", "scan") else chance.uniform(110, 190)
    deck = _any_design(assets, chance, height)
    tilt = chance.uniform(0.7, 1.1) if chance.maybe(0.15) else chance.triangular(0, 0.8, 0)
    angle = chance.choice([chance.gauss(0, 0.1), chance.uniform(0, math.tau)])
    view = turn(angle) @ scenes.viewpoint(chance, tilt) if layout != "scan" else np.eye(3)
    scale = height / deck.height
    view = shift(SIZE / 2, SIZE / 2) @ view @ np.diag([scale, scale, 1])
    places = [view @ place for place in _places(layout, deck, chance)]
    faces = [scenes.any_face(deck, chance) for _ in places]
    if layout in ("spread", "one") and chance.maybe(0.7 if layout == "spread" else 0.3):
        scenes.hold(table, deck, faces, places, chance, scale)
    else:
        for face, place in zip(faces, places, strict=True):
            table.lay(face, place)
    if layout != "scan" and chance.maybe(0.15):
        props.stray_finger(table.image, table.owners, height * 0.2, chance)
    if chance.maybe(0.4):
        props.glare(table.image, chance)
    outlines = table.outlines()
    if layout == "scan" or (places and chance.maybe(0.85 if layout == "one" else 0.2)):
        slack = 0.012 if layout == "scan" else chance.choice([0.12, 0.3, 0.5])
        _frame_closely(table, outlines, slack, chance)
    jpeg = cv2.imencode(".jpg", table.image, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()
    return CardScene(jpeg, cv2.imencode(".png", table.owners)[1].tobytes(), outlines, table.shown())


def _places(layout: str, deck: Design, chance: Chance) -> list[Array]:
    if layout == "spread":
        return spread(deck, chance.choice([2, 3, 5, 5, 5, 7]), chance)
    if layout == "row":
        step = deck.width * chance.choice([chance.uniform(0.4, 0.9), chance.uniform(0.98, 1.25)])
        return scenes.row(deck, chance.randint(2, 5), step, chance)
    if layout == "scatter":
        return scenes.scatter(deck, chance.randint(2, 7), deck.height * 1.1, chance)
    return [] if layout == "nothing" else [shift(-deck.width / 2, -deck.height / 2)]


def _frame_closely(table: Table, outlines: Array, slack: float, chance: Chance) -> None:
    """Ends the picture about where the cards do, as a scan or a close-up does."""
    left, top, width, height = cv2.boundingRect(outlines.reshape(-1, 2))
    edges = np.array([left, top, left + width, top + height], float)
    edges += np.array([-1, -1, 1, 1]) * chance.arrays.uniform(-min(0.08, slack), slack, 4) * width
    left, top, right, bottom = edges.clip(0, SIZE).astype(int)
    is_beyond = np.ones((SIZE, SIZE), bool)
    is_beyond[top:bottom, left:right] = False
    table.image[is_beyond] = BEYOND
    table.owners[is_beyond] = 0
