"""One game on a phone."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from duelstation.cards import Card
from duelstation.errors import RuleError
from duelstation.session.announcer import Announcer
from duelstation.session.away.photographs import PhotographRequest
from duelstation.session.away.taps import Tap, taps_of
from duelstation.session.core import Core, Match
from duelstation.session.game_modes import mode_for
from duelstation.session.modes import Mode
from duelstation.session.view import PublicView

_OVER_SECONDS = 600  # after which a game that nobody has finished goes to the history


class MovedOn(RuleError):
    def __init__(self) -> None:
        super().__init__("That game had moved on, so nothing was done. Look again.")


class AwayView(NamedTuple):
    """What a phone shows of a game. A tap or a photograph answers its `moment`, and only once."""

    id: str
    moment: str
    view: PublicView
    notice: str
    taps: tuple[Tap, ...]
    takes_photograph: bool


class AwayGame:
    """It has a `core` to itself, with no camera and no voice."""

    def __init__(self, core: Core, match: Match) -> None:
        self.match = match
        self._core = core
        self._mode = mode_for(core, match)
        core.modes.open(Mode())  # home, which a game goes back to
        core.modes.open(self._mode)
        self._announcer = Announcer(core.modes, core.spoken_name)
        self._touched_at = core.clock()
        self._moment = ""
        self._meaning: object = None  # all that decides what a tap would do
        self._looks: object = None
        match.skip_ahead()
        self._mode.on_press()  # which ends the opening, since a phone counts no paces
        self.update()

    def update(self) -> None:
        """Lets the mode's timers run, and brings the `view` up to what has been saved."""
        mode = self._mode
        mode.tick()
        self._announcer.announce(mode)
        if not self.match.is_settled:
            self._moment = ""
            return
        show = mode.show()
        meaning = self.match.latest, show.question
        if meaning != self._meaning or not self._moment:
            self._meaning = meaning
            self._moment = secrets.token_hex(6)
        notice = self._core.modes.notice or mode.game_warning()
        looks = self._moment, show, notice
        if looks != self._looks:
            self._looks = looks
            public = PublicView(self.match.shown.view, show)
            taps = tuple(taps_of(mode))
            can_read = any(tap.kind == "hand" for tap in taps) and bool(mode.camera_pack.for_reader)
            self.view = AwayView(self.match.id, self._moment, public, notice, taps, can_read)
        if mode.prompt.is_over and self._core.clock() - self._touched_at > _OVER_SECONDS:
            mode.finish()

    def tap(self, moment: str, place: int, number: int) -> None:
        """Does the tap that has this place in the view."""
        self._claim(moment)
        if place >= len(self.view.taps):
            raise RuleError("The game has no such button.")
        tap = self.view.taps[place]
        tap.action(*([number] if tap.kind == "count" else []))

    def photograph_request(self, moment: str) -> PhotographRequest:
        self._check(moment)
        prompt = self._mode.prompt
        pack = self._mode.camera_pack.for_reader
        if not self.view.takes_photograph or pack is None:
            raise RuleError("No cards can be read just now; tap the hand instead.")
        return PhotographRequest(prompt.cards, pack, is_secret=bool(prompt.stand_in_count))

    def take(self, moment: str, cards: Sequence[Card]) -> None:
        self._claim(moment)
        self._mode.take(cards)

    def _check(self, moment: str) -> None:
        if not moment or moment != self._moment:
            raise MovedOn

    def _claim(self, moment: str) -> None:
        self._check(moment)
        self._moment = ""
        self._touched_at = self._core.clock()
        self._mode.on_press()
