"""What each step of a fight tells the voice and the screen."""

from collections.abc import Iterator

from duelstation.cards import DECK
from duelstation.games import spoken
from duelstation.games.events import Event, EventKind
from duelstation.games.huckster.fight import FAIR_START_DISCARD, Fight
from duelstation.games.huckster.fight_state import Fighter, Outcome
from duelstation.games.huckster.narration import blow_line, last_line
from duelstation.games.huckster.speech import (
    DODGE,
    named_once,
    say_count,
    say_hand,
    say_line,
    say_name,
    say_winner,
)
from duelstation.games.huckster.view import (
    count_of,
    earns_dance,
    is_last_stand,
    is_low,
    name_of,
    why_out,
)
from duelstation.games.spoken import Patter, Speech
from duelstation.record import Action

_CALLS = {
    "hit": (EventKind.HIT, "A hit!"),
    "dodge": (EventKind.DODGE, DODGE),
    "self": (EventKind.SELF_HIT, "Self-hit!"),
    "flourish": (EventKind.FLOURISH, "Turned aside."),
    "royal": (EventKind.WON_ON_SHOW, "Royal flush."),
}
_NOUNS = {"show": "hand", "self": "self-hit", "first": "start", "all_in": "all-in", "aim": "target"}


def fight_events(before: Fight, after: Fight, action: Action) -> Iterator[Event]:
    call = after.outcome if after.throws > before.throws else None
    if call:
        yield _call_event(after, call)
        if not after.over and (line := say_line(blow_line(after))):
            yield Event(EventKind.NARRATED, speech=line)
    elif action.verb in ("show", "hand"):
        yield from _hand_events(after)
    elif action.verb == "cut":
        yield Event(EventKind.DRAWN, speech=("A tie.",) if after.is_cut_tied else ())
    elif action.verb == "first":
        yield _start_event(before, first=action.args[0])
    elif action.verb == "all_in":
        yield Event(EventKind.TOLD, speech=(say_name(after, after.thrower.name), "goes all in."))
    elif action.verb == "recount":
        yield Event(EventKind.TOLD, speech=_say_count(after, after.fighter(action.args[0])))
    for then, now in zip(before.fighters, after.fighters, strict=False):
        if now.out and not then.out:
            speech = say_name(after, now.name), why_out(after, now.name)
            yield Event(EventKind.KNOCKOUT, speech=speech, order=speech)
    if after.over:
        yield from _ending_events(after)
    elif after.turn and is_last_stand(after, after.thrower) and (call or after.turn != before.turn):
        yield Event(EventKind.LAST_STAND, speech=(Patter(("A last stand!",)),))


def _is_discard_ordered(fight: Fight, call: Outcome) -> bool:
    """A deck that will not be drawn from again need not be put right."""
    return not (call.is_safe or fight.fighter(call.target).out or fight.over)


def _call_event(fight: Fight, call: Outcome) -> Event:
    kind, phrase = _CALLS[call.call]
    struck = fight.fighter(call.target)
    if not _is_discard_ordered(fight, call):
        return Event(kind, speech=(phrase,))
    order = say_name(fight, struck.name), *spoken.discard(call.discarded)
    speech: Speech = phrase, *order
    if is_low(fight, struck) and not is_last_stand(fight, struck):
        speech += (Patter(say_count(struck)),)
    return Event(kind, speech=speech, order=order)


def _hand_events(fight: Fight) -> Iterator[Event]:
    assert fight.throw is not None
    if fight.throw.cards:
        yield Event(EventKind.DRAWN)
    if fight.throw.is_rare:
        yield Event(EventKind.RARE_HAND)
    yield Event(EventKind.HAND_SHOWN, speech=say_hand(fight))


def _start_event(fight: Fight, first: str) -> Event:
    """Who starts, and how to make the real decks ready. `fight` has not begun."""
    notices = ["Put the cut cards back, and shuffle."] * bool(fight.cuts)
    starter = fight.fighter(first)
    second = fight.opposite(starter.name)
    if fight.rules.has("fair_start"):
        notices.append(f"Fair start: {name_of(fight, second.name)}, discard {FAIR_START_DISCARD}.")
    order: Speech = ("Cuts back in, and shuffle.",) * bool(fight.cuts)
    for fighter in sorted(fight.fighters, key=lambda one: one is starter):
        name = say_name(fight, fighter.name)
        is_known = not (fighter.is_boss or fighter.count_hidden)
        if fight.rules.has("wounds") and is_known and fighter.cards != len(DECK):
            order += name, "start with", *spoken.number(fighter.cards)
        if fight.rules.has("fair_start") and fighter is second:
            order += name, *spoken.discard(FAIR_START_DISCARD)
    speech = named_once(fight, (*order, say_name(fight, first), "throws first."))
    return Event(EventKind.FIGHT_BEGUN, " ".join(notices), speech, named_once(fight, order))


def _say_count(fight: Fight, fighter: Fighter) -> Speech:
    if fighter.count_hidden:
        return ("The count is changed.",)
    return say_name(fight, fighter.name), *say_count(fighter)


def _ending_events(fight: Fight) -> Iterator[Event]:
    speech = *say_line(last_line(fight)), *say_winner(fight)
    yield Event(EventKind.TOLD if fight.voided else EventKind.VICTORY, speech=speech)
    if earns_dance(fight):
        yield Event(EventKind.VICTORY_DANCE, speech=(Patter(("Time for the victory dance.",)),))


def noun_for(action: Action) -> str:
    return _NOUNS.get(action.verb, action.verb)


def undo_event(before: Fight, after: Fight, undone: Action) -> Event:
    """What was taken back, and what to do with the real cards."""
    what = noun_for(undone)
    speech: Speech = (f"Undo the {what}.",)
    if undone.verb == "recount":
        fighter = after.fighter(undone.args[0])
        notice = f"Recount undone: {name_of(after, fighter.name)} is back to {count_of(fighter)}."
        return Event(EventKind.UNDONE, notice, speech + _say_count(after, fighter))
    call = before.outcome if before.throws > after.throws else None
    moves: list[str] = []
    returns: Speech = ()
    for fighter in after.fighters:
        if call and call.struck(fighter.name) and not _is_discard_ordered(before, call):
            moves.append(f"{name_of(after, fighter.name)} is back to {count_of(fighter)}")
            returns += say_name(after, fighter.name), "is back in.", *say_count(fighter)
        elif cards := _returned(before, after, fighter):
            moves.append(f"{name_of(after, fighter.name)}, take back {cards}")
            returns += say_name(after, fighter.name), *_say_return(cards)
    notice = f"{what.capitalize()} undone. {'; '.join(moves) or 'No cards move'}."
    # A hand that is taken back is usually given again at once, and then no card should move.
    order = () if undone.verb in ("show", "hand") else returns
    return Event(EventKind.UNDONE, notice, speech + returns, order)


def _returned(before: Fight, after: Fight, fighter: Fighter) -> int | str:
    """The cards that an undo gives back: how many, or which if that would tell a hidden count."""
    cards = max(0, fighter.cards - before.fighter(fighter.name).cards)
    if not fighter.count_hidden:
        return cards
    if cards and not after.begun:
        return FAIR_START_DISCARD
    if cards and fighter.name == after.turn and not after.throw:
        return "your hand"
    return cards


def _say_return(cards: int | str) -> Speech:
    if isinstance(cards, str):
        return (f"take back {cards}.",)
    return "take back", *spoken.number(cards)
