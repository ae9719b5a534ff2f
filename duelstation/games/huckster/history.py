"""A past fight: its result, its log, its throws, and whose it was."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from duelstation.cards import format_cards
from duelstation.errors import in_a_row
from duelstation.games.huckster.fight import Fight
from duelstation.games.huckster.fight_state import Fighter, Outcome, Throw
from duelstation.games.huckster.narration import last_line
from duelstation.games.huckster.view import count_of, loss_in_words
from duelstation.games.huckster.wounds import wounds_after
from duelstation.games.results import (
    CORRECTIONS,
    Episode,
    LogLine,
    Move,
    Names,
    Result,
    Tally,
    Unmasked,
)
from duelstation.games.spec import names_after
from duelstation.poker import Hand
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


def renamed(actions: list[Action], old: Names, new: Names, verbs: list[str]) -> list[Action]:
    """The same lines, with a new name after each of these verbs, in whatever case the old was."""
    exact = dict(zip(old, new, strict=False))
    folded = {name.casefold(): new_name for name, new_name in exact.items()}
    lines = []
    for verb, args in actions:
        if verb in verbs and args:
            name, *rest = args
            args = (exact.get(name) or folded.get(name.casefold(), name), *rest)
        lines.append(Action(verb, args))
    return lines


def with_fighters(actions: list[Action], names: Names) -> list[Action]:
    return renamed(actions, names_after(actions, "fighter", "boss"), names, _NAMING_VERBS)


def fight_result(fight: Fight) -> Result:
    sides = [in_a_row(one.public_name for one in side) for side in fight.sides]
    winners = tuple(fight.fighter(name).public_name for name in fight.winners)
    true_names = tuple(one.name for one in fight.fighters)
    return Result(
        " v ".join(sides),
        "The party won" if len(winners) > 1 else f"{''.join(winners)} won",
        tuple(one.public_name for one in fight.fighters),
        winners,
        tuple(_tally(fight, player) for player in fight.players if not player.name_hidden),
        Unmasked(true_names, fight.winners, fight.throws, tuple(wounds_after([fight]).items())),
        how=_how_it_was_won(fight),
        episode=_episode(fight),
    )


def _how_it_was_won(fight: Fight) -> str:
    if not fight.winners:
        return ""
    loser = fight.fighter(fight.last_out[0])
    if loser.name in fight.yielded:
        return f"when {loser.public_name} yielded"
    blow = fight.outcome
    if blow and blow.hand == Hand.ROYAL_FLUSH and blow.struck(loser.name):
        return "when a Royal Flush came back" if blow.call == "self" else "with a Royal Flush"
    return ""


def _episode(fight: Fight) -> Episode | None:
    title = fight.telling.one("adventure")
    return Episode(title, fight.telling.one("entrance"), last_line(fight)) if title else None


def _tally(fight: Fight, player: Fighter) -> Tally:
    """A player's throws. A hit is on the other side; a win on show is no throw."""
    own = [outcome for outcome in fight.outcomes if outcome.thrower == player.name]
    side = fight.side_of(player.name)
    throws = sum(one.call != "royal" for one in own)
    hits = sum(one.call == "hit" and fight.side_of(one.target) != side for one in own)
    best = max((one.hand for one in own if one.throw), default=None)
    return Tally(player.name, player.name in fight.winners, throws, hits, best)


def throw_rows(moves: Sequence[Move]) -> Iterator[Sequence[object]]:
    for fight in (move.after for move in moves if move.after.throws > move.before.throws):
        number, call, thrower, target, throw, discarded = fight.outcome
        hand = (throw.hand.word, format_cards(throw.cards)) if throw else (None, None)
        counts = fight.fighter(thrower).cards, fight.fighter(target).cards
        yield number, thrower, *hand, call, target, discarded, *counts


def fight_log(moves: Sequence[Move], namings: Sequence[Names]) -> list[LogLine]:
    if not moves:
        return []
    final: Fight = moves[-1].after
    lines = list(filter(None, (_line(move, _hidden_as_in(final, move.after)) for move in moves)))
    told = []
    for names in namings:
        named = zip(final.fighters, names, strict=False)
        told.append(" and ".join(one._replace(name=name).public_name for one, name in named))
    return lines + [LogLine(f"Given to {new}, from {old}", "", True) for old, new in pairwise(told)]


def _hidden_as_in(final: Fight, fight: Fight) -> Fight:
    """The same moment with the final secrets, since the opening lines come before `hide`."""
    for one in final.fighters:
        fight = fight.change(
            one.name, name_hidden=one.name_hidden, called=one.called, count_hidden=one.count_hidden
        )
    return fight


def _line(move: Move, fight: Fight) -> LogLine | None:
    action = move.action
    is_correction = action.verb in CORRECTIONS
    if action == UNDO:
        words = "Undo"
    elif fight.outcome and fight.throws > move.before.throws:
        words = f"{fight.throws}. {_throw_in_words(fight, fight.outcome)}"
    elif action.verb in ("show", "hand") and fight.throw:
        is_correction = bool(move.before.throw and move.before.throw.cards)
        if not is_correction and not fight.throw.cards and not move.undone:
            return None  # the referee is stepping to the hand, which the call's line names
        lead = "Hand changed to" if is_correction else f"{fight.thrower.public_name} shows"
        words = f"{lead} {format_cards(fight.throw.cards) or _hand_name(fight.throw)}"
    elif action.verb in ("fighter", "boss", "hide", "tell", "hit_rates"):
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
    call = _CALLS.get(outcome.call, f"{hit}, {target} {loss_in_words(fight, outcome)}")
    return f"{thrower}, {_hand_name(outcome.throw)}: {call}"


def _hand_name(throw: Throw | None) -> str:
    return throw.hand.label if throw else "no hand shown"
