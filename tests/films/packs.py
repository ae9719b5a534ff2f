"""Other packs that need no downloads: pictures, bare pips and Uno, all drawn here."""

import math
import zlib
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from duelstation import look
from duelstation.cards import DECK
from duelstation.vision import Pack, teaching
from models.chance import Chance
from models.stage import Place, Stage

WIDTH, HEIGHT = 200, 310
WHITE = 240, 243, 244
NAMES_OF_78 = [*map(str, DECK), *(f"trump-{number}" for number in range(26))]
_UNO_COLOURS = {"c": (70, 165, 60), "d": (20, 205, 245), "h": (40, 35, 220), "s": (190, 105, 10)}
_UNO_RANKS = dict(zip("23456789TJ", "0123456789", strict=True), A="+2", k="+4")
_FONT = Path(look.__file__).parent / "fonts" / "LeagueSpartan-Black.otf"


def _paper():
    return np.full((HEIGHT, WIDTH, 3), WHITE, np.uint8)


def picture_face(name):
    """A framed scene that is like no other card's."""
    chance = Chance(zlib.crc32(name.encode()))
    art = np.full((HEIGHT - 24, WIDTH - 24, 3), chance.colour(110, 240), np.uint8)
    for _ in range(14):
        centre = chance.arrays.uniform(0, 1, 2) * art.shape[1::-1]
        shape = (centre + chance.arrays.normal(0, 26, (chance.randint(3, 5), 2))).astype(np.int32)
        cv2.fillPoly(art, [shape], chance.colour(), cv2.LINE_AA)
        cv2.polylines(art, [shape], True, (20, 20, 20), 2, cv2.LINE_AA)
    face = _paper()
    face[12:-12, 12:-12] = art
    return cv2.rectangle(face, (12, 12), (WIDTH - 13, HEIGHT - 13), (20, 20, 20), 2)


def coins_face(name):
    """Two to six coins, in the colour of the suit, and no index."""
    corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
    places = {
        "2": [(0, -1), (0, 1)],
        "3": [(0, -1), (0, 0), (0, 1)],
        "4": corners,
        "5": [*corners, (0, 0)],
        "6": [*corners, (-1, 0), (1, 0)],
    }
    face = _paper()
    for across, down in places[name[0]]:
        centre = WIDTH // 2 + 50 * across, HEIGHT // 2 + 100 * down
        cv2.circle(face, centre, 26, _UNO_COLOURS[name[1]], -1, cv2.LINE_AA)
        for radius in (12, 26):
            cv2.circle(face, centre, radius, (20, 20, 20), 2, cv2.LINE_AA)
    return face


def uno_face(name):
    """A number, Draw Two or, for `Jk`, Wild Draw Four."""
    is_wild = name == "Jk"
    text = _UNO_RANKS["k" if is_wild else name[0]]
    colour = (25, 25, 25) if is_wild else _UNO_COLOURS[name[1]]
    face = _paper()
    face[13:-13, 13:-13] = colour
    cv2.ellipse(face, ((WIDTH / 2, HEIGHT / 2), (130, 240), 28), WHITE, -1, cv2.LINE_AA)
    page = Image.fromarray(face)
    for _ in range(2):
        pen = ImageDraw.Draw(page)
        pen.text((23, 24), text, WHITE, ImageFont.truetype(_FONT, 44), anchor="lt")
        if text in "69":
            pen.rectangle((24, 61, 47, 65), WHITE)
        page = page.rotate(180)
    middle = WIDTH / 2, HEIGHT / 2
    ImageDraw.Draw(page).text(middle, text, colour, ImageFont.truetype(_FONT, 96), anchor="mm")
    return np.array(page)


def sprite(faces, length=240, shown=0.58):
    """The faces in a spread, with that share of each one's width showing."""
    layer = np.zeros((700, 1100, 4), np.uint8)
    radius = 1.6 * HEIGHT
    for place, face in enumerate(faces):
        angle = (place - (len(faces) - 1) / 2) * shown * WIDTH / radius
        matrix = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), -math.degrees(angle), 1)
        matrix[:, 2] += 450 + radius * math.sin(angle), 60 + radius * (1 - math.cos(angle))
        card = cv2.rectangle(face.copy(), (0, 0), (WIDTH - 1, HEIGHT - 1), (170, 170, 170))
        card = cv2.warpAffine(cv2.cvtColor(card, cv2.COLOR_BGR2BGRA), matrix, layer.shape[1::-1])
        layer = cv2.add(
            card, cv2.multiply(layer, cv2.merge([255 - card[..., 3]] * 4), scale=1 / 255)
        )
    left, top, width, height = cv2.boundingRect(layer[..., 3])
    layer = layer[top : top + height, left : left + width]
    return cv2.resize(
        layer, None, fx=length / HEIGHT, fy=length / HEIGHT, interpolation=cv2.INTER_AREA
    )


def photograph(face, seed=0):
    """The card alone on a table."""
    chance = Chance(seed)
    stage = Stage(np.full((480, 640, 3), (70, 100, 130), np.uint8), chance)
    stage.leave(sprite([face], 330), Place(320, 240, chance.gauss(0, 0.1)))
    return stage.shoot()


def taught_pack(reader, draw, names):
    cards = (teaching.learn_card(reader, photograph(draw(name)), name) for name in names)
    return Pack("drawn", tuple(cards))
