"""A fight's opening: the wait back to back, the paces counted off, and "Draw!"."""

from collections import deque
from typing import NamedTuple

from duelstation.games import spoken
from duelstation.games.events import Event, EventKind
from duelstation.games.huckster import FightPrompt
from duelstation.games.spoken import Speech

_PACE_SECONDS = 1.0
_BREATH_SECONDS = 0.6


class _Beat(NamedTuple):
    at: float
    event: Event


def say_stance(prompt: FightPrompt) -> str:
    return "Take your places." if prompt.has_boss else "Back to back."


def opening_kind(prompt: FightPrompt, round_name: str = "") -> EventKind:
    rounds = {"Final": EventKind.FINAL_OPENED, "Semi-final": EventKind.SEMI_FINAL_OPENED}
    usual = EventKind.BOSS_OPENED if prompt.has_boss else EventKind.DUEL_OPENED
    return rounds.get(round_name, usual)


class Opening:
    """Events that fall due one after another. Nothing waits for them: `stop` drops the rest."""

    def __init__(self) -> None:
        self._beats: deque[_Beat] = deque()
        self.is_waiting = False  # for the referee to start the count
        self.paces_counted: int | None = None  # None unless it is waiting or counting

    def wait(self, prompt: FightPrompt, now: float) -> None:
        who = prompt.entrance or prompt.say_sides()
        speech = *who, say_stance(prompt)
        self._beats = deque([_Beat(now, Event(opening_kind(prompt), speech=speech))])
        self.is_waiting = True
        self.paces_counted = 0

    def pace(self, prompt: FightPrompt, now: float) -> None:
        paces = range(1, (prompt.paces or 0) + 1)
        events = [Event(EventKind.PACED, speech=spoken.number(pace)) for pace in paces]
        events.append(Event(EventKind.TOLD, speech=("Turn, and cut.",)))
        self._beats = deque(_Beat(now + n * _PACE_SECONDS, one) for n, one in enumerate(events))
        self.is_waiting = False
        self.paces_counted = 0

    def call_draw(self, prompt: FightPrompt, after: Speech, now: float) -> None:
        """Calls "Draw!" once these words have been said."""
        draw = Event(EventKind.DRAW_CALLED, speech=("Draw!", *prompt.say_draw()))
        self._beats = deque([_Beat(now + spoken.seconds(after) + _BREATH_SECONDS, draw)])

    @property
    def is_running(self) -> bool:
        return self.is_waiting or bool(self._beats)

    def due(self, now: float) -> list[Event]:
        """The beat whose time has come. A late station skips to the newest, and so keeps time."""
        events: list[Event] = []
        while self._beats and self._beats[0].at <= now:
            events = [self._beats.popleft().event]
            if events[0].kind is EventKind.PACED:
                self.paces_counted = (self.paces_counted or 0) + 1
        if not self.is_running:
            self.paces_counted = None
        return events

    def stop(self) -> None:
        self._beats.clear()
        self.is_waiting = False
        self.paces_counted = None
