"""A game told line by line. Anyone may read it: hidden names and counts stay hidden."""

from itertools import pairwise
from typing import NamedTuple

from duelstation.errors import DuelstationError
from duelstation.evening._entry import Entry, Move
from duelstation.games.huckster import Fight, Throw
from duelstation.record import UNDO

_CORRECTIONS = ("undo", "recount", "void")
_CALLS = {"dodge": "dodged", "flourish": "turned aside by a flourish", "royal": "wins on show"}


class Line(NamedTuple):
    """`figures` are the counts after it. `undone` is for a line that was taken back."""

    words: str
    figures: str = ""
    is_correction: bool = False
    undone: bool = False


def game_log(entry: Entry) -> list[Line]:
    try:
        moves = entry.moves()
    except DuelstationError:
        return [Line(entry.result.verdict)]
    final = moves[-1].after if moves else None
    if not isinstance(final, Fight):
        return [
            Line(str(move.action), "", move.action.verb in _CORRECTIONS, move.undone)
            for move in moves
        ]
    lines = [line for move in moves if (line := _fight_line(move, final))]
    hidden = [fighter.name_hidden for fighter in final.fighters]
    told = [
        " and ".join("???" if hide else name for name, hide in zip(names, hidden, strict=False))
        for names in entry.namings()
    ]
    return lines + [Line(f"Given to {new}, from {old}", "", True) for old, new in pairwise(told)]


def _fight_line(move: Move, final: Fight) -> Line | None:
    action, before, fight = move.action, move.before, move.after
    assert isinstance(before, Fight) and isinstance(fight, Fight)
    # The final state knows what is hidden; the opening lines come before their own `hide`.
    secrets = {fighter.name: fighter for fighter in final.fighters}

    def name(true_name: str) -> str:
        fighter = fight.fighter(true_name)
        return secrets.get(fighter.name, fighter).public_name

    counts = ", ".join(
        "?" if secrets.get(f.name, f).count_hidden else str(f.cards) for f in fight.fighters
    )
    is_correction = action.verb in _CORRECTIONS
    if action == UNDO:
        words = "Undo"
    elif move.is_throw and (outcome := fight.outcome):
        hurt = f"{name(outcome.target)} discards {outcome.discarded}"
        call = _CALLS.get(outcome.call) or f"{'self-' * (outcome.call == 'self')}hit, {hurt}"
        words = f"{fight.throws}. {name(outcome.thrower)}, {_hand(outcome.throw)}: {call}"
    elif action.verb in ("show", "hand") and fight.throw:
        is_correction = bool(before.throw and before.throw.cards)
        if not is_correction and not fight.throw.cards and not move.undone:
            return None  # the referee is stepping to the hand, which the call's line names
        cards = " ".join(map(str, fight.throw.cards)) or _hand(fight.throw)
        words = f"{name(fight.thrower.name)} shows {cards}"
        words = f"Hand changed to {cards}" if is_correction else words
    elif action.verb in ("fighter", "boss", "hide"):
        return None
    elif action.verb in ("first", "yield", "recount", "cut", "aim", "talent"):
        form = {
            "first": "{} throws first",
            "yield": "{} yields",
            "recount": "Recount of {}",
            "cut": "{} cuts {}",
            "aim": "The target is {}",
            "talent": "{} is {}",
        }
        words = form[action.verb].format(name(action.args[0]), *action.args[1:])
    else:
        words = str(action).replace("_", " ").capitalize()
    return Line(words, counts * fight.begun, is_correction, move.undone)


def _hand(throw: Throw | None) -> str:
    return throw.hand.label if throw else "no hand shown"
