"""The last step before a fight: how many paces."""

from collections.abc import Collection, Hashable
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.evening import Challenge, Player
from duelstation.games.events import EventKind
from duelstation.games.huckster import FIGHT
from duelstation.games.huckster.limits import PACES
from duelstation.games.spoken import Speech, number_words
from duelstation.session.core import Core
from duelstation.session.huckster.draft import Draft
from duelstation.session.huckster.entrants import DuellistsMenu
from duelstation.session.modes import Control, Controls, Mode, within


class Paces(Mode):
    def __init__(self, core: Core, draft: Draft) -> None:
        self._core = core
        self.draft = draft
        self.paces = core.settings["duel.paces"]
        self.suggestion: tuple[int, Player] | None = None

    @classmethod
    def for_duel(cls, core: Core, challenge: Challenge | None = None) -> "Paces":
        """For a challenge in the queue, or else the last duel's."""
        return cls(core, Draft.answering(core, challenge) if challenge else Draft.duel(core))

    @property
    def summary(self) -> str:
        return FIGHT.view(self.draft.preview(self._core), None).summary

    def tick(self) -> Hashable:
        """Follows the fighters, who can change while this screen is open."""
        paces, player = self.draft.usual_paces(self._core)
        suggestion = (paces, player) if player else None
        if suggestion != self.suggestion:
            self.suggestion = suggestion
            self.paces = paces
        return suggestion

    def controls(self) -> Controls:
        controls = super().controls() | {
            Button.PLUS: Control("more paces", partial(self._step, 1)),
            Button.MINUS: Control("fewer paces", partial(self._step, -1)),
            Button.NEXT: Control("begin", self._begin),
        }
        if not self.draft.foe and not self.draft.is_practice:
            fighters = self.opener(DuellistsMenu, self._core, self.draft)
            controls[Button.HIT] = Control("fighters", fighters)
        return controls

    def spoken_title(self) -> Speech:
        return (self.summary,)

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        return f"{number_words(self.paces).capitalize()} paces.", "Press next to begin."

    def _step(self, step: int) -> None:
        self.paces = within(PACES, self.paces + step)

    def _begin(self) -> None:
        self.draft.begin(self._core, self.paces)
        if not self.suggestion and self.paces != self._core.settings["duel.paces"]:
            self._core.settings["duel.paces"] = self.paces
