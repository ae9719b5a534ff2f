"""Puts the faces in a picture together with any indices, as one reading."""

from collections import Counter
from operator import attrgetter

import numpy as np

from duelstation.vision.faces.face import COVERED, KNOWN, Face
from duelstation.vision.seen.reading import Reading, SeenCard

_SUSPECTED = 0.15  # presence
_REPORTED = 0.6  # presence


def reading_of(faces: dict[Face, SeenCard], by_index: Reading, decks: int) -> Reading:
    cards = list(by_index.everything)
    unknown = []
    for face, seen in faces.items():
        indexed = [card for card in cards if card.outline is None and _lies_on(card, face)]
        overrules = seen.sure and not any(_is_surer(card, face) for card in indexed)
        if overrules or (not indexed and face.presence > _SUSPECTED):
            cards = [card for card in cards if card not in indexed] + [seen]
        if not indexed and _is_stranger(face):
            unknown.append(seen.corners[0])
    faint = _too_faint(cards, by_index, decks)
    clear = sorted((card for card in cards if card not in faint), key=attrgetter("x"))
    strays = [card for card in clear if card.aside or card.is_foreign]
    in_play = [card for card in clear if card not in strays]
    return Reading(tuple(in_play), tuple(faint), tuple(strays), tuple(unknown))


def _is_stranger(face: Face) -> bool:
    """One that is half covered may well be of the pack, and only hard to read."""
    return face.presence < KNOWN and face.fit.is_plainly_a_card and face.fit.share_shown > COVERED


def _too_faint(cards: list[SeenCard], by_index: Reading, decks: int) -> list[SeenCard]:
    """Those that are unclear, and any face of which the decks hold no more."""
    faint = []
    copies: Counter[object] = Counter()
    for card in sorted(cards, key=lambda card: -card.confidence):
        copies[card.aside or card.card] += 1
        is_spare = copies[card.aside or card.card] > decks * (1 + card.card.is_joker)
        is_faint_face = card.outline is not None and (is_spare or card.presence < _REPORTED)
        if is_faint_face or card in by_index.faint:
            faint.append(card)
    return faint


def _is_surer(by_index: SeenCard, face: Face) -> bool:
    """An index is, unless it misled when the card was taught, or is alone on a clear face."""
    is_clear = face.is_settled and face.fit.share_shown > COVERED
    is_alone = len(by_index.corners) == 1
    return by_index.sure and bool(face.taught.indices) and not (is_clear and is_alone)


def _lies_on(card: SeenCard, face: Face) -> bool:
    return face.fit.shows_at(np.array([corner.pose.centre for corner in card.corners])).mean() > 0.4
