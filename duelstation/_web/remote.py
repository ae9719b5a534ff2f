"""The spare remote: the six buttons, and typed answers. For the screen's thread."""

from collections.abc import Callable
from typing import Any

from duelstation._session.match import Match
from duelstation._ui.entry import NameEntry
from duelstation._ui.match_screen import MatchScreen
from duelstation._ui.screen import Control, Desk, Screen
from duelstation._ui.story.screen import StoryScreen
from duelstation._web.errands import Console, Refusal
from duelstation._web.form import Form
from duelstation._web.picture import take_picture
from duelstation.devices.buttons import Button, Press
from duelstation.errors import RuleError, quoted
from duelstation.games.huckster.limits import MAX_NAME
from duelstation.games.story import Choice, Draw, Number, Roll, Text
from duelstation.record import Action, parse_line

_SHEET = "character"


def match_on_screen(desk: Desk) -> Match | None:
    """It may be under a menu."""
    return next((s.match for s in reversed(desk.screens) if isinstance(s, MatchScreen)), None)


class Remote:
    """A moment lasts while a press would mean the same thing. Each can be answered once."""

    def __init__(self, run: str) -> None:
        self._run, self._count = run, 0
        self._state: object = None
        self.acts: dict[str, Callable[[Console, Form], None]] = {
            "press": _press,
            "answer": _answer,
            "sheet": _add_sheet,
        }

    def moment(self, desk: Desk) -> str:
        screen, match = desk.screens[-1], match_on_screen(desk)
        state = (
            desk.inputs,
            # Changes to the evening move a menu's rows, but mean nothing to a game.
            None if isinstance(screen, MatchScreen) else desk.library.evening.revision,
            screen,
            match and (match.latest.position, match.shown.position),
            _buttons(screen),
        )
        if state != self._state:
            self._state = state
            self._move_on()
        return f"{self._run}-{self._count}"

    def _move_on(self) -> None:
        self._count += 1

    def claim(self, desk: Desk, moment: str) -> None:
        if moment != self.moment(desk):
            raise Refusal(409, "The station had moved on, so nothing was done. Look again.")
        self._move_on()

    def view(self, desk: Desk) -> Callable[[], object]:
        """The picture goes with its moment, so that a tap answers what was really seen."""
        screen, picture = desk.screens[-1], take_picture()
        view = {"moment": self.moment(desk), "buttons": _buttons(screen), "asks": _asks(screen)}
        return lambda: view | {"picture": picture()}


def _buttons(screen: Screen) -> list[dict[str, str | None]]:
    def view(button: Button, control: Control | None) -> dict[str, str | None]:
        held = control.held.label if control and control.held else None
        return {"name": button.name, "label": control.label if control else None, "held": held}

    controls = screen.controls()
    return [view(button, controls.get(button)) for button in Button]


def _asks(screen: Screen) -> dict[str, Any] | None:
    """What can be typed now. `key` changes with the question, and a page then clears its field."""
    if isinstance(screen, NameEntry):
        return {"key": str(id(screen)), "kind": "text", "question": "A name?", "ideas": []}
    if not isinstance(screen, StoryScreen) or (prompt := screen.story.prompt) is None:
        return None
    asks = {"key": f"{screen.match.id} {screen.match.latest.position}", "question": prompt.question}
    match prompt:
        case Choice(options=options, also=also):
            listed = [{"word": o.word, "label": o.label} for o in options if o.listed]
            return asks | {"kind": "choice", "options": listed, "takes_sheets": _SHEET in also}
        case Text(suggestions=ideas):
            return asks | {"kind": "text", "ideas": ideas}
        case Number(allowed=allowed, usual=usual):
            return asks | {"kind": "number", "low": allowed[0], "high": allowed[-1], "usual": usual}
        case Roll(sides=sides):
            return asks | {"kind": "number", "low": 1, "high": sides, "usual": None}
        case Draw():
            return asks | {"kind": "card"}
    return None


def _press(console: Console, form: Form) -> None:
    name, held = form.exact("button"), form.switch("held")
    if name not in Button.__members__:
        raise RuleError(f"{quoted(name)} is not a button.")
    control = console.desk.screens[-1].controls().get(Button[name])
    if control is None or (held and control.held is None):
        raise RuleError(f"{'Holding ' * held}{name} does nothing just now.")
    console.press(Press(Button[name], held))


def _answer(console: Console, form: Form) -> None:
    screen, text = console.desk.screens[-1], form.text("text")
    if isinstance(screen, StoryScreen) and (prompt := screen.story.prompt):
        # An option is the station's own word, which may be a name with odd spacing.
        word = form.exact("text") if isinstance(prompt, Choice) else text
        screen.act(Action.of(prompt.verb, word))
    elif isinstance(screen, NameEntry):
        if not 0 < len(text) <= MAX_NAME:
            raise RuleError(f"A name has 1 to {MAX_NAME} characters.")
        for key in "\b" * MAX_NAME + text:
            screen.type(key)
        console.press(Press(Button.NEXT))
    else:
        raise RuleError("The station is not asking for anything to be typed.")


def _add_sheet(console: Console, form: Form) -> None:
    screen = console.desk.screens[-1]
    prompt = screen.story.prompt if isinstance(screen, StoryScreen) else None
    if not (
        isinstance(screen, StoryScreen) and isinstance(prompt, Choice) and _SHEET in prompt.also
    ):
        raise RuleError("A whole sheet can be added only while Card-draw supers is being set up.")
    kind, pf = "npc" if form.switch("is_npc") else "hero", form.number("pf")
    powers = [
        word
        for power in form.forms("powers")
        for word in (
            power.text("name"),
            "major" if power.switch("is_major") else "minor",
            power.number("cost"),
            power.text("side_effect"),
        )
    ]
    numbers = pf, form.number("pp"), form.number("agi"), form.number("health", pf)
    line = Action.of(_SHEET, form.text("name"), kind, *numbers, form.number("xp", 0), *powers)
    parse_line(str(line))  # a line too long to be read back must not be stored
    screen.act(line)
