"""Chooses a prepared foe's line for each blow, and for the fight's end."""

from collections import Counter

from duelstation.games.huckster.fight_state import FightState, Outcome

# These make up the number where the GM has written fewer than two.
_STOCK = {
    "hits": ["It is on you before you see it move.", "The blow lands cold.", "It finds you."],
    "misses": ["It misses by a hair.", "The air splits where you stood.", "It snatches at smoke."],
}


def blow_line(fight: FightState) -> str:
    """The latest throw's line. Each kind's lines take turns, and none follows itself."""
    used: Counter[str] = Counter()
    line = last_told = ""
    for outcome in fight.outcomes if fight.is_prepared else ():
        kind = _kind_of(fight, outcome)
        lines = fight.telling.all(kind)
        if len(lines) < 2:
            lines += _STOCK.get(kind, [])
        start = used[kind] % max(1, len(lines))
        line = next((one for one in lines[start:] + lines[:start] if one != last_told), "")
        if line:
            used[kind] = lines.index(line) + 1
            last_told = line
    return line


def last_line(fight: FightState) -> str:
    """How the foe falls, or how it wins."""
    if not (fight.is_prepared and fight.boss and fight.winners):
        return ""
    if fight.boss.out:
        return fight.telling.one("defeated") or "It is gone, for now."
    return fight.telling.one("triumph") or "It has what it came for."


def _kind_of(fight: FightState, outcome: Outcome) -> str:
    """Which lines suit a throw. The party's misses and mishaps have none."""
    is_on_foe = fight.fighter(outcome.target).is_boss
    if fight.fighter(outcome.thrower).is_boss:
        return "misses" if outcome.is_safe or is_on_foe else "hits"
    return "struck" if is_on_foe and not outcome.is_safe else ""
