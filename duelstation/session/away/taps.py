"""What a phone offers for a game. It has room for every choice at once, so it needs no menus."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from duelstation.devices.buttons import Button
from duelstation.errors import RuleError
from duelstation.games.huckster import Recount
from duelstation.games.spec import Offer
from duelstation.record import Action
from duelstation.session.huckster.fight_mode import FightMode
from duelstation.session.play.game_mode import GameMode


class Tap(NamedTuple):
    """Its `kind` is hand, call, step, more, grave (ask first) or count (it takes a number)."""

    label: str
    kind: str
    action: Callable[..., object]
    note: str = ""


def taps_of(mode: GameMode[Any]) -> list[Tap]:
    prompt = mode.prompt
    taps = [*_offered(prompt.hands(), "hand", mode.give_hand)] if not prompt.is_over else []
    if isinstance(mode, FightMode):
        taps += _fight_taps(mode)
    controls = mode.controls()
    if (back := controls[Button.BACK]).label.startswith("undo"):
        taps.append(Tap(back.label.capitalize(), "step", back.action))
    if prompt.is_over:
        return [*taps, Tap("Finish", "step", mode.finish)]
    leave = partial(mode.core.games.set_away, mode.match, False)
    return [
        *taps,
        Tap("Leave it for the lane", "more", leave),
        Tap("Call it off", "grave", mode.abandon, "It ends with no result."),
    ]


def _fight_taps(mode: FightMode) -> Iterator[Tap]:
    prompt = mode.prompt
    if prompt.is_over:
        return
    if not prompt.has_begun:
        yield from _offered(prompt.starts(), "call", mode.act)
        return
    yield Tap("Hit", "call", mode.calls.hit)
    yield Tap("Miss", "call", mode.calls.miss)
    yield Tap("Self-hit", "more", mode.calls.self_hit)
    yield from _offered(prompt.calls(), "more", mode.calls.miss)
    yield from _offered(prompt.extras(), "more", mode.act)
    for recount in prompt.recounts():
        yield Tap(recount.label, "count", partial(_recount, mode, recount), recount.note)
    yield from _offered(prompt.yields(), "grave", mode.act)


def _recount(mode: FightMode, recount: Recount, number: int) -> None:
    if number not in recount.allowed:
        raise RuleError(f"Give a number from {recount.allowed[0]} to {recount.allowed[-1]}.")
    mode.act(recount.action(number))


def _offered(offers: Iterable[Offer], kind: str, do: Callable[[Action], object]) -> Iterator[Tap]:
    return (Tap(offer.label, kind, partial(do, offer.action), offer.note) for offer in offers)
