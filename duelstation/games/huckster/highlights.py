"""What a won fight is remembered for: its best hand and its turning point."""

from typing import NamedTuple

from duelstation.games.huckster.fight import Fight
from duelstation.games.huckster.fight_state import Outcome
from duelstation.games.huckster.limits import MAX_CARDS
from duelstation.poker import Hand


class Highlight(NamedTuple):
    throw: int  # counted from 1
    outcome: Outcome


def _throws(fight: Fight) -> list[Highlight]:
    return [Highlight(number, outcome) for number, outcome in enumerate(fight.outcomes, 1)]


def best_hand(fight: Fight) -> Highlight | None:
    """The first of the best hands that either side showed."""
    shown = [
        (one.outcome.throw.hand, -one.throw, one) for one in _throws(fight) if one.outcome.throw
    ]
    return max(shown)[-1] if shown else None


def turning_point(fight: Fight) -> Highlight | None:
    """The blow that put the winners ahead on damage for good; or else their heaviest."""
    winners, lead, took_lead = fight.side_of(fight.winners[0]), 0, None
    blows = []
    for one in _throws(fight):
        if one.outcome.is_safe:
            continue
        if fight.side_of(one.outcome.target) == winners:
            lead -= _weight(fight, one.outcome)
        else:
            lead += _weight(fight, one.outcome)
            blows.append(one)
        took_lead = (took_lead or one) if lead > 0 else None
    return took_lead or max(blows, key=lambda one: _weight(fight, one.outcome), default=None)


def _weight(fight: Fight, blow: Outcome) -> int:
    """What it took; or, where that may be a secret, what the chart gives its hand."""
    if not fight.is_last_discard_secret(blow):
        return blow.discarded
    damage = fight.rules.damage_of(blow.throw.hand if blow.throw else Hand.HIGH_CARD)
    return MAX_CARDS if damage is None else damage
