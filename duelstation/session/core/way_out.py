"""Stopping the station, which loses whatever its card has not saved."""

import logging
from collections.abc import Collection, Hashable

from duelstation.devices.buttons import Button
from duelstation.errors import counted
from duelstation.games.events import EventKind
from duelstation.games.spoken import FreeText, Speech
from duelstation.session.core.back_up import BackingUp
from duelstation.session.core.match import Match
from duelstation.session.core.stored_games import StoredGames
from duelstation.session.modes import Callback, Confirm, Control, Controls, ModeStack
from duelstation.settings import Settings

STOP_QUESTION = "Stop the station?"
_log = logging.getLogger(__name__)


class WayOut:
    """Every way out goes through here, so that each names the loss and offers the stick."""

    def __init__(
        self, modes: ModeStack, games: StoredGames, settings: Settings, backing_up: BackingUp
    ) -> None:
        self._modes = modes
        self._games = games
        self._journal = games.journal
        self._settings = settings
        self.backing_up = backing_up
        self._played: set[Match] = set()

    def note_played(self, match: Match) -> None:
        """Keeps each game that is unsaved or may yet be, so that a loss can count them."""
        self._played = {match, *self._unsaved_games(), *self._games.waiting}

    @property
    def loss(self) -> str:
        """What a stop would cost now, in words; nothing if all is saved."""
        sentences = []
        if self.backing_up.is_needed:
            sentences.append(f"{self._unsaved_changes()} are NOT SAVED, and will be lost.")
        elif self.backing_up.is_unsaved and self.backing_up.rescue:
            where = f"only on the stick: restore {self.backing_up.rescue.name} to have them back"
            sentences.append(f"The latest changes are {where}.")
        if self._settings.failure:
            sentences.append("Changed settings will be lost.")
        return " ".join(sentences)

    def ask(self, title: str, question: str, action: Callback) -> None:
        self._modes.open(_Leaving(self, title, question, action))

    def quit(self, stop: Callback) -> None:
        """Stops with no question, unless something would be lost."""
        if not self.loss:
            stop()
        elif not any(isinstance(mode, _Quitting) for mode in self._modes):
            self._modes.open(_Quitting(self, "Quit", STOP_QUESTION, stop))

    def log_loss(self) -> None:
        """For a stop that could not ask. Call it after the journal's last try."""
        if loss := self.loss:
            cause = self._journal.failure or self._settings.failure or "the disk is slow"
            _log.warning("The station is stopping UNSAVED: %s. %s", cause, loss)

    def _unsaved_changes(self) -> str:
        if rescue := self.backing_up.rescue:
            return f"The changes since {rescue.name}"
        if games := self._unsaved_games():
            return f"The latest changes, with play in {counted(len(games), 'game')},"
        return "The latest changes"

    def _unsaved_games(self) -> list[Match]:
        kept = (match for match in self._played if not match.is_practice)
        return [match for match in kept if not self._journal.is_saved(match.latest.ticket)]


class _Leaving(Confirm):
    """The question before a stop. Its words follow the card and the stick while it is open."""

    lapse_seconds = 30.0  # to find a stick

    def __init__(self, way_out: WayOut, title: str, question: str, action: Callback) -> None:
        super().__init__(title, question, action)
        self._way_out = way_out
        self._backing_up = way_out.backing_up
        self._plain_question = question

    def on_open(self) -> None:
        self._reword()

    def tick(self) -> Hashable:
        self._reword()
        return self.question

    def controls(self) -> Controls:
        controls = super().controls()
        if self._backing_up.is_needed:
            controls[Button.HIT] = controls[Button.HIT]._replace(label="yes, lose them")
            controls[Button.NEXT] = Control("back up", self._backing_up.begin)
        return controls

    def spoken_title(self) -> Speech:
        return ()

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        return FreeText(" ".join(self.question.split()), "Are you sure?"), "Press hit for yes."

    def open_menu(self) -> None:
        self.close()  # and no more, since it may be over a screen that must not be left

    def _reword(self) -> None:
        offer = "NEXT backs up to a USB stick first." if self._backing_up.is_needed else ""
        self.question = "\n".join(filter(None, [self._plain_question, self._way_out.loss, offer]))


class _Quitting(_Leaving):
    """It is asked only because of a loss, so a card that catches up answers it."""

    def tick(self) -> Hashable:
        if not self._way_out.loss:
            self._yes()
        return super().tick()
