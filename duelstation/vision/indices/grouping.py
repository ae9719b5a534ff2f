"""Gathers corners into cards, so that they vote together and twins still count twice."""

import math
from dataclasses import replace
from itertools import combinations, groupby, product
from operator import attrgetter

import numpy as np

from duelstation.cards import JOKER
from duelstation.vision.indices.phantoms import is_phantom_card, is_phantom_corner
from duelstation.vision.seen import geometry
from duelstation.vision.seen.pose import Array
from duelstation.vision.seen.reading import (
    CHOICES,
    FRENCH_INDICES,
    SETTLED,
    SUSPECTED,
    Corner,
    Reading,
    SeenCard,
)

_WORTH_A_VOTE = 0.2  # presence
_CLEAR = 0.9
_REPORTED = 0.7  # legibility
_FOREIGN = 0.97  # solidity
_ALONE = 0.9  # with no clear card in the picture, anything less is taken for clutter
_WELL_FOUND = 0.6
# No corner is trusted beyond this, so that two good ones outvote a bad one.
_FLOOR = 1e-4
_BEST_FIT = 2.05
_SAME_SIZE = 1.4
_SAME_DECK = 2.1  # some decks print their courts' indices twice as large

Group = list[Corner]


def group_corners(corners: list[Corner], decks: int, kind: str = FRENCH_INDICES) -> Reading:
    """The cards of a pack with this `kind` of index, and as strays those of the other kind."""
    corners = [corner for corner in corners if corner.presence > _WORTH_A_VOTE]
    corners = _without_overlaps([c for c in corners if not is_phantom_corner(c, corners)])
    own = _cards([corner for corner in corners if corner.kind == kind], decks)
    others = _cards([corner for corner in corners if corner.kind != kind], decks).seen
    strays = (replace(card, is_foreign=True) for card in others if card.solidity > _FOREIGN)
    return replace(own, strays=tuple(strays))


def _cards(corners: list[Corner], decks: int) -> Reading:
    if not corners:
        return Reading()
    corners = _in_scale(corners)
    cards = _within_supply(_complete(_join(corners)), decks)
    cards = [card for card in cards if not is_phantom_card(card, cards)]
    if not any(map(_stands_alone, cards)):
        return Reading()
    seen = sorted((card for card in cards if card.legibility > _REPORTED), key=attrgetter("x"))
    return Reading(tuple(seen), tuple(card for card in cards if card not in seen))


def _stands_alone(card: SeenCard) -> bool:
    """A thumb may hide a card's suit, but clutter with no clear suit seldom fools the finder."""
    is_well_found = any(corner.found > _WELL_FOUND for corner in card.corners)
    return (card.legibility if is_well_found else card.confidence) > _ALONE


def _without_overlaps(corners: list[Corner]) -> list[Corner]:
    """The corners, keeping the clearer where two have read the same ink."""
    corners = sorted(corners, key=lambda corner: -corner.clarity)
    overlaps = geometry.share_ink([corner.pose for corner in corners])
    return geometry.first_of_each(corners, overlaps.T)


def _in_scale(corners: list[Corner]) -> list[Corner]:
    """The corners, with more doubt on each the more its size differs from the clear ones'."""
    sizes = [c.pose.height for c in corners if c.clarity > SETTLED and c.label != JOKER]

    def weighed(corner: Corner) -> Corner:
        # A joker's word may be much longer than an index.
        scales = (1, 1.7) if corner.label == JOKER else (1,)
        heights = [corner.pose.height / scale for scale in scales]
        ratio = min((max(h / size, size / h) for h in heights for size in sizes), default=1)
        if ratio < _SAME_SIZE:
            return corner
        doubt = 4 if ratio < _SAME_DECK else 30
        return corner._replace(presence=corner.presence / (doubt - (doubt - 1) * corner.presence))

    return [weighed(corner) for corner in corners]


class _Deck:
    """What this picture shows of the deck's design, from pairs of corners that read alike."""

    def __init__(self, corners: list[Corner]) -> None:
        self._clear = [c for c in corners if c.clarity > _CLEAR and c.label != JOKER]
        label_of = attrgetter("label")
        alike = groupby(sorted(self._clear, key=label_of), label_of)
        pairs = [pair for _, group in alike for pair in combinations(group, 2)]
        relations = list(filter(None, (geometry.relation(a.pose, b.pose) for a, b in pairs)))
        spans = [(abs(r.across), r.down) for r in relations if r.kind == "opposite"]
        self._shape = np.median(spans, axis=0).tolist() if spans else None
        has_right_corner = any(corner.on_right > 0.8 for corner in self._clear)
        self._has_four_indices = has_right_corner or any(r.kind == "below" for r in relations)

    def fit_to_one_card(self, a: Corner, b: Corner) -> float:
        """The odds, from where the two lie, that they are corners of one card."""
        if _lies_while_moving(a, b) or _lies_while_moving(b, a):
            return 0.0
        if a.label == b.label == JOKER:
            return _BEST_FIT if geometry.one_joker(a.pose, b.pose) else 0.0
        relation = geometry.relation(a.pose, b.pose)
        if relation is None:
            return 0.0
        kind, across, down = relation
        if kind == "beside" and not self._spans_card(a, b, across):
            return 0.0
        if not self._shape:
            return 0.5
        width, height = self._shape
        expected = {"beside": (width, 0), "below": (0, height), "opposite": (width, height)}[kind]
        error = math.dist((abs(across), down), expected) / math.hypot(*expected)
        return 0.05 + (_BEST_FIT - 0.05) * math.exp(-((error / 0.15) ** 2) / 2)

    def _spans_card(self, a: Corner, b: Corner, across: float) -> bool:
        """Whether they are a card's left and right corners. Twins in a fan are both left ones."""
        left, right = (a, b) if across > 0 else (b, a)
        if any(geometry.lies_between(c.pose, a.pose, b.pose) for c in self._clear):
            return right.on_right > 0.7 > left.on_right
        is_a_card_wide = self._has_four_indices and abs(across) > 2.2
        return is_a_card_wide or right.on_right - left.on_right > 0.3


