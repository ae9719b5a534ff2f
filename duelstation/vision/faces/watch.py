"""Keeps a taught pack's faces in sight from one frame to the next."""

import cv2
import numpy as np

from duelstation.vision.faces.album import Album
from duelstation.vision.faces.face import KNOWN, Face
from duelstation.vision.faces.portrait import fills
from duelstation.vision.faces.reading import PROMISING, FaceReader
from duelstation.vision.faces.search import CardSearch
from duelstation.vision.frames.follower import Follower, is_due_a_read
from duelstation.vision.frames.picture import Picture
from duelstation.vision.nets.cards import Fit
from duelstation.vision.seen import outlines
from duelstation.vision.seen.pose import Pose
from duelstation.vision.seen.reading import Corner, SeenCard

_TRIES = 6  # looks


class FaceWatch:
    """Each face is followed by its anchor: the busiest spot that shows of it."""

    def __init__(self, search: CardSearch, album: Album) -> None:
        self._search = search
        self._album = album
        self._anchors: dict[Face, Corner] = {}

    def faces(self) -> dict[Face, SeenCard]:
        return {face: face.seen(mark.step, mark.age) for face, mark in self._anchors.items()}

    def follow(self, picture: Picture, follower: Follower) -> None:
        reader = FaceReader(picture, self._album, self._search)
        marks = follower.moved(list(self._anchors.values()))
        self._anchors = {
            reader.read_again(face, mark.step) if is_due_a_read(mark) else face: mark
            for face, mark in zip(self._anchors, marks, strict=True)
            if mark.step is not None
        }

    def keep_unmoved(self, follower: Follower) -> None:
        marks = {face: follower.unmoved([mark]) for face, mark in self._anchors.items()}
        self._anchors = {face: kept[0] for face, kept in marks.items() if kept}

    def find_more(self, picture: Picture, follower: Follower, turn: int) -> bool:
        """Searches, and says whether it found another card of the pack."""
        done = [face for face, mark in self._anchors.items() if _is_done(face, mark)]
        reader = FaceReader(picture, self._album, self._search)
        kept = reader.with_more(list(self._anchors), done, turn)
        # A dark frame's own corners can pass for those of a card from another pack.
        kept = [face for face in kept if face.presence > KNOWN or not fills(face.fit, picture)]
        new = [face for face in kept if face not in self._anchors]
        marks = follower.trace_back([anchor(picture, face.fit) for face in new])
        anchors = self._anchors | dict(zip(new, marks, strict=True))
        self._anchors = {face: anchors[face] for face in kept}
        return any(face.presence > KNOWN for face in new)


def _is_done(face: Face, mark: Corner) -> bool:
    """One that was read badly gets more chances, unless it has lain as it is for a while."""
    return face.is_settled or mark.age > (_TRIES if face.presence > PROMISING else 1)


def anchor(picture: Picture, fit: Fit) -> Corner:
    outline = fit.outline * picture.scale
    left, top, width, height = cv2.boundingRect(outline)
    left, top = max(0, left), max(0, top)
    part = picture.grey[top : top + height, left : left + width]
    x, y = outline.mean(axis=0).tolist()
    if min(part.shape) > 4:
        matrix = outlines.mapping(outlines.box(*fit.shown.shape), outline - (left, top))
        inner = cv2.erode(fit.shown, None, borderValue=0)
        shown = cv2.warpPerspective(inner, matrix, part.shape[::-1]) > 0.6
        spots = cv2.goodFeaturesToTrack(part, 1, 0.1, 1, mask=shown.view(np.uint8), blockSize=5)
        if spots is not None:
            x, y = (spots.ravel() + (left, top)).tolist()
    size = 0.2 * outlines.sides(fit.outline).max()
    return Corner(Pose(x / picture.scale, y / picture.scale, 0, float(size)), 1, np.ones(1), 0)
