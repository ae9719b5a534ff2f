"""Jokers, and the cards and box lids that are laid out like one but say something else."""

import numpy as np

from duelstation.vision.nets.inputs import JOKER_GLYPH, NO_GLYPH
from duelstation.vision.seen.pose import Array
from models import lettering
from models.decks import Deck
from models.faces import Face, Mark, box_around
from models.ink import sized, stamp

# A word's mark is its first three letters: about an index's size, and legible in the crop.
WORD_START = 0.6
STYLES = {"stacked": 28, "downwards": 13, "upwards": 15, "across": 26, "star": 22}


def joker(deck: Deck, style: str | None = None) -> Face:
    style = style or deck.chance.choices(list(STYLES), list(STYLES.values()))[0]
    word = deck.chance.choice(["JOKER", "JOKER", "Joker", "Joker", "joker"])
    return _card(deck, style, word, JOKER_GLYPH)


def not_a_joker(deck: Deck) -> Face:
    style = deck.chance.choice(["stacked", "downwards", "across", "across"])
    return _card(deck, style, lettering.any_word(deck.chance)[:6], NO_GLYPH)


def _card(deck: Deck, style: str, word: str, glyph: int) -> Face:
    chance = deck.chance
    face = Face(deck.paper.copy())
    odd_ink = deck.inks[0] if deck.dark else chance.colour(0, 170)
    ink = chance.choice([*deck.inks, *deck.inks, odd_ink])
    top = deck.height * (0.22 if style == "across" else chance.uniform(0.1, 0.25))
    _print_figure(deck, face, top)
    mask = _lettering(deck, style, word)
    height, width = mask.shape
    x, y = max(deck.index_x, width / 2 + 2), deck.index_top + height / 2
    if style == "across":
        x = chance.choice([x, deck.width / 2, deck.width / 2])
        _print_ornaments(deck, face, x - width / 2, y, height)
    elif style != "star" and chance.maybe(0.3):
        sign = sized(chance.choice(deck.assets.stars + deck.suits * 3), width, width)
        face.stamp_both_ends(sign, x, y + height / 2 + width * 0.8, ink)
    if style != "star" and chance.maybe(0.12):
        cartouche = np.full((height + 8, width + 8), 255, np.uint8)
        face.stamp_both_ends(cartouche, x, y, ink)
        face.stamp_both_ends(cartouche[1:-1, 1:-1], x, y, deck.paper_colour)
    face.stamp_both_ends(mask, x, y, ink)
    face.add_both_ends(_mark(style, glyph, mask, x, y))
    if style == "across" and chance.maybe(0.6):
        # The first letter, seen upright, is not a jack or any other rank.
        letter = x - width / 2, y - height / 2, x - width / 2 + height * 0.7, y + height / 2
        middle = letter[0] + height * chance.uniform(0.3, 0.8)
        top = y - height * chance.uniform(0.5, 1)
        ends = (middle, top), (middle, top + height * 1.8)
        face.add_both_ends(Mark(NO_GLYPH, 0, *ends, letter, letter))
    return face


def _print_figure(deck: Deck, face: Face, top: float) -> None:
    """Real jokers' pictures will not do: many say JOKER, in a place that nothing records."""
    chance = deck.chance
    if chance.maybe(0.35):
        court = chance.choice(deck.assets.sheets).faces[chance.randint(9, 11), chance.randrange(4)]
        deck.print_art(face, court, deck.inner_edge, top)
    else:
        width = (deck.width - 2 * deck.inner_edge) * chance.uniform(0.7, 1.1)
        # Many of the things are plain letters and signs; a jester is busier than those.
        figure = max(chance.sample(deck.assets.things, 3), key=lambda thing: thing[..., 0].std())
        figure = sized(figure, width, deck.height - 2 * top)
        stamp(face.image, figure[..., 3], deck.width / 2, deck.height / 2, figure[..., :3])


def _lettering(deck: Deck, style: str, word: str) -> Array:
    chance = deck.chance
    font = deck.chance.choice(deck.assets.fonts)
    if style == "star":
        size = deck.rank_height * chance.uniform(0.8, 1.3)
        return sized(chance.choice(deck.assets.stars), size, size)
    if style == "stacked":
        length = deck.height * chance.uniform(0.22, 0.45)
        return lettering.stacked(font, word.upper(), length, chance)
    mask = lettering.running(font, word, deck.width * chance.uniform(0.35, 0.7), chance)
    return np.rot90(mask, {"across": 0, "downwards": -1, "upwards": 1}[style])


def _mark(style: str, glyph: int, mask: Array, x: float, y: float) -> Mark:
    left, top, right, bottom = box_around(mask, x, y)
    height, width = mask.shape
    if style == "across":
        box = left, top, left + width * WORD_START, bottom
        ends = (left, y), (box[2], y)
    elif style == "upwards":
        box = left, bottom - height * WORD_START, right, bottom
        ends = (x, bottom), (x, box[1])
    elif style == "star":
        # A star fills only the rank's place, so its mark runs on below it.
        box = left, top, right, bottom
        ends = (x, top), (x, top + height * 1.8)
    else:
        box = left, top, right, top + height * WORD_START
        ends = (x, top), (x, box[3])
    return Mark(glyph, 0, *ends, box, box)


def _print_ornaments(deck: Deck, face: Face, left: float, y: float, height: float) -> None:
    chance = deck.chance
    ink = chance.colour()
    for _ in range(chance.choice([0, 0, 1, 2, 4])):
        size = height * chance.uniform(0.3, 0.9)
        mask = sized(chance.choice(deck.suits), size, size)
        x = left - size * chance.uniform(0.5, 1.3)
        for side in (x, deck.width - x)[: chance.randint(1, 2)]:
            face.stamp_both_ends(mask, side, y + height * chance.gauss(0, 0.4), ink)