def _lies_while_moving(lying: Corner, other: Corner) -> bool:
    """Whether one lies while the other moves, as a card on the floor does behind its twin."""
    return lying.age > other.age + 2 and not other.age and math.hypot(*(other.step or (0, 0))) > 1


def _hedged(corner: Corner) -> Array:
    """Its chances, evened out if it is not clear, since it may be wrong in unsuspected ways."""
    doubt = min(1.0, 2 * (1 - corner.clarity))
    return corner.chances * (1 - doubt) + doubt / len(corner.chances)


def _join(corners: list[Corner]) -> list[Group]:
    """Join the likeliest pairs first, as long as each group could still be one card."""
    deck = _Deck(corners)
    groups = [[corner] for corner in corners]
    hedged = np.reshape([_hedged(corner) for corner in corners], (-1, CHOICES))
    # How many times likelier than chance it is that two corners name the same card.
    agreement = 52 * hedged @ hedged.T
    agreement *= geometry.are_within([corner.pose for corner in corners], geometry.CARD_REACH)
    links = [
        (deck.fit_to_one_card(corners[i], corners[j]) * agreement[i, j], i, j)
        for i, j in np.argwhere(np.triu(agreement, 1) * _BEST_FIT > 1).tolist()
    ]
    for odds, i, j in sorted(links, reverse=True):
        one, other = groups[i], groups[j]
        if odds > 1 and one is not other and _can_be_one_card(one + other):
            joined = one + other
            groups = [joined if group is one or group is other else group for group in groups]
    return list({id(group): group for group in groups}.values())


def _can_be_one_card(group: Group) -> bool:
    poses = [corner.pose for corner in group]
    if all(corner.label == JOKER for corner in group):
        return all(geometry.one_joker(*pair) for pair in combinations(poses, 2))
    # An unclear corner agrees with anything, and must not tie two cards together.
    labels = {corner.label for corner in group if corner.clarity > _CLEAR}
    return len(labels) <= 1 and geometry.fit_one_card(poses)


def _complete(groups: list[Group]) -> list[Group]:
    """The groups, each with any lone index at its fourth corner, whatever that reads."""
    lone = [group[0] for group in groups if len(group) == 1]
    for group in groups:
        place = geometry.fourth_corner([corner.pose for corner in group])
        if place is None:
            continue
        for number, corner in enumerate(lone):
            gap = place.distance_to(corner.pose) / place.height
            reach = 0.8
            if corner.clarity > _CLEAR:
                # Only three clear corners can overrule a clear one.
                reach = 0.25 if all(other.clarity > _CLEAR for other in group) else 0
            if gap < reach and place.alignment(corner.pose) > 0.9:
                group.append(lone.pop(number))
                break
    return [group for group in groups if len(group) > 1] + [[corner] for corner in lone]


def _vote(group: Group) -> SeenCard:
    group = sorted(group, key=lambda corner: corner.clarity, reverse=True)
    weights = np.array([corner.presence for corner in group])
    scores = weights @ np.log([corner.chances + _FLOOR for corner in group]) / weights.sum()
    # Corners share their font and light, so together they know less than their sum would claim.
    chances = np.exp((scores - scores.max()) * (weights.sum() / weights.max()) ** 0.5)
    absent = np.prod((1 - weights) ** [1, *[0.5] * (len(group) - 1)])
    return SeenCard(tuple(group), chances / chances.sum(), 1 - float(absent))


def _within_supply(groups: list[Group], decks: int) -> list[SeenCard]:
    """The groups as cards. Copies beyond what the decks hold are joined, as one card's corners."""
    cards: list[SeenCard] = []
    for seen in sorted(map(_vote, groups), key=lambda seen: -seen.confidence):
        same = [card for card in cards if card.card == seen.card]
        is_in_supply = len(same) < decks * (2 if seen.card == JOKER else 1)
        if is_in_supply and (seen.sure or all(_are_two_cards(seen, card) for card in same)):
            cards.append(seen)
        elif seen.legibility > SUSPECTED:
            nearest = min(same, key=seen.gap_to)
            cards[cards.index(nearest)] = _vote([*nearest.corners, *seen.corners])
    return cards


def _are_two_cards(a: SeenCard, b: SeenCard) -> bool:
    """Whether they must be two, as a held card and its twin on the floor are, however faint."""
    pairs = [*product(a.corners, b.corners), *product(b.corners, a.corners)]
    return a.gap_to(b) > geometry.CARD_REACH or any(_lies_while_moving(*pair) for pair in pairs)
