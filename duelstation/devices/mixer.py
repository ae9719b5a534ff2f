"""Keeps pygame's mixer open on the best sound card that works, as speakers come and go."""

import logging
import os
from collections.abc import Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress

import pygame

from duelstation.devices import sound_card
from duelstation.devices.speaker_order import Cards, SpeakerOrder
from duelstation.devices.waves import RATE
from duelstation.system import outputs, sdl
from duelstation.system.polled import Polled

_log = logging.getLogger(__name__)
_LOST = "No sound: the speaker has stopped, or has been changed"
_FAILURES = pygame.error, NotImplementedError, OSError


class Mixer:
    """The mixer may be used, and the `players` given work, only while `problem` is None.

    pygame crashes if a thread is playing as the mixer quits. So `problem` changes only on the
    thread that calls these methods, and reopening waits for the players to finish their work.
    """

    def __init__(self, players: Sequence[Executor]) -> None:
        self._players = players
        self._opener = ThreadPoolExecutor(1, "mixer")
        own_choice = os.environ.get("ALSA_CARD")
        self._listed: Polled[Cards] = Polled(
            lambda: [own_choice] if own_choice else [*outputs.sound_cards(), None], "sound cards"
        )
        self._order = SpeakerOrder(self._listed.latest)
        self._card: str | None = None  # the one that was opened last
        self._retries = sdl.Retries()
        self._seeking = sdl.Retries()  # for a better card than the one that is open
        self._reopening: Future[str | None] | None = None
        self._finds_better: Future[bool] | None = None
        self._is_open = self._is_lost = False
        self.problem = self._open_any(self._order.cards, probe_first=False)
        if not self.problem:
            self._opener.submit(sound_card.turn_up, self._card)

    def note_loss(self) -> None:
        self._is_lost = True
        self.problem = self.problem or _LOST

    def keep_open(self, now: float) -> None:
        if self._reopening:
            if not self._reopening.done():
                return
            reopening, self._reopening = self._reopening, None
            self._note_outcome(reopening.result(), now)
        self._follow_cards()
        if not self.problem:
            self._seek_better(now)
        elif self._retries.is_due(now):
            self._is_lost = False
            self._finds_better = None
            self._retries.note_attempt(now)
            cards = self._order.after_loss_of(self._card, now)
            self._reopening = self._opener.submit(self._reopen, cards)

    def close(self) -> None:
        self._listed.close()
        self._opener.shutdown()
        for player in self._players:
            player.shutdown(cancel_futures=True)
        self._quit()

    def _follow_cards(self) -> None:
        if (cards := self._listed.latest) != self._order.cards:
            self._order = SpeakerOrder(cards)
            self._finds_better = None
            self._retries.reset()
            self._seeking.reset()
            if self._card not in cards:
                self.note_loss()

    def _seek_better(self, now: float) -> None:
        """Tries the better cards while this one plays on, and moves only in a silence."""
        if self._retries.is_due(now):
            self._retries.reset()
        if self._finds_better is None:
            if self._seeking.is_due(now) and (better := self._order.better_than(self._card, now)):
                self._seeking.note_attempt(now)
                self._finds_better = self._opener.submit(any, map(_opens, better))
        elif self._finds_better.done() and not pygame.mixer.get_busy():
            if self._finds_better.result():
                self._order.note_move(now)
                self.note_loss()
            self._finds_better = None

    def _note_outcome(self, problem: str | None, now: float) -> None:
        if problem:
            if problem != self.problem:
                _log.warning("%s", problem)
            self.problem = problem
            return
        self._order.note_opening(now)
        if not self._is_lost:  # a device may fail as soon as it is open
            _log.warning("Sound is open again, on %s.", self._card or "the default card")
            self.problem = None

    def _reopen(self, cards: Cards) -> str | None:
        for player in self._players:
            player.submit(lambda: None).result()
        self._quit()
        if problem := self._open_any(cards, probe_first=True):
            return problem
        sound_card.turn_up(self._card)
        return None

    def _open_any(self, cards: Cards, probe_first: bool) -> str | None:
        """Opens the first that will. If none does, it says why the first did not."""
        problems = []
        for card in cards:
            try:
                with sound_card.chosen(card):
                    if probe_first:
                        sound_card.probe()
                    pygame.mixer.init(RATE, -16, 1, sound_card.BUFFER_SAMPLES, allowedchanges=0)
            except _FAILURES as error:
                problems.append(f"No sound: {error}")
            else:
                self._card = card
                self._is_open = True
                return None
        return problems[0]

    def _quit(self) -> None:
        if self._is_open:
            self._is_open = False
            with sdl.STARTING_OR_STOPPING:
                # pygame frees a sound twice, and crashes, if it ends while the mixer is quitting.
                pygame.mixer.stop()
                pygame.mixer.quit()


def _opens(card: str | None) -> bool:
    with suppress(*_FAILURES), sound_card.chosen(card):
        sound_card.probe()
        return True
    return False
