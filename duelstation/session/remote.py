"""A phone's proposals: presses and typed answers, each for one moment only."""

import secrets

from duelstation.devices.buttons import Button, Press
from duelstation.errors import RuleError
from duelstation.evening import tidy
from duelstation.games.story import Choice
from duelstation.session.modes import Mode, NameEntry
from duelstation.session.play.game_mode import GameMode
from duelstation.session.session import Session
from duelstation.session.story.story_mode import StoryMode

Labels = list[tuple[Button, str | None, str | None]]


class Remote:
    """The spare remote. A moment lasts while a press would mean the same, and is answered once."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._run = secrets.token_hex(6)  # no moment outlives a restart
        self._count = 0
        self._state: object = None

    @property
    def mode(self) -> Mode:
        return self._session.modes.top

    def labels(self) -> Labels:
        """Each button, with what pressing it and holding it do now."""
        controls = self.mode.controls()
        labels = Labels()
        for button in Button:
            control = controls.get(button)
            held = control.held.label if control and control.held else None
            labels.append((button, control.label if control else None, held))
        return labels

    def moment(self) -> str:
        session = self._session
        top = self.mode
        match = session.game.match if session.game else None
        # Changes to the evening move a menu's rows, but mean nothing to a game.
        revision = None if isinstance(top, GameMode) else session.evening_view().changes
        state = session.inputs, revision, top, match and (match.latest, match.shown), self.labels()
        if state != self._state:
            self._state = state
            self._count += 1
        return f"{self._run}-{self._count}"

    def claim(self, moment: str) -> bool:
        """Uses the moment up, unless it has passed."""
        if moment != self.moment():
            return False
        self._count += 1
        return True

    def press(self, press: Press) -> None:
        control = self.mode.controls().get(press.button)
        if control is None or (press.held and control.held is None):
            what = f"Holding {press.button.name}" if press.held else press.button.name
            raise RuleError(f"{what} does nothing just now.")
        self._session.press(press)

    def answer(self, typed: str) -> None:
        top = self.mode
        text = tidy(typed)
        if isinstance(top, StoryMode) and top.prompt.question:
            # An option is the station's own word, which may be a name with odd spacing.
            top.answer(typed if isinstance(top.prompt.question, Choice) else text)
        elif not isinstance(top, NameEntry):
            raise RuleError("The station is not asking for anything to be typed.")
        elif 0 < len(text) <= top.longest:
            top.name = ""
            top.type(text)
            self._session.press(Press(Button.NEXT))
        else:
            raise RuleError(f"This takes 1 to {top.longest:,} characters.")

    @property
    def story(self) -> StoryMode | None:
        """The story in play, even under a menu, if its chronicle can be written in."""
        game = self._session.game
        return game if isinstance(game, StoryMode) and game.prompt.takes_notes else None

    def write(self, words: str, about: str) -> None:
        if self.story is None:
            raise RuleError("No story is in play that can take a line.")
        self.story.write(words, about)
