"""A past fight: its result, its log, its throws, and whose it was."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from duelstation.cards import format_cards
from duelstation.games.huckster.fight import Fight
from duelstation.games.huckster.fight_state import Outcome, Throw
from duelstation.games.huckster.view import count_of
from duelstation.games.huckster.wounds import wounds_after
from duelstation.games.results import CORRECTIONS, LogLine, Move, Names, Result, Tally, Unmasked
from duelstation.games.spec import names_after
from duelstation.record import UNDO, Action

_NAMING_VERBS = "fighter boss talent hide cut first aim hit flourish recount yield".split()
_CALLS = {"dodge": "dodged", "flourish": "turned aside by a flourish", "royal": "wins on show"}
_SENTENCES = {
    "first": "{} throws first",
    "yield": "{} yields",
    "recount": "Recount of {}",
    "cut": "{} cuts {}",
    "aim": "The target is {}",
    "talent": "{} is {}",
}


def with_fighters(actions: list[Action], names: Names) -> list[Action]:
    pairs = list(zip(names_after(actions, "fighter", "boss"), names, strict=False))
    new_names = {old.casefold(): new for old, new in pairs} | dict(pairs)

    def renamed(action: Action) -> Action:
        if action.verb not in _NAMING_VERBS or not action.args:
            return action
        old, *rest = action.args
        new = new_names.get(old) or new_names.get(old.casefold(), old)
        return Action(action.verb, (new, *rest))

    return [renamed(action) for action in actions]


def fight_result(fight: Fight, moves: Sequence[Move]) -> Result:
    sides = [" and ".join(one.public_name for one in side) for side in fight.sides]
    winners = tuple(fight.fighter(name).public_name for name in fight.winners)
    true_names = tuple(one.name for one in fight.fighters)
    return Result(
        " v ".join(sides),
        "The party won" if len(winners) > 1 else f"{''.join(winners)} won",
        tuple(one.public_name for one in fight.fighters),
        winners,
        tuple(_tallies(fight, [outcome for _, outcome in _throws(moves)])),
        Unmasked(true_names, fight.winners, fight.throws, tuple(wounds_after([fight]).items())),
    )


def _throws(moves: Sequence[Move]) -> list[tuple[Fight, Outcome]]:
    return [(m.after, m.after.outcome) for m in moves if m.after.throws > m.before.throws]


def _tallies(fight: Fight, outcomes: list[Outcome]) -> Iterator[Tally]:
    """Each named player's throws. A hit is on the other side; a win on show is no throw."""
    for player in fight.players:
        if player.name_hidden:
            continue
        own = [outcome for outcome in outcomes if outcome.thrower == player.name]
        side = fight.side_of(player.name)
        yield Tally(
            player.name,
            player.name in fight.winners,
            sum(outcome.call != "royal" for outcome in own),
            sum(o.call == "hit" and fight.side_of(o.target) != side for o in own),
            max((outcome.throw.hand for outcome in own if outcome.throw), default=None),
        )


def throw_rows(moves: Sequence[Move]) -> Iterator[Sequence[object]]:
    for fight, (call, thrower, target, throw, discarded) in _throws(moves):
        hand = (throw.hand.word, format_cards(throw.cards)) if throw else (None, None)
        counts = fight.fighter(thrower).cards, fight.fighter(target).cards
        yield fight.throws, thrower, *hand, call, target, discarded, *counts


def fight_log(moves: Sequence[Move], namings: Sequence[Names]) -> list[LogLine]:
    if not moves:
        return []
    final: Fight = moves[-1].after
    lines = [line for move in moves if (line := _line(move, _hidden_as_in(final, move.after)))]
    told = []
    for names in namings:
        named = zip(final.fighters, names, strict=False)
        told.append(" and ".join(one._replace(name=name).public_name for one, name in named))
    return lines + [LogLine(f"Given to {new}, from {old}", "", True) for old, new in pairwise(told)]


def _hidden_as_in(final: Fight, fight: Fight) -> Fight:
    """The same moment with the final secrets, since the opening lines come before `hide`."""
    secrets = {one.name: one for one in final.fighters}
    fighters = [
        one._replace(name_hidden=last.name_hidden, count_hidden=last.count_hidden)
        for one in fight.fighters
        if (last := secrets.get(one.name, one))
    ]
    return replace(fight, fighters=tuple(fighters))


def _line(move: Move, fight: Fight) -> LogLine | None:
    action, before = move.action, move.before
    is_correction = action.verb in CORRECTIONS
    if action == UNDO:
        words = "Undo"
    elif fight.outcome and fight.throws > before.throws:
        words = f"{fight.throws}. {_throw_in_words(fight, fight.outcome)}"
    elif action.verb in ("show", "hand") and fight.throw:
        is_correction = bool(before.throw and before.throw.cards)
        if not is_correction and not fight.throw.cards and not move.undone:
            return None  # the referee is stepping to the hand, which the call's line names
        lead = "Hand changed to" if is_correction else f"{fight.thrower.public_name} shows"
        words = f"{lead} {format_cards(fight.throw.cards) or _hand_name(fight.throw)}"
    elif action.verb in ("fighter", "boss", "hide"):
        return None
    elif action.verb in _SENTENCES:
        name, *rest = action.args
        words = _SENTENCES[action.verb].format(fight.fighter(name).public_name, *rest)
    else:
        words = str(action).replace("_", " ").capitalize()
    counts = ", ".join(map(count_of, fight.fighters)) if fight.begun else ""
    return LogLine(words, counts, is_correction, move.undone)


def _throw_in_words(fight: Fight, outcome: Outcome) -> str:
    thrower, target = (fight.fighter(n).public_name for n in (outcome.thrower, outcome.target))
    hit = "self-hit" if outcome.call == "self" else "hit"
    loss = "is out" if fight.is_last_discard_secret(outcome) else f"discards {outcome.discarded}"
    call = _CALLS.get(outcome.call, f"{hit}, {target} {loss}")
    return f"{thrower}, {_hand_name(outcome.throw)}: {call}"


def _hand_name(throw: Throw | None) -> str:
    return throw.hand.label if throw else "no hand shown"
