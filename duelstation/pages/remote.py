"""The spare remote's JSON: what it is shown, and the taps that it sends."""

from collections.abc import Callable
from typing import Any, Protocol

from duelstation.devices.buttons import Button, Press
from duelstation.errors import RuleError, quoted
from duelstation.games.story import Choice, Draw, Number, Roll, Text
from duelstation.pages.form import Form
from duelstation.record import Action, parse_line
from duelstation.session import Mode, NameEntry, Remote, StoryMode

_SHEET = "character"
_MOST_IDEAS = 500


class Pictured(Protocol):
    """The station's screen, as far as the remote knows it. `frames` counts those drawn."""

    frames: int

    def take_picture(self) -> Callable[[], str | None]: ...


def remote_json(remote: Remote, screen: Pictured) -> Callable[[], object]:
    """Notes the moment with its picture, so that a tap answers what was really seen."""
    buttons = [{"name": b.name, "label": label, "held": held} for b, label, held in remote.labels()]
    view = {"moment": remote.moment(), "buttons": buttons, "asks": _asks(remote.mode)}
    picture = screen.take_picture()
    return lambda: view | {"picture": picture()}


def _asks(mode: Mode) -> dict[str, Any] | None:
    """What can be typed now. `key` changes with the question, and a page then clears its field."""
    if isinstance(mode, NameEntry):
        return {"key": str(id(mode)), "kind": "text", "question": "A name?", "ideas": []}
    if not isinstance(mode, StoryMode) or (question := mode.prompt.question) is None:
        return None
    asks = {"key": f"{mode.match.id} {mode.match.latest.position}", "question": question.question}
    match question:
        case Choice(options=options, also=also):
            listed = [{"word": o.word, "label": o.label} for o in options if o.listed]
            return asks | {"kind": "choice", "options": listed, "takes_sheets": _SHEET in also}
        case Text():
            return asks | {"kind": "text", "ideas": mode.ideas()[:_MOST_IDEAS]}
        case Number(allowed=allowed, usual=usual):
            return asks | {"kind": "number", "low": allowed[0], "high": allowed[-1], "usual": usual}
        case Roll(sides=sides):
            return asks | {"kind": "number", "low": 1, "high": sides, "usual": None}
        case Draw(options=options):
            listed = [{"word": o.word, "label": o.label} for o in options]
            return asks | {"kind": "card", "options": listed}
    return None


def _press(remote: Remote, form: Form) -> None:
    name = form.exact("button")
    if name not in Button.__members__:
        raise RuleError(f"{quoted(name)} is not a button.")
    remote.press(Press(Button[name], form.switch("held")))


def _answer(remote: Remote, form: Form) -> None:
    remote.answer(form.exact("text"))


def _add_sheet(remote: Remote, form: Form) -> None:
    mode = remote.mode
    asks = _asks(mode) or {}
    if not (isinstance(mode, StoryMode) and asks.get("takes_sheets")):
        raise RuleError("A whole sheet can be added only while Card-draw supers is being set up.")
    kind = "npc" if form.switch("is_npc") else "hero"
    pf = form.number("pf")
    powers = []
    for power in form.forms("powers"):
        size = "major" if power.switch("is_major") else "minor"
        powers += [power.text("name"), size, power.number("cost"), power.text("side_effect")]
    numbers = pf, form.number("pp"), form.number("agi"), form.number("health", pf)
    line = Action.of(_SHEET, form.text("name"), kind, *numbers, form.number("xp", 0), *powers)
    parse_line(str(line))  # a line too long to be read back must not be stored
    mode.act(line)


TAPS = {"press": _press, "answer": _answer, "sheet": _add_sheet}
