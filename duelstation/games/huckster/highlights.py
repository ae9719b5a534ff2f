"""What a won fight is remembered for: its best hand and its turning point."""

from duelstation.games.huckster.fight import Fight
from duelstation.games.huckster.fight_state import Outcome
from duelstation.games.huckster.limits import MAX_CARDS


def best_hand(fight: Fight) -> Outcome | None:
    """The first of the best hands that either side showed."""
    shown = [outcome for outcome in fight.outcomes if outcome.throw]
    return max(shown, key=lambda outcome: outcome.hand, default=None)


def turning_point(fight: Fight) -> Outcome | None:
    """The blow that put the winners ahead on damage for good; or else their heaviest."""
    winners = fight.side_of(fight.winners[0])
    blows = [outcome for outcome in fight.outcomes if not outcome.is_safe]
    dealt = [blow for blow in blows if fight.side_of(blow.target) != winners]
    lead = 0
    took_lead = None
    for blow in blows:
        lead += _weight(fight, blow) if blow in dealt else -_weight(fight, blow)
        took_lead = (took_lead or blow) if lead > 0 else None
    return took_lead or max(dealt, key=lambda blow: _weight(fight, blow), default=None)


def _weight(fight: Fight, blow: Outcome) -> int:
    """What it took; or, where that may be a secret, what the chart gives its hand."""
    if not fight.is_last_discard_secret(blow):
        return blow.discarded
    damage = fight.rules.damage_of(blow.hand)
    return MAX_CARDS if damage is None else damage
