"""Learns a pack's cards, from pictures or as they are shown at a stand."""

import statistics
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from duelstation.errors import ImageError
from duelstation.vision.faces import portrait, search
from duelstation.vision.faces.album import album_of
from duelstation.vision.frames.picture import Picture
from duelstation.vision.nets.cards import Fit
from duelstation.vision.pack import Pack, TaughtCard
from duelstation.vision.reader import CardReader
from duelstation.vision.seen import outlines
from duelstation.vision.seen.pose import Array

# Why the card on show has not been learnt yet.
TOO_FAR = "too far"
TOO_DARK = "too dark"
COVERED = "covered"
MISSHAPEN = "not its shape"
BLURRED = "blurred"
MOVING = "hold still"
SEVERAL = "one card at a time"
TWIN = "seen before"

_FACE_HEIGHT = 288
_SHORTEST = 110  # pixels
_DARK = 45
_BLANK = 12  # contrast
_UNCOVERED = 0.92
_SHARP = 1.45
_FEWEST_SHAPES = 3  # so that one wrong outline cannot set the rule
_SAME_SHAPE = 1.17  # a slant of 30° changes a shape by less
_STEADY = 0.06  # the gap between two frames' outlines


def learn_card(reader: CardReader, image: Array, name: str) -> TaughtCard:
    """The card in a photograph or a scan of it alone."""
    picture = Picture(image)
    fits = portrait.cards_in(picture, reader.card_search, range(len(search.SEARCHES)))
    if not fits and portrait.may_be_a_scan(picture):
        fits = [search.whole_of(picture)]
    if not fits or portrait.contrast(picture, fits[0]) < _BLANK:
        raise ImageError("no card was found in it; use an upright scan, or show all four edges")
    if len(fits) > 1:
        raise ImageError("it has more than one card in it")
    return _taught(reader, picture, fits[0], name)


def twin_of(taught: TaughtCard, pack: Pack) -> TaughtCard | None:
    """Another card of the pack that could not be told from this one, if there is any."""
    if not pack.cards:
        return None
    for other in album_of(pack).look_alikes(taught.face()):
        are_jokers = taught.card is not None and other.card == taught.card
        are_told_by_index = bool(taught.indices) and other.indices == taught.indices
        if not (other.name == taught.name or are_jokers or are_told_by_index):
            return other
    return None


def is_misshapen(taught: TaughtCard, pack: Pack) -> bool:
    """Whether its shape is not that of the pack's other cards, so that its outline was wrong."""
    shapes = [_shape(other) for other in pack.cards if other.name != taught.name]
    if len(shapes) < _FEWEST_SHAPES:
        return False
    usual = statistics.median(shapes)
    return not usual / _SAME_SHAPE < _shape(taught) < usual * _SAME_SHAPE


@lru_cache(maxsize=512)
def _shape(taught: TaughtCard) -> float:
    height, width, _ = taught.face().shape
    return float(width / height)


class Lesson(NamedTuple):
    """What one frame gave: the card, or else any `hint` as to why not."""

    card: TaughtCard | None = None
    hint: str = ""
    twin: str = ""  # with the hint TWIN, the name of the card that it looks just like


class Teacher:
    """Learns cards at one camera. Give `see` its frames in order."""

    def __init__(self, reader: CardReader) -> None:
        self._reader = reader
        self._last_outlines: list[Array] = []

    def see(self, frame: Array, name: str, pack: Pack) -> Lesson:
        """Looks for the card that is to have this `name`. `pack` has those learnt so far."""
        picture = Picture(frame)
        cards = self._reader.card_search
        fits = portrait.cards_in(picture, cards, (0, 1)) or portrait.cards_in(picture, cards, (2,))
        fits = [fit for fit in fits if portrait.is_beyond_doubt(fit, picture)]
        before = self._last_outlines
        self._last_outlines = [fit.outline for fit in fits]
        if not fits or portrait.contrast(picture, fits[0]) < _BLANK:
            return Lesson(hint=TOO_DARK if picture.brightness() < _DARK / 2 else "")
        if hint := _fault(picture, fits, before):
            return Lesson(hint=hint)
        taught = _taught(self._reader, picture, fits[0], name)
        if twin := twin_of(taught, pack):
            return Lesson(hint=TWIN, twin=twin.name)
        if is_misshapen(taught, pack):
            return Lesson(hint=MISSHAPEN)
        return Lesson(taught)


def _fault(picture: Picture, fits: list[Fit], last_outlines: list[Array]) -> str:
    fit, *others = fits
    if others:
        return SEVERAL
    if outlines.sides(fit.outline).max() < _SHORTEST:
        return TOO_FAR
    if picture.brightness() < _DARK:
        return TOO_DARK
    if not search.is_among(fit.outline, last_outlines, _STEADY):
        return MOVING
    if portrait.sharpness(picture, fit) < _SHARP:
        return BLURRED
    return COVERED if fit.shown[2:-2, 2:-2].mean() < _UNCOVERED else ""


def _taught(reader: CardReader, picture: Picture, fit: Fit, name: str) -> TaughtCard:
    outline = search.upright(fit).outline
    if portrait.fills(fit, picture):
        outline = outline.clip(0, (picture.width, picture.height)).astype(np.float32)
    width, height = outlines.extent(outline)
    face = search.straightened(picture, outline, round(_FACE_HEIGHT * width / height), _FACE_HEIGHT)
    # It is shown on the screen, so one that was taught by lantern must not stay dim.
    face = cv2.convertScaleAbs(face, alpha=max(1, 235 / (np.percentile(face, 99) + 1)))
    jpeg = cv2.imencode(".jpg", face, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()
    taught = TaughtCard(name, jpeg)
    on_a_table = cv2.copyMakeBorder(face, *[_FACE_HEIGHT // 2] * 4, cv2.BORDER_CONSTANT)
    for seen in reader.read(on_a_table).everything:
        if seen.sure and seen.card == taught.card:
            return taught._replace(indices=seen.corners[0].kind)
    return taught
