"""Reads the cards at the outlines that a search has found, and any others that they lead to."""

from dataclasses import replace
from operator import attrgetter

import numpy as np

from duelstation.vision.faces import search, spread
from duelstation.vision.faces.album import Album
from duelstation.vision.faces.face import KNOWN, UNCOVERED, Face
from duelstation.vision.faces.likeness import FINE
from duelstation.vision.frames.picture import Picture
from duelstation.vision.nets.cards import Fit
from duelstation.vision.seen import outlines
from duelstation.vision.seen.pose import Array, Point

PROMISING = 0.02  # presence
_STRAIGHTENED = 2 * FINE[0], 2 * FINE[1]
_NEARLY_SQUARE = 0.8  # a slanted card that looks so may be lying on its side
_AS_GOOD = 0.04  # likeness


class FaceReader:
    """Reads one picture with one pack."""

    def __init__(self, picture: Picture, album: Album, cards: search.CardSearch) -> None:
        self._picture = picture
        self._album = album
        self._cards = cards

    def with_more(self, faces: list[Face], done: list[Face], turn: int) -> list[Face]:
        """The faces, after one more search. Those that are `done` need no second reading."""
        faces = list(faces)
        known = [face.fit.outline for face in done]
        for fit in self._cards.find(self._picture, known, turn):
            faces += self._found(fit, faces, thoroughly=turn > 0)
        faces = spread.consistent(faces)
        for outline in spread.gaps(faces):
            faces += self._in_gap(outline, faces, thoroughly=turn > 1)
        faces = spread.consistent(faces)
        return [self._trimmed(face, faces) for face in faces]

    def read(self, fit: Fit, thoroughly: bool = False) -> Face:
        fit = search.upright(fit)
        width, height = outlines.extent(fit.outline)
        ways = [fit, search.turned(fit, 1)] if width > _NEARLY_SQUARE * height else [fit]
        faces = (
            Face(way, self._album, self._album.guesses(self._cut(way), way.shown, thoroughly))
            for way in ways
        )
        return max(faces, key=attrgetter("merit"))

    def read_again(self, face: Face, step: Point) -> Face:
        """The same card after it has moved a little, compared only with those that it was like."""
        fit = replace(face.fit, outline=face.fit.outline + np.array(step, np.float32))
        if face.presence < PROMISING:
            return replace(face, fit=fit)
        again = Face(
            fit, self._album, self._album.compared(self._cut(fit), fit.shown, face.guesses)
        )
        is_as_good = again.guesses[0].likeness > face.guesses[0].likeness - _AS_GOOD
        return again if is_as_good else self._refitted(again)

    def _found(self, fit: Fit, others: list[Face], thoroughly: bool) -> list[Face]:
        """The face at a new outline, unless that only shows cards that are settled."""
        settled = [face for face in others if face.is_settled]
        if spread.is_taken(fit, settled):
            return []
        face = self.read(fit)
        # Another printing, with other margins, may not even resemble its own sketch.
        is_clear = fit.is_plainly_a_card and fit.share_shown > UNCOVERED
        if thoroughly and is_clear and face.presence < KNOWN:
            face = self.read(fit, thoroughly=True)
        return [face if face.is_settled or face.presence < PROMISING else self._refitted(face)]

    def _in_gap(self, outline: Array, others: list[Face], thoroughly: bool) -> list[Face]:
        """The neighbours tell its place at least as well as the fitter, which may be misled."""
        fit = self._cards.fit(self._picture, outline, support=0, times=1)
        faces = self._found(fit, others, thoroughly=False) if fit else []
        if fit and faces and not faces[0].is_settled:
            faces.append(self.read(fit.moved_to(outline)))
        if thoroughly and spread.is_clear_of(outline, others):
            # On a table of its own colour, a card has no edges to fit.
            faces.append(self.read(search.uncovered(outline)))
        return faces

    def _trimmed(self, face: Face, others: list[Face]) -> Face:
        fit = spread.trimmed(face, others) if face.presence > PROMISING else None
        return self.read(fit) if fit else face

    def _refitted(self, face: Face) -> Face:
        """A reading that leaves doubt shows where to look for a better one."""
        fit = self._cards.fit(self._picture, face.true_outline, face.fit.support, times=1)
        return max(face, self.read(fit), key=attrgetter("merit")) if fit else face

    def _cut(self, fit: Fit) -> Array:
        return search.straightened(self._picture, fit.outline, *_STRAIGHTENED)
