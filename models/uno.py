"""An Uno pack invented for each scene, in the range of its printings and their look-alikes."""

from functools import cache

import cv2
import numpy as np

from duelstation.cards import JOKER
from duelstation.vision.nets.inputs import FIRST_UNO_GLYPH
from duelstation.vision.seen.pose import Array
from models import lettering
from models import uno_signs as signs
from models.assets import Assets
from models.chance import Chance, Colour
from models.design import Design
from models.faces import Face, Mark, box_around
from models.ink import sized, stamp

_SKIP, _REVERSE, _DRAW_TWO = 10, 11, 12
_INDEX = 1.7  # digit heights; so long a mark puts the card's border in the reader's crop
# Each colour's usual printings, in the order of the suits that they stand for.
_COLOURS = [
    [(70, 165, 60), (50, 175, 115), (75, 115, 10), (80, 150, 0), (120, 190, 90)],
    [(20, 215, 245), (0, 185, 245), (70, 220, 235), (10, 200, 215), (0, 170, 255)],
    [(40, 35, 220), (60, 20, 205), (80, 85, 250), (35, 30, 165), (30, 60, 235)],
    [(190, 105, 10), (215, 75, 10), (220, 160, 20), (150, 70, 25), (250, 90, 85)],
]


class UnoDeck(Design):
    """Its ranks are 0 to 9, Skip, Reverse and Draw Two; the joker's rank is a wild."""

    def __init__(self, assets: Assets, chance: Chance, index_height: float) -> None:
        super().__init__(assets, chance, index_height)
        self._digit_height = index_height / _INDEX
        self.height = round(self._digit_height / chance.uniform(0.075, 0.16))
        self.width = round(self.height * chance.uniform(0.6, 0.7))
        self._paper = chance.near((240, 243, 244), 11)
        self._black = chance.near((28, 26, 26), 18)
        self._colours = [chance.near(chance.choice(usual), 18) for usual in _COLOURS]
        self._border = self.width * chance.uniform(0.035, 0.1) * chance.maybe(0.9)
        self._border_ink = self._black if chance.maybe(0.05) else self._paper
        self._middle = chance.choices(["oval", "ring", "disc", "picture", "bare"], [6, 6, 3, 2, 1])[
            0
        ]
        self._choose_lettering()
        self._left = self._border + self._digit_height * chance.triangular(0.08, 0.6, 0.25)
        self._top = self._border + self._digit_height * chance.triangular(0.08, 0.6, 0.25)
        self.index_top = max(0, self._top - 0.35 * self._digit_height)
        self.inner_edge = self._left + 1.15 * self._digit_height
        self._sign = cache(self._draw_sign)

    def _choose_lettering(self) -> None:
        chance = self.chance
        # Nearly all are set in a heavy face with no serifs, whose digits are of one height.
        fonts = chance.sample(self.assets.fonts, chance.choice([1, 4, 8]))
        self._font = max(fonts, key=lambda font: font["I"].mean() + font["8"].mean())
        self._weight = (
            chance.randint(-1, 2) if self._font["8"].mean() > 150 else chance.randint(1, 7)
        )
        self._digit_width = chance.uniform(0.58, 0.85)
        self._slant = chance.choice([0, chance.uniform(0.1, 0.3)])
        self._outline = chance.choice([0, chance.uniform(0.02, 0.07)])
        self._shadow = chance.choice([0, 0, chance.uniform(0.04, 0.12)])
        self._shadow_side = chance.choice([-1, 1])
        self._corner_ink = self._black if chance.maybe(0.03) else self._paper
        self._has_initials = chance.maybe(0.04)  # as the first printings had
        self._has_colour_signs = chance.maybe(0.2)  # for the colour-blind

    def _draw_sign(self, rank: int) -> Array:
        chance = self.chance
        if self._has_initials and _SKIP <= rank <= _DRAW_TWO:
            return self._character("SRD"[rank - _SKIP])
        if rank == _SKIP:
            return signs.skip(chance)
        if rank == _REVERSE:
            return signs.reverse(chance)
        if rank == _DRAW_TWO and chance.maybe(0.06):
            return signs.two_cards(chance)
        if rank >= _DRAW_TWO:
            mask = signs.plus(self._character("2" if rank == _DRAW_TWO else "4"), chance)
        else:
            mask = self._character(str(rank))
        if rank in (6, 9) and chance.maybe(0.93):
            mask = signs.underlined(mask, chance)
        return signs.slanted(mask, self._slant)

    def _character(self, letter: str) -> Array:
        return signs.character(self._font, letter, self._weight, self._digit_width, self.chance)

    def face(self, rank: int, suit: int) -> Face:
        is_wild = rank == JOKER.rank
        colour = self._black if is_wild else self._colours[suit]
        face = self.blank(self._border_ink)
        self._print_ground(face, colour)
        self._print_middle(face, rank, colour)
        scale = self._digit_height / signs.HEIGHT
        shows_colours = is_wild and self.chance.maybe(0.6)
        sign = self._sign(rank)
        if shows_colours:
            sign = signs.oval(self.chance.uniform(65, 110), 115, self.chance.uniform(0, 30))
        sign = sized(sign, sign.shape[1] * scale, sign.shape[0] * scale)
        x, y = self._left + sign.shape[1] / 2, self._top + sign.shape[0] / 2
        corner = face.image.copy()
        self._print_sign(corner, sign, x, y, self._corner_ink, self._digit_height)
        if shows_colours:
            self._print_quarters(corner, sized(sign, *np.multiply(sign.shape[::-1], 0.85)), x, y)
        if self._has_colour_signs and not is_wild:
            shape = sized(self.assets.stars[suit], *[self._digit_height * 0.45] * 2)
            right, down = self.chance.choice([(0, 1.1), (1, -0.1)])
            place = x + right * self._digit_height, y + down * self._digit_height
            stamp(corner, shape, *place, self._corner_ink)
        printed = (corner != face.image).any(axis=2)
        face.image[printed] = corner[printed]
        face.image[::-1, ::-1][printed] = corner[printed]
        box = box_around(sign, x, y)
        ends = (x, y - self.index_height / 2), (x, y + self.index_height / 2)
        face.add_both_ends(Mark(FIRST_UNO_GLYPH + rank, suit, *ends, box, box))
        return face

    def _print_ground(self, face: Face, colour: Colour) -> None:
        ground = np.zeros((self.height, self.width), np.uint8)
        radius = max(1, round(self.width * self.chance.uniform(0.01, 0.07))) if self._border else 1
        inset = round(self._border + radius) - (not self._border)
        corners = (inset, inset), (self.width - 1 - inset, self.height - 1 - inset)
        cv2.rectangle(ground, *corners, 255, -1)
        cv2.rectangle(ground, *corners, 255, 2 * radius, cv2.LINE_AA)
        ink = np.full_like(face.image, colour)
        if self._middle == "picture" and self.chance.maybe(0.5):
            pattern = sized(self.chance.choice(self.assets.photographs), self.width, self.height)
            ink = cv2.addWeighted(ink, 0.82, pattern, 0.18, 0)
        stamp(face.image, ground, self.width / 2, self.height / 2, ink)

    def _print_middle(self, face: Face, rank: int, colour: Colour) -> None:
        chance = self.chance
        middle = self.width / 2, self.height / 2
        across = self.width - 2 * self._border
        shape = signs.oval(across * chance.uniform(0.78, 0.9), self.height * 0.85, 28)
        if self._middle == "disc":
            diameter = across * chance.uniform(0.85, 1.08)
            shape = signs.oval(diameter, diameter, 0)
        while self._reaches_the_corner(shape, rank):
            shape = sized(shape, *np.multiply(shape.shape[::-1], 0.95))
        inside = sized(shape, *np.multiply(shape.shape[::-1], chance.uniform(0.88, 0.95)))
        if self._middle != "bare":
            stamp(face.image, shape, *middle, self._paper)
        if rank == JOKER.rank and chance.maybe(0.6):
            self._print_quarters(face.image, inside, *middle)
        elif self._middle == "picture":
            picture = chance.choice(self.assets.photographs)
            stamp(face.image, inside, *middle, sized(picture, *inside.shape[::-1]))
        else:
            if self._middle == "ring":
                stamp(face.image, inside, *middle, colour)
            height = self.height * chance.uniform(0.26, 0.4)
            sign = self._sign(rank)
            if rank >= _DRAW_TWO and chance.maybe(0.8):
                sign = signs.slanted(signs.two_cards(chance), self._slant)
            sign = sized(sign, *np.multiply(sign.shape[::-1], height / signs.HEIGHT))
            ink = colour if self._middle in ("oval", "disc") else self._paper
            self._print_sign(face.image, sign, *middle, ink, height * 0.7)

    def _reaches_the_corner(self, shape: Array, rank: int) -> bool:
        height, width = np.multiply(self._sign(rank).shape, self._digit_height / signs.HEIGHT)
        rows = round(self._top + height - (self.height - shape.shape[0]) / 2)
        columns = round(self._left + 0.9 * width - (self.width - shape.shape[1]) / 2)
        under_sign = shape[: max(0, rows), : max(0, columns)]
        return min(shape.shape) > self.width / 2 and bool(under_sign.any())

    def _print_sign(
        self, page: Array, sign: Array, x: float, y: float, ink: Colour, height: float
    ) -> None:
        outline = round(self._outline * height)
        edge = cv2.dilate(np.pad(sign, outline), np.ones((2 * outline + 1,) * 2, np.uint8))
        drop = self._shadow * height
        if drop:
            stamp(page, edge, x + drop * self._shadow_side, y + drop, self._black)
        if outline:
            stamp(page, edge, x, y, self._black)
        stamp(page, sign, x, y, ink)

    def _print_quarters(self, page: Array, shape: Array, x: float, y: float) -> None:
        quarters = np.array(self.chance.sample(self._colours, 4), np.uint8).reshape(2, 2, 3)
        ink = cv2.resize(quarters, shape.shape[::-1], interpolation=cv2.INTER_NEAREST)
        stamp(page, shape, x, y, ink)

    def back(self) -> Face:
        face = self.blank(self._border_ink)
        middle = self.width / 2, self.height / 2
        self._print_ground(face, self._black)
        stamp(
            face.image,
            signs.oval(self.width * 0.7, self.height * 0.85, 28),
            *middle,
            self._colours[2],
        )
        word = self.chance.choice(["UNO", lettering.any_word(self.chance)[:4]])
        name = lettering.running(self._font, word, self.width * 0.8, self.chance)
        self._print_sign(face.image, name, *middle, self._colours[1], name.shape[0])
        return face
