"""Invented packs with no corner indices: scenes like the Tarot's, and old packs of bare pips."""

from functools import cache

import cv2
import numpy as np

from duelstation.vision import Array
from models import lettering
from models.assets import Assets
from models.chance import Chance
from models.decks import PIP_PLACES
from models.design import Design
from models.faces import Face
from models.ink import sized, stamp, turned

STYLES = ("scenes", "emblems", "period")
_NUMERALS = "II III IV V VI VII VIII IX X XI XIV XVI XXI".split()


class PictureDeck(Design):
    """`emblems` has a thing for each suit, as Latin packs do; `period` has the French suits."""

    def __init__(
        self, assets: Assets, chance: Chance, index_height: float, style: str | None = None
    ) -> None:
        super().__init__(assets, chance, index_height)
        self.style = style or chance.choices(STYLES, [5, 3, 2])[0]
        self.height = round(index_height / 0.17)
        self.width = round(self.height * chance.uniform(0.53, 0.72))
        self.index_top = 0
        self.inner_edge = self.width * 0.3
        tints = [(242, 244, 245)] * 6 + [(200, 228, 240), (165, 205, 225)]
        tints += [(28, 26, 26)] * (self.style == "scenes")
        self._paper = chance.near(chance.choice(tints), 10)
        self._ink = (215, 215, 215) if max(self._paper) < 60 else chance.near((28, 25, 25), 20)
        self._margin = round(self.width * chance.uniform(0.02, 0.09) * chance.maybe(0.85))
        self._is_framed = chance.maybe(0.8 if self.style == "scenes" else 0.25)
        self._is_drawn = chance.maybe(0.6)
        self._has_captions = chance.maybe(0.6)
        self._font = chance.choice(assets.fonts)
        self._courts = chance.choice(assets.sheets).faces
        self._pip_height = self.height * chance.uniform(0.13, 0.2)
        self._spread = (
            self.width * chance.uniform(0.2, 0.29),
            self.height * chance.uniform(0.28, 0.36),
        )
        self._signs = chance.sample(assets.things, 4)  # BGRA
        if self.style == "period":
            self._signs = [self._french_sign(suit) for suit in range(4)]
        self._face = cache(self._draw)

    def make_borderless(self) -> None:
        """Makes it a pack of scenes that reach to the cards' edges. Call it before any is drawn."""
        self.style = "scenes"
        self._margin = 0
        self._is_framed = self.chance.maybe(0.3)

    def _french_sign(self, suit: int) -> Array:
        mask = self.chance.choice(self.assets.suit_sets)[suit]
        ink = (40, 35, 190) if suit in (1, 2) else self._ink
        return np.dstack([np.full((*mask.shape, 3), ink, np.uint8), mask])

    def face(self, rank: int, suit: int) -> Face:
        """The same picture each time that it is asked for. Ranks may run on past the ace."""
        return self._face(rank, suit)

    def _draw(self, rank: int, suit: int) -> Face:
        face = self.blank(self._paper)
        if self.style == "scenes":
            self._print_scene(face, rank)
        elif rank < len(PIP_PLACES):
            for across, down in PIP_PLACES[rank]:
                sign = self._signs[suit]
                sign = turned(sign) if down > 0 and self.style == "period" else sign
                x = self.width / 2 + across * self._spread[0]
                self._print_thing(face, sign, x, self.height / 2 + down * self._spread[1], 1)
        elif rank == 12:
            size = self.chance.uniform(1, 3.2)
            self._print_thing(face, self._signs[suit], self.width / 2, self.height / 2, size)
        else:
            self._print_court(face, rank, suit)
        if self._is_framed:
            face.print_frame(self._margin, self._margin, self._ink, 1 + self.width // 140)
        return face

    def _print_thing(self, face: Face, thing: Array, x: float, y: float, pips_high: float) -> None:
        scale = self._pip_height * pips_high / max(thing.shape[:2])
        thing = sized(thing, thing.shape[1] * scale, thing.shape[0] * scale)
        stamp(face.image, thing[..., 3], x, y, thing[..., :3])

    def _print_court(self, face: Face, rank: int, suit: int) -> None:
        if self.style == "period":
            art = self._courts[9 + rank % 3, suit]
            height, width = art.shape[:2]
            art = art[height // 7 : -height // 7, width // 5 : -width // 5]
            inset = self._margin + 2
            area = face.image[inset:-inset, inset:-inset]
            area[:] = cv2.multiply(area, sized(art, *area.shape[1::-1]), scale=1 / 255)
        else:
            figure = max(self.chance.sample(self.assets.things, 3), key=lambda t: t[..., 0].std())
            figure = sized(figure, self.width * self.chance.uniform(0.5, 0.8), self.height * 0.8)
            stamp(face.image, figure[..., 3], self.width / 2, self.height / 2, figure[..., :3])
        self._print_thing(face, self._signs[suit], self.width * 0.24, self.height * 0.17, 1)

    def _print_scene(self, face: Face, rank: int) -> None:
        chance = self.chance
        margin = self._margin
        foot = round(self.height * 0.09) * (self._has_captions and rank >= 9)
        area = face.image[margin : self.height - margin - foot, margin : self.width - margin]
        height, width = area.shape[:2]
        photograph = chance.choice(self.assets.photographs)
        left = chance.randrange(photograph.shape[1] // 2)
        area[:] = sized(photograph[:, left : left + photograph.shape[1] // 2], width, height)
        if self._is_drawn:
            area[: round(height * chance.uniform(0.3, 0.9))] = chance.colour(120, 250)
        for _ in range(chance.randint(2, 6)):
            x, y = self.width * chance.uniform(0.3, 0.7), self.height * chance.uniform(0.3, 0.7)
            self._print_thing(face, chance.choice(self.assets.things), x, y, chance.uniform(1, 3.5))
        if self._is_drawn:
            area[cv2.Canny(cv2.blur(area, (3, 3)), 60, 150) > 0] = (25, 25, 25)
        words = " ".join(lettering.any_word(chance).upper() for _ in range(2))[:12]
        if self._has_captions:
            text, y = (
                (words, self.height - margin - foot / 2) if foot else (_NUMERALS[rank], margin + 12)
            )
            caption = lettering.line(self._font, text, self.height * 0.04, chance)
            stamp(face.image, caption, self.width / 2, y, self._ink)
