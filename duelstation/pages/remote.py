"""The spare remote's JSON: what it is shown, and the taps that it sends."""

from collections.abc import Callable
from typing import Any, Protocol

from duelstation.devices.buttons import Button, Press
from duelstation.errors import RuleError, quoted
from duelstation.games.story import LONGEST_NOTE, Choice, Draw, Number, Roll, Text
from duelstation.games.supers import Character
from duelstation.pages.form import Form
from duelstation.record import MAX_LINE, Action
from duelstation.session import Mode, NameEntry, Remote, StoryMode
from duelstation.session.story.keypad import CardPad

_SHEET = "character"
_MOST_IDEAS = 500


class Pictured(Protocol):
    """The station's screen, as far as the remote knows it. `frames` counts those drawn."""

    frames: int

    def take_picture(self) -> Callable[[], str | None]: ...


def remote_json(remote: Remote, screen: Pictured) -> Callable[[], object]:
    """Notes the moment with its picture, so that a tap answers what was really seen."""
    buttons = [{"name": b.name, "label": label, "held": held} for b, label, held in remote.labels()]
    view: dict[str, object] = {
        "moment": remote.moment(),
        "buttons": buttons,
        "asks": _asks(remote.mode),
    }
    view["chronicle"] = _chronicle(remote.story)
    picture = screen.take_picture()
    return lambda: view | {"picture": picture()}


def _chronicle(story: StoryMode | None) -> object:
    if story is None:
        return None
    invitation = story.prompt.invitation
    asked = invitation._asdict() if invitation else None
    return {"game": story.match.id, "longest": LONGEST_NOTE, "invitation": asked}


def _cards(pad: CardPad) -> list[object]:
    return [
        {"word": str(card), "rank": pad.rank_label(card), "suit": pad.suit_label(card)}
        for card in pad.allowed
    ]


def _asks(mode: Mode) -> dict[str, Any] | None:
    """What can be typed now. `key` changes with the question, and a page then clears its field."""
    if isinstance(mode, NameEntry):
        words = mode.title if mode.is_paragraph else "A name?"
        return {"key": str(id(mode)), "kind": "text", "question": words, "ideas": []}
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
            faces = [str(face) for face in range(1, sides + 1)]
            return asks | {"kind": "number", "low": 1, "high": sides, "usual": None, "faces": faces}
        case Draw(options=options):
            listed = [{"word": o.word, "label": o.label} for o in options]
            assert isinstance(mode.keypad, CardPad)
            return asks | {"kind": "card", "options": listed, "cards": _cards(mode.keypad)}
    return None


def _press(remote: Remote, form: Form) -> None:
    name = form.exact("button")
    if name not in Button.__members__:
        raise RuleError(f"{quoted(name)} is not a button.")
    remote.press(Press(Button[name], form.switch("held")))


def _answer(remote: Remote, form: Form) -> None:
    remote.answer(form.exact("text"))


def _note(remote: Remote, form: Form) -> None:
    remote.write(form.text("text"), form.text("about", ""))


def _add_sheet(remote: Remote, form: Form) -> None:
    mode = remote.mode
    asks = _asks(mode) or {}
    if not (isinstance(mode, StoryMode) and asks.get("takes_sheets")):
        raise RuleError("A whole sheet can be added only while Card-draw supers is being set up.")
    line = _sheet_line(form)
    if len(str(line)) > MAX_LINE:
        raise RuleError("That sheet is over the limit of what can be stored: shorten its words.")
    character = Character.read(line)
    if not form.switch("has_advanced"):
        character.check_build(is_free=mode.prompt.source("builds") == "free")
    mode.act(line)


def _sheet_line(form: Form) -> Action:
    kind = "npc" if form.switch("is_npc") else "hero"
    pf, pp, agi = (form.number(name, called=name.upper()) for name in ("pf", "pp", "agi"))
    health = form.number("health", pf, called="The health that is left")
    xp = form.number("xp", 0, called="XP")
    powers = []
    for power in form.forms("powers"):
        size = "major" if power.switch("is_major") else "minor"
        cost = power.number("cost", called="A power's cost")
        powers += [power.text("name"), size, cost, power.text("side_effect")]
    return Action.of(_SHEET, form.text("name"), kind, pf, pp, agi, health, xp, *powers)


TAPS = {"press": _press, "answer": _answer, "note": _note, "sheet": _add_sheet}
