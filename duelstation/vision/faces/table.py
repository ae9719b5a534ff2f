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
        if not indexed and face.presence < KNOWN and face.fit.is_plainly_a_card:
            unknown.append(seen.corners[0])
    supply: Counter[object] = Counter()
    groups: dict[str, list[SeenCard]] = {"seen": [], "faint": [], "strays": []}
    for card in sorted(cards, key=lambda card: -card.confidence):
        supply[card.aside or card.card] += 1
        is_spare = supply[card.aside or card.card] > decks * (1 + card.card.is_joker)
        if card.outline is None:
            group = next(name for name in groups if card in getattr(by_index, name))
        elif is_spare or card.presence < _REPORTED:
            group = "faint"
        else:
            group = "strays" if card.aside else "seen"
        groups[group].append(card)
    seen_cards, faint, strays = (tuple(sorted(g, key=attrgetter("x"))) for g in groups.values())
    return Reading(seen_cards, faint, strays, tuple(unknown))


def _is_surer(by_index: SeenCard, face: Face) -> bool:
    """An index is, unless it misled when the card was taught, or is alone on a clear face."""
    is_clear = face.is_settled and face.fit.share_shown > COVERED
    is_alone = len(by_index.corners) == 1
    return by_index.sure and bool(face.taught.indices) and not (is_clear and is_alone)


def _lies_on(card: SeenCard, face: Face) -> bool:
    return face.fit.shows_at(np.array([corner.pose.centre for corner in card.corners])).mean() > 0.4
