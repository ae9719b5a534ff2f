"""Gathers one moment's events, adds what must be done next, and hands them to the listeners."""

from collections.abc import Callable, Sequence
from typing import Any

from duelstation.games.events import Event, EventKind
from duelstation.games.spoken import FreeText, Patter, Speech, phrases
from duelstation.session.attract import Attract
from duelstation.session.modes import Menu, Mode, ModeStack
from duelstation.session.play.game_mode import GameMode
from duelstation.session.view import Cue

# These are only heard, and leave an animation running.
_HEARD = {EventKind.REFUSED, EventKind.ASKED, EventKind.TOLD, EventKind.HINTED, EventKind.SAMPLED}
_CHIMES = {EventKind.FOUND, EventKind.COMPLETED, EventKind.SAMPLED}  # which call for no words


class Announcer:
    """Each listener gets a moment's events together, so that one does not cut another short."""

    def __init__(self, modes: ModeStack, spoken_name: Callable[[str], str | None]) -> None:
        self.listeners: list[Callable[[Sequence[Event]], object]] = []
        self._modes = modes
        self._spoken_name = spoken_name
        self._top: Mode | None = None
        self._cast: Speech = ()  # which has the names of those in the game
        self._cues = 0
        self._was_pressed = self._has_stepped = self._was_unseen = False

    def note_press(self) -> None:
        """Announces a press at once. Its answer follows, when what it did has been saved."""
        self._was_pressed = True
        self._send([Event(EventKind.PRESSED)])

    def announce(self, game: GameMode[Any] | None) -> None:
        modes = self._modes
        self._cast = game.prompt.lines_to_say if game else ()
        if game:
            for step in game.match.catch_up():
                modes.announce(*game.events_of(step))
                self._has_stepped = True
            if not game.match.is_settled:
                return
        events = modes.events
        modes.events = []
        kinds = frozenset(event.kind for event in events)
        is_new_top = modes.top is not self._top
        if game and (self._has_stepped or kinds - _HEARD):
            self._cues += 1
            game.cue = Cue(self._cues, kinds, modes.clock())
        news = [event for event in events if event.speech or event.kind not in _CHIMES]
        is_due = news or is_new_top or self._was_pressed or self._has_stepped
        speech: Speech = ()
        if modes.top.is_by_ear or (game and game.is_by_ear):
            title = modes.top.spoken_title() if is_new_top and not news else ()
            speech = (*title, *modes.top.spoken(kinds)) if is_due else ()
        elif modes.is_unseen and not self._was_unseen:
            speech = "No screen.", *self._read_out(events, with_title=True)
        elif modes.is_unseen and is_due:
            speech = self._read_out(events, with_title=is_new_top)
        elif (is_new_top or self._was_pressed) and not (modes.top.is_quiet or kinds & _CHIMES):
            words = phrases(self._read_out(events, with_title=is_new_top))
            speech = (Patter(tuple(words)),) if words else ()
        if speech:
            events.append(Event(EventKind.TOLD, speech=speech))
        events.sort(key=lambda event: event.kind is EventKind.NARRATED)
        self._was_unseen = modes.is_unseen
        self._top = modes.top
        self._was_pressed = False
        self._has_stepped = False
        if events:
            self._send(events)

    def as_spoken(self, speech: Speech) -> Speech:
        """With the roster's spoken names, and without empty phrases."""
        return tuple(
            Patter(tuple(map(self._renamed, part.speech)))
            if isinstance(part, Patter)
            else self._renamed(part)
            for part in speech
            if part
        )

    def _renamed(self, part: str | FreeText) -> str | FreeText:
        """No spoken name is used where another in the game is called the same."""
        if not (isinstance(part, FreeText) and part.player):
            return part
        name = self._spoken_name(part.player)
        cast = (one for one in self._cast if isinstance(one, FreeText) and one.player)
        others = (
            self._spoken_name(one.player) or one.text for one in cast if one.player != part.player
        )
        is_free = name and name.casefold() not in map(str.casefold, others)
        return part._replace(text=name) if name and is_free else part

    def _read_out(self, events: Sequence[Event], with_title: bool) -> Speech:
        """What the screen would show: any notice, the title, and the row or number in hand."""
        top = self._modes.top
        notices = tuple(event.notice for event in events if not event.speech)
        if isinstance(top, Attract | GameMode):
            return notices
        title = top.spoken_title() if with_title else ()
        standing = top.spoken({event.kind for event in events})
        if isinstance(top, Menu) and not top.list.current.speech:
            standing = *standing, top.list.current.value
        if self._modes.is_unseen and not standing:
            standing = ("This needs a screen. Press back.",)
        return tuple(filter(None, (*notices, *title, *standing)))

    def _send(self, events: Sequence[Event]) -> None:
        events = [event._replace(speech=self.as_spoken(event.speech)) for event in events]
        for listener in self.listeners:
            listener(events)
