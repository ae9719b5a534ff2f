"""Reveals a showdown's draw, a pair at a time."""

from collections.abc import Hashable

from duelstation.devices.buttons import Button
from duelstation.evening import Bracket
from duelstation.games.events import Event, EventKind
from duelstation.games.spoken import FreeText, Patter, Speech, seconds
from duelstation.session.modes import Control, Controls, Mode
from duelstation.session.view import Slide

PAIRS_SHOWN = 4
_BREATH_SECONDS = 1.0
_LAST_LOOK_SECONDS = 5.0


class DrawReveal(Mode):
    """It never keeps the referee waiting: a button does what it would in the menu below."""

    title = "The draw"
    is_quiet = True
    slide: Slide

    def __init__(self, bracket: Bracket) -> None:
        waiting = [bout for _, bout in bracket.bouts() if not bout.is_settled]
        waiting.sort(key=lambda bout: not bout.is_due)
        # Whoever has a bye and no opponent yet is paired with nobody.
        self._pairs = [(*filter(None, bout.sides), "")[:2] for bout in waiting]
        self._shown = 0
        self.slide = Slide("draw", self.title)

    def on_open(self) -> None:
        self._below = self.stack.top
        self._say(EventKind.SEMI_FINAL_OPENED, ("The draw!",))

    def controls(self) -> Controls:
        passed = {button: self.passed_on(one) for button, one in self._below.controls().items()}
        return passed | {Button.BACK: Control("skip", self.close)}

    def tick(self) -> Hashable:
        self._below.tick()
        if self.stack.clock() >= self._next_at:
            self._reveal()
        return self.slide

    def _reveal(self) -> None:
        if self._shown == len(self._pairs):
            self.close()
            return
        left, right = self._pairs[self._shown]
        first = self._shown - self._shown % PAIRS_SHOWN
        self._shown += 1
        rows = tuple((left, right) for left, right in self._pairs[first : self._shown])
        footnote = f"{self._shown} of {len(self._pairs)}"
        self.slide = self.slide._replace(rows=rows, footnote=footnote)
        rest = ("against", FreeText(right, player=right)) if right else ("is through.",)
        self._say(EventKind.PAIR_DRAWN, (Patter((FreeText(left, player=left), *rest)),))
        if self._shown == len(self._pairs):
            self._next_at += _LAST_LOOK_SECONDS

    def _say(self, kind: EventKind, speech: Speech) -> None:
        self.stack.announce(Event(kind, speech=speech))
        self._next_at: float = self.stack.clock() + seconds(speech) + _BREATH_SECONDS
