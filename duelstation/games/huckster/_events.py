"""What each step of a fight tells the voice, the lamp and the screen."""

from collections.abc import Iterator

from duelstation.games.events import Event, EventKind
from duelstation.games.huckster._fight import FAIR_START_DISCARD, Fight
from duelstation.games.huckster._view import count_of, earns_dance, name_of
from duelstation.record import Action

_CALLS = {
    "hit": EventKind.HIT,
    "dodge": EventKind.DODGE,
    "self": EventKind.SELF_HIT,
    "flourish": EventKind.FLOURISH,
    "royal": EventKind.WON_ON_SHOW,
}
_NOUNS = {"show": "Hand", "self": "Self-hit", "first": "Start", "all_in": "All-in", "aim": "Target"}


def fight_events(before: Fight, after: Fight, action: Action) -> Iterator[Event]:
    if after.outcome and after.throws > before.throws:
        outcome = after.outcome
        left = None if outcome.is_safe or after.over else after.fighter(outcome.target).public_count
        yield Event(_CALLS[outcome.call], discarded=outcome.discarded, cards_left=left)
    elif action.verb in ("show", "cut"):
        yield Event(EventKind.DRAWN)
    if after.throw and after.throw != before.throw:
        yield Event(EventKind.HAND_SHOWN, hand=after.throw.hand)
    if after.winners:
        sides = ("party", "foe") if after.boss else ("left", "right")
        yield Event(EventKind.VICTORY, winning_side=sides[after.side_of(after.winners[0])])
    elif sum(one.out for one in after.fighters) > sum(one.out for one in before.fighters):
        yield Event(EventKind.KNOCKOUT)
    if earns_dance(after):
        yield Event(EventKind.VICTORY_DANCE)
    if after.begun and not before.begun:
        yield Event(EventKind.FIGHT_BEGUN, _opening_notice(after, first=action.args[0]))


def _opening_notice(fight: Fight, first: str) -> str:
    if fight.rules.has("fair_start"):
        second = fight.opposite(fight.fighter(first).name)
        return f"Fair start: {name_of(fight, second.name)}, discard {FAIR_START_DISCARD}."
    return "Put the cut cards back, and shuffle." if fight.cuts else ""


def undo_event(before: Fight, after: Fight, undone: Action) -> Event:
    """What was taken back, and what to do with the real cards."""
    kind = EventKind.TAKEN_BACK if after.begun else EventKind.UNDONE
    if undone.verb == "recount":
        name, count = name_of(after, undone.args[0]), count_of(after.fighter(undone.args[0]))
        return Event(kind, f"Recount undone: {name} is back to {count}.")
    moves = [
        f"{name_of(after, now.name)}, take back {now.cards - then.cards}"
        for then, now in zip(before.fighters, after.fighters, strict=False)
        if now.cards > then.cards
    ]
    what = _NOUNS.get(undone.verb, undone.verb.title())
    return Event(kind, f"{what} undone. {'; '.join(moves) or 'No cards move'}.")
