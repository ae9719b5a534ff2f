"""Card faces: a deck invented for each scene, or one of the real designs."""

from functools import cache

import cv2
import numpy as np

from duelstation.vision.nets.inputs import GLYPHS
from duelstation.vision.seen.pose import Array
from models import lettering
from models.assets import CYRILLIC_QUEEN, Assets
from models.chance import Chance, Colour
from models.design import Design
from models.faces import Face, box_around
from models.ink import aspect, in_a_row, sized, stamp, turned, weighted

# The letters of the jack, queen, king and ace, and how many decks in a hundred use them.
_LETTERS = {"JQKA": 62, "BDKA": 11, "VDR1": 12, "VDRA": 4, "BDK1": 2, f"B{CYRILLIC_QUEEN}KT": 9}
_ACE = 12
_COURTS = range(9, 12)
_SIDES = [(x, y) for x in (-1, 1) for y in (-1, 1)]
_SIX = [*_SIDES, (-1, 0), (1, 0)]
_EIGHT = [*_SIDES, *((x, y / 3) for x, y in _SIDES)]
PIP_PLACES: list[list[tuple[float, float]]] = [
    [(0, -1), (0, 1)],
    [(0, -1), (0, 0), (0, 1)],
    [*_SIDES],
    [*_SIDES, (0, 0)],
    [*_SIX],
    [*_SIX, (0, -0.5)],
    [*_SIX, (0, -0.5), (0, 0.5)],
    [*_EIGHT, (0, 0)],
    [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
]


class Deck(Design):
    """An invented French-suited design."""

    def __init__(self, assets: Assets, chance: Chance, index_height: float) -> None:
        super().__init__(assets, chance, index_height)
        jumbo = chance.maybe(0.13)
        share = chance.uniform(0.24, 0.36) if jumbo else chance.triangular(0.115, 0.24, 0.18)
        self.height = round(index_height / share)
        self.width = round(self.height * chance.uniform(0.6, 0.74))
        self.suit_beside = chance.maybe(0.05)
        self.corners = 4 if chance.maybe(0.35) and not self.suit_beside else 2
        self.letters = chance.choices(list(_LETTERS), list(_LETTERS.values()))[0]
        self._choose_colours()
        self._choose_index()
        self._choose_middle(jumbo)
        self._choose_ornament()
        self._rank_mask = cache(self._draw_rank)

    def _choose_colours(self) -> None:
        chance = self.chance
        black, red = chance.near((28, 25, 25), 22), chance.near((40, 35, 205), 38)
        self.dark = chance.maybe(0.14)
        aged = chance.maybe(0.2)
        paper = chance.near((242, 244, 245), 10)
        if self.dark:
            paper = chance.near((28, 26, 26), 20)
            black = chance.choice([(235, 235, 235), (190, 190, 190), (90, 190, 225)])
            red = chance.choice([chance.near((55, 55, 225), 30)] * 3 + [(80, 180, 230), black])
        elif aged:
            tint = chance.choice([(170, 210, 230), (135, 180, 210), (200, 228, 240)])
            paper = chance.near(tint, 12)
            red = chance.near((35, 40, 150), 25)
        self.inks: list[Colour] = [black, red, red, black]
        if not self.dark and chance.maybe(0.12):
            clubs = chance.choice([(50, 135, 25), (50, 135, 25), (170, 70, 20)])
            self.inks[0] = chance.near(clubs, 25)
            diamonds = chance.choice([(200, 85, 20), (200, 85, 20), (20, 155, 235)])
            self.inks[1] = chance.near(diamonds, 25)
        self.paper = np.full((self.height, self.width, 3), paper, np.uint8)
        if aged:
            stains = chance.clouds(self.width, self.height, 7, 9) * chance.uniform(3, 13)
            stains += chance.clouds(self.width, self.height, 50, 70) * chance.uniform(0, 7)
            stained = self.paper + stains[..., None] * (1.3, 1, 0.8)
            self.paper = np.clip(stained, 0, 255).astype(np.uint8)

    def _choose_index(self) -> None:
        chance = self.chance
        height = self.index_height
        self.font = chance.choice([f for f in self.assets.fonts if self.letters[1] in f])
        self.card_font = chance.choice(self.assets.sheets).glyphs if chance.maybe(0.3) else {}
        self.weight = chance.choice([-4, -2, -1, 0, 0, 0, 1, 2, 3, 5])
        if self.font["K"].mean() > 135 or self.card_font:
            self.weight = min(self.weight, 1)
        self.rank_height = height * chance.triangular(0.38, 0.68, 0.55)
        self.rank_width = self.rank_height * chance.triangular(0.32, 1.05, 0.55)
        self.ten_width = self.rank_width * chance.uniform(1.0, 1.6)
        self.plain_one = chance.maybe(0.45)
        self.suit_height = height * chance.triangular(0.78, 0.98, 0.92) - self.rank_height
        self.suit_height = max(self.suit_height, height * 0.24)
        self.suits = chance.choice(self.assets.suit_sets)
        if chance.maybe(0.3):
            self.suits = [chance.choice(self.assets.suit_sets)[suit] for suit in range(4)]
        self.suit_width = chance.uniform(0.72, 1.1)
        self.suit_masks = [self._pip(suit, self.suit_height) for suit in range(4)]
        half = max(self.ten_width, self.suit_height * self.suit_width) / 2
        self.index_x = half + height * chance.triangular(0.02, 0.3, 0.1)
        self.index_top = height * chance.triangular(0.05, 0.42, 0.2)
        self.inner_edge = self.index_x + half * chance.uniform(0.85, 1.1)
        self.inner_edge += height * chance.uniform(0, 0.12)
        if self.suit_beside:
            self.inner_edge += self.suit_height

    def _choose_middle(self, jumbo: bool) -> None:
        chance = self.chance
        self.art = chance.choice(self.assets.sheets)
        self.framed = chance.maybe(0.55)
        self.frame_all = chance.maybe(0.5 if jumbo else 0.08)
        self.frame_ink = chance.choice([self.inks[3], self.inks[3], chance.colour(0, 200)])
        self.illustrated = chance.maybe(0.08)
        # Many decks print pips as large as the whole index, hard against it.
        self.crowded = not jumbo and not self.suit_beside and chance.maybe(0.5)
        room = self.width - 2 * self.inner_edge
        pip_height = min(self.height * chance.uniform(0.14, 0.23), max(6, room * 0.45))
        if self.crowded:
            pip_height = min(self.height * chance.uniform(0.14, 0.225), self.width * 0.33)
        self.pips = [self._pip(suit, pip_height) for suit in range(4)]
        clearance = chance.uniform(0.15, 0.5) if self.crowded else chance.uniform(0.3, 0.75)
        pip_x = self.inner_edge + self.pips[2].shape[1] * clearance
        pip_y = self.height * chance.uniform(0.14, 0.25)
        if self.crowded:
            pip_y = self.index_top + self.index_height * chance.uniform(0.4, 1.15)
            pip_y = min(max(pip_y, pip_height * 0.6), self.height * 0.25)
        self.pip_spread = self.width / 2 - pip_x, self.height / 2 - pip_y

    def _choose_ornament(self) -> None:
        chance = self.chance
        self.border = chance.maybe(0.14)
        self.panel = not self.suit_beside and chance.maybe(0.07)
        self.reversed_panel = self.panel and not self.dark and chance.maybe(0.65)
        if chance.maybe(0.1):
            # A picture or a pattern shows faintly through the whole face.
            picture = sized(chance.choice(self._patterns()), self.width, self.height)
            strength = chance.uniform(0.08, 0.35)
            self.paper = cv2.addWeighted(self.paper, 1 - strength, picture, strength, 0)
        if chance.maybe(0.15):
            linen = chance.clouds(self.width, self.height, self.width // 2, self.height // 2)
            linen *= chance.uniform(2, 9)
            self.paper = np.clip(self.paper + linen[..., None], 0, 255).astype(np.uint8)
        if chance.maybe(0.3 if self.panel else 0.04):
            rim = max(1, round(min(self.index_top, self.index_x - self.ten_width / 2)))
            Face(self.paper).print_frame(0, 0, chance.colour(0, 70), 2 * rim)

    def _patterns(self) -> list[Array]:
        return self.chance.choice([self.assets.photographs, self.assets.backs])

    @property
    def paper_colour(self) -> Colour:
        blue, green, red = self.paper[self.height // 2, self.width // 2].tolist()
        return blue, green, red

    def _pip(self, suit: int, height: float) -> Array:
        sign = self.suits[suit]
        sign = lettering.restyled(sign, self.chance) if self.chance.maybe(0.4) else sign
        return sized(sign, height * min(1.1, max(0.75, aspect(sign))) * self.suit_width, height)

    def _draw_rank(self, glyph: str) -> Array:
        width = self.rank_width
        if glyph in self.card_font and self.card_font[glyph].size:
            mask = weighted(self.card_font[glyph], self.weight)
            width *= min(1.5, aspect(mask) / aspect(self.card_font["8"]))
        elif glyph == "10":
            one = np.full((70, 10), 255, np.uint8) if self.plain_one else self.font["1"]
            one = sized(one, min(70 * aspect(one), 30), 70)
            digits = [weighted(m, self.weight) for m in (one, sized(self.font["0"], 42, 70))]
            mask = in_a_row(digits, self.chance.randint(3, 12))
            width = self.ten_width
        else:
            mask = weighted(self.font[glyph], self.weight)
            width *= min(1.35, aspect(mask) / aspect(self.font["8"])) ** 0.7
        if self.chance.maybe(0.5):
            mask = lettering.restyled(mask, self.chance)
        tail = self.chance.uniform(1, 1.12) if glyph == "Q" else 1
        return sized(mask, width, self.rank_height * tail)

    def face(self, rank: int, suit: int) -> Face:
        face = Face(self.paper.copy())
        if rank in _COURTS or self.illustrated:
            self._print_picture(face, rank, suit)
        elif rank == _ACE:
            self._print_ace(face, suit)
        else:
            self._print_pips(face, rank, suit)
        if self.frame_all:
            face.print_frame(self.inner_edge, self.height * 0.1, self.frame_ink)
        if self.border:
            inset = min(self.index_top, self.index_x - self.ten_width / 2) * 0.45
            face.print_frame(inset, inset, self.frame_ink)
        self._print_indices(face, (*GLYPHS[:9], *self.letters)[rank], suit)
        return face

    def _print_pips(self, face: Face, rank: int, suit: int) -> None:
        for across, down in PIP_PLACES[rank]:
            x = self.width / 2 + across * self.pip_spread[0]
            y = self.height / 2 + down * self.pip_spread[1]
            pip = turned(self.pips[suit]) if down > 0 else self.pips[suit]
            stamp(face.image, pip, x, y, self.inks[suit])

    def _print_ace(self, face: Face, suit: int) -> None:
        ink = self.inks[suit]
        middle = self.width / 2
        pip = self._pip(suit, self.height * self.chance.uniform(0.16, 0.45))
        stamp(face.image, pip, middle, self.height / 2, ink)
        # Makers sign their aces, in print that must not pass for JOKER.
        for line in range(self.chance.choice([0, 0, 0, 1, 2, 3])):
            height = self.height * self.chance.uniform(0.025, 0.055)
            words = lettering.line(self.font, lettering.any_word(self.chance), height, self.chance)
            stamp(face.image, words, middle, self.height * (0.74 + 0.06 * line), ink)

    def _print_indices(self, face: Face, glyph: str, suit: int) -> None:
        rank_mask = self._rank_mask(glyph)
        suit_mask = self.suit_masks[suit]
        ink = self.inks[suit]
        rank_y = self.index_top + rank_mask.shape[0] / 2
        suit_y = self.index_top + self.index_height - self.suit_height / 2
        suit_shift = 0.0
        if self.suit_beside:
            suit_y = rank_y
            suit_shift = (rank_mask.shape[1] + suit_mask.shape[1]) * 0.56
        for x in (self.index_x, self.width - self.index_x)[: self.corners // 2]:
            if self.panel:
                self._print_panel(face, x, ink)
            index_ink = self.paper_colour if self.reversed_panel else ink
            face.stamp_both_ends(rank_mask, x, rank_y, index_ink)
            face.stamp_both_ends(suit_mask, x + suit_shift, suit_y, index_ink)
        rank_box = box_around(rank_mask, self.index_x, rank_y)
        suit_box = box_around(suit_mask, self.index_x + suit_shift, suit_y)
        face.add_indices(glyph, suit, rank_box, suit_box, self.corners)

    def _print_panel(self, face: Face, x: float, ink: Colour) -> None:
        """A box around the index: ruled, or filled with ink for the index to show white in."""
        width = max(self.ten_width, self.suit_height * self.suit_width) + self.index_height * 0.16
        panel = np.full((round(self.index_height * 1.2), round(width)), 255, np.uint8)
        y = self.index_top + self.index_height / 2
        face.stamp_both_ends(panel, x, y, ink)
        if not self.reversed_panel:
            face.stamp_both_ends(panel[1:-1, 1:-1], x, y, self.paper_colour)

    def print_art(self, face: Face, art: Array, left: float, top: float) -> None:
        """Print the middle of `art`, which leaves its own indices behind."""
        height, width = art.shape[:2]
        art = art[int(height * 0.15) : int(height * 0.85), int(width * 0.22) : int(width * 0.78)]
        left, top = round(left), round(top)
        area = face.image[top : self.height - top, left : self.width - left]
        if area.size:
            art = sized(art, area.shape[1], area.shape[0])
            area[:] = 255 - art if self.dark else cv2.multiply(area, art, scale=1 / 255)

    def _print_picture(self, face: Face, rank: int, suit: int) -> None:
        chance = self.chance
        art = self.art.faces[rank if rank in _COURTS else 10, suit]
        if self.illustrated:
            art = chance.choice(self._patterns())
        left, top = self.inner_edge, self.height * chance.uniform(0.04, 0.14)
        if self.crowded and chance.maybe(0.5):
            left = self.index_x * chance.uniform(0.3, 1)
        self.print_art(face, art, left, top)
        if self.framed:
            face.print_frame(left, top, self.frame_ink)
        if left < self.inner_edge:
            self._clear_corners(face)
        if chance.maybe(0.7):
            pip = self.pips[suit]
            x = self.inner_edge + pip.shape[1] * chance.uniform(0.4, 0.65)
            y = top + pip.shape[0] * chance.uniform(0.55, 0.9)
            face.stamp_both_ends(np.full_like(pip, 255), x, y, self.paper_colour)
            face.stamp_both_ends(pip, x, y, self.inks[suit])

    def _clear_corners(self, face: Face) -> None:
        """Leave bare paper for the indices, in a picture that runs out to the card's sides."""
        width, height = round(self.inner_edge), round(self.index_top + self.index_height * 1.08)
        for columns in (1, -1)[: self.corners // 2]:
            for turn in (1, -1):
                corner = np.s_[::turn, :: turn * columns]
                face.image[corner][:height, :width] = self.paper[corner][:height, :width]


class RealDeck(Deck):
    """One of the real designs, with invented jokers and backs."""

    def __init__(self, assets: Assets, chance: Chance, index_height: float) -> None:
        super().__init__(assets, chance, index_height)
        self.sheet = chance.choice(assets.sheets)
        self.height = round(index_height / (self.sheet.suit_box[3] - self.sheet.rank_box[1]))
        self.width = round(self.height * chance.uniform(0.63, 0.73))
        self.paper = sized(self.paper, self.width, self.height)
        self.index_x = (self.sheet.suit_box[0] + self.sheet.suit_box[2]) / 2 * self.width
        self.index_top = self.sheet.rank_box[1] * self.height
        self.inner_edge = self.sheet.rank_box[2] * self.width + 3

    def face(self, rank: int, suit: int) -> Face:
        image = sized(self.sheet.faces[rank, suit], self.width, self.height)
        face = Face(image if self.dark else cv2.multiply(image, self.paper, scale=1 / 255))
        rank_box, suit_box = (
            (left * self.width, top * self.height, right * self.width, bottom * self.height)
            for left, top, right, bottom in (self.sheet.rank_box, self.sheet.suit_box)
        )
        glyph = (*GLYPHS[:9], *self.sheet.letters)[rank]
        face.add_indices(glyph, suit, rank_box, suit_box, self.sheet.corners)
        return face


def any_deck(assets: Assets, chance: Chance, index_height: float) -> Deck:
    return (RealDeck if chance.maybe(0.2) else Deck)(assets, chance, index_height)
