"""A taught pack's faces, and which of them a straightened card is."""

from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

import cv2
import numpy as np

from duelstation.vision.faces.likeness import FINE, ROUGH, SKETCH, Sample, pattern, unit
from duelstation.vision.pack import Pack, TaughtCard
from duelstation.vision.seen.outlines import box, mapping
from duelstation.vision.seen.pose import Array

# How many guesses go on to the next size: always the fewest, and up to the most if they are close.
_ROUGHLY_ALIGNED = 6, 24
_FINELY_ALIGNED = 3, 8
_MOST_SKETCHED = 40
_MOST_AKIN = 6
_CLOSE = 0.15  # likeness
_HOPELESS = 0.35
_UNCOVERED = 0.92
_AKIN, _ALIKE = 0.5, 0.75
_SPOTLESS = 0.022
_WHOLE = np.ones((2, 2), np.float32)
_OUTWARDS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
# Printings differ in their margins, and a covered card's far side is only a guess.
_FIRST_BENDS = [
    _OUTWARDS * (wider, longer) + (across, down)
    for wider, longer, across, down in [
        (0, 0, 0, 0), (0.08, 0.05, 0, 0), (-0.08, -0.05, 0, 0),
        (0.17, 0.11, 0, 0), (-0.14, -0.1, 0, 0),
        (0.1, 0, 0.05, 0), (0.1, 0, -0.05, 0), (-0.1, 0, 0.05, 0), (-0.1, 0, -0.05, 0),
        (0, 0.1, 0, 0.05), (0, 0.1, 0, -0.05), (0, -0.1, 0, 0.05), (0, -0.1, 0, -0.05),
    ]
]  # fmt: skip


class Guess(NamedTuple):
    """One taught card laid over a seen one. An odd `place` is that card upside down."""

    place: int
    bend: Array
    likeness: float = 0.0
    overlap: float = 0.0  # its likeness to the best guess, in the part that shows
    detail: float = 1.0

    @property
    def number(self) -> int:
        """The card's place in the pack."""
        return self.place // 2


class Album:
    def __init__(self, pack: Pack) -> None:
        self.cards = pack.cards
        patterns = [both_ways for taught in pack.cards for both_ways in _patterns(taught)]
        sketches, self._rough, self._fine, self._faces = zip(*patterns, strict=True)
        self._sketches = np.reshape(sketches, (len(patterns), -1))
        self._squares = self._sketches**2

    def guesses(self, face: Array, shown: Array, thoroughly: bool = False) -> list[Guess]:
        """The cards that it is most like, the best first."""
        rough = Sample(face, shown, ROUGH)
        guesses = []
        sketched = self._sketched(face, shown)
        for place, bend, *_ in sketched if thoroughly else _leaders(sketched, *_ROUGHLY_ALIGNED):
            overlay = rough.aligned(self._rough[place], bend, steps=12 if thoroughly else 4)
            guesses.append(Guess(place, overlay.bend, overlay.likeness))
        guesses.sort(key=attrgetter("likeness"), reverse=True)
        # Which way up a covered card is may show only at the finest size.
        is_covered = shown.mean() < _UNCOVERED
        guesses = _leaders(guesses if is_covered else _best_of_each(guesses), *_FINELY_ALIGNED)
        if guesses[0].likeness < _HOPELESS:
            return guesses
        if is_covered:
            guesses += self._alike_where_shown(guesses[0], shown)
        return self.compared(face, shown, guesses)

    def compared(self, face: Array, shown: Array, guesses: list[Guess]) -> list[Guess]:
        """These guesses, finely aligned and put in order."""
        fine = Sample(face, shown, FINE)
        bends = {guess.place: guess.bend for guess in guesses}
        overlays = {at: fine.aligned(self._fine[at], bend, steps=3) for at, bend in bends.items()}
        if shown.mean() < _UNCOVERED:
            overlays = {
                at: fine.covered_alike(self._faces[at], o.bend) for at, o in overlays.items()
            }
        best = max(overlays.values(), key=attrgetter("likeness"))
        return _best_of_each(
            [
                Guess(
                    place,
                    overlay.bend,
                    overlay.likeness,
                    float(overlay.taught @ best.taught),
                    overlay.detail,
                )
                for place, overlay in overlays.items()
            ]
        )

    def look_alikes(self, face: Array) -> list[TaughtCard]:
        """The cards that differ from this whole one nowhere by as much as a pip."""
        fine = Sample(face, _WHOLE, FINE)
        return [
            self.cards[guess.number]
            for guess in self.guesses(face, _WHOLE)
            if guess.likeness > _ALIKE
            if fine.worst_spot(fine.aligned(self._fine[guess.place], guess.bend, 2)) < _SPOTLESS
        ]

    def _alike_where_shown(self, best: Guess, shown: Array) -> list[Guess]:
        """The cards that differ from it mostly under the cover, which a poor outline can miss."""
        counts = np.repeat(cv2.resize(shown, SKETCH).ravel() > 0.7, 3).astype(np.float32)
        overlaps = self._sketches @ unit(self._sketches[best.place] * counts)
        overlaps /= np.sqrt(self._squares @ counts) + 1e-6
        places = np.argsort(-overlaps)[:_MOST_AKIN].tolist()
        return [Guess(at, best.bend) for at in places if overlaps[at] > _AKIN]

    def _sketched(self, face: Array, shown: Array) -> list[Guess]:
        seen = np.dstack(pattern(face, shown, SKETCH))
        corners = box(*SKETCH)
        bent = np.array(
            [
                cv2.warpPerspective(part, mapping(corners, corners + bend * SKETCH), SKETCH).ravel()
                for part in (seen[..., :3], seen[..., 3:])
                for bend in _FIRST_BENDS
            ]
        )
        values, weights = np.split(bent, 2)
        scores = self._sketches @ np.array([unit(row) for row in values]).T
        scores /= np.sqrt(self._squares @ weights.T) + 1
        places = np.argsort(-scores.max(axis=1))[:_MOST_SKETCHED].tolist()
        return [Guess(at, _FIRST_BENDS[scores[at].argmax()], scores[at].max()) for at in places]


def _leaders(guesses: list[Guess], fewest: int, most: int) -> list[Guess]:
    # Where even the best is poor, the card is a stranger, and more guesses would not help.
    least = max(_HOPELESS, guesses[0].likeness - _CLOSE)
    return guesses[:fewest] + [guess for guess in guesses[fewest:most] if guess.likeness > least]


def _best_of_each(guesses: list[Guess]) -> list[Guess]:
    """In order, with each card only the way up that fits it better."""
    best: dict[int, Guess] = {}
    for guess in sorted(guesses, key=lambda guess: -guess.likeness):
        best.setdefault(guess.number, guess)
    return list(best.values())


@lru_cache(maxsize=512)  # a pack that is being taught is a new one after every card
def _patterns(taught: TaughtCard) -> list[list[Array]]:
    """Its pattern at each size, and its finest picture: upright, and then upside down."""
    face = taught.face()
    upright = [pattern(face, _WHOLE, size)[0] for size in (SKETCH, ROUGH, FINE)]
    upright.append(cv2.resize(face, FINE, interpolation=cv2.INTER_AREA))
    return [upright, [cv2.flip(values, -1) for values in upright]]


@lru_cache(maxsize=8)
def album_of(pack: Pack) -> Album:
    return Album(pack)
