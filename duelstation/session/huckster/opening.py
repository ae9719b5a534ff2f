"""A fight's opening: the names, the paces counted off, and "Draw!"."""

from collections import deque
from typing import NamedTuple

from duelstation.games import spoken
from duelstation.games.events import Event, EventKind
from duelstation.games.huckster import FightPrompt
from duelstation.games.spoken import Patter, Speech

_PACE_SECONDS = 1.0
_BREATH_SECONDS = 0.6


class _Beat(NamedTuple):
    at: float
    event: Event


class Opening:
    """Events that fall due one after another. Nothing waits for them: `stop` drops the rest."""

    def __init__(self) -> None:
        self._beats: deque[_Beat] = deque()
        self._paces_counted = 0
        self._has_paced = False

    @property
    def paces_counted(self) -> int | None:
        """How many so far, or None when no opening is running."""
        return self._paces_counted if self._beats else None

    def begin(self, prompt: FightPrompt, now: float) -> None:
        names = Patter(tuple(spoken.phrases(prompt.say_sides())))
        if prompt.has_boss:
            first = Event(EventKind.BOSS_OPENED, speech=(names, "Take your places."))
        else:
            first = Event(EventKind.DUEL_OPENED, speech=(names, "Back to back."))
        self._beats = deque([_Beat(now, first)])
        last = Event(EventKind.TOLD, speech=("Turn, and cut your decks.",))
        self._count_off(prompt.paces or 0, first.speech, last, now)

    def call_draw(self, prompt: FightPrompt, after: Speech, now: float) -> None:
        """Calls "Draw!" after these words, and first the paces if they were skipped."""
        paces = prompt.paces or 0
        if self._has_paced:
            paces = 0
        self._paces_counted = 0
        self._count_off(paces, after, Event(EventKind.DRAW_CALLED, speech=("Draw!",)), now)

    def due(self, now: float) -> list[Event]:
        """The beat whose time has come. A late station skips to the newest, and so keeps time."""
        events: list[Event] = []
        while self._beats and self._beats[0].at <= now:
            events = [self._beats.popleft().event]
            if events[0].kind is EventKind.PACED:
                self._paces_counted += 1
                self._has_paced = True
        return events

    def stop(self) -> None:
        self._beats.clear()

    def _count_off(self, paces: int, after: Speech, last: Event, now: float) -> None:
        start = now + spoken.seconds(after) + _BREATH_SECONDS
        beats = [Event(EventKind.PACED, speech=spoken.number(n + 1)) for n in range(paces)]
        for place, event in enumerate([*beats, last]):
            self._beats.append(_Beat(start + place * _PACE_SECONDS, event))
