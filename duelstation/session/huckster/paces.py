"""The last step before a fight: it is announced, and waits for the referee to start the paces."""

from collections.abc import Collection, Hashable
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.evening import Challenge, Player
from duelstation.games.events import Event, EventKind
from duelstation.games.huckster import FIGHT, FightPrompt, side_in_short
from duelstation.games.huckster.limits import PACES
from duelstation.games.spoken import Speech, number_words
from duelstation.session.core import Core
from duelstation.session.huckster.draft import Draft
from duelstation.session.huckster.entrants import DuellistsMenu
from duelstation.session.huckster.fight_mode import FightMode
from duelstation.session.huckster.opening import opening_kind, say_stance
from duelstation.session.modes import Control, Controls, Mode, within
from duelstation.session.view import Slide


class Paces(Mode):
    def __init__(self, core: Core, draft: Draft) -> None:
        self.core = core
        self.draft = draft
        self.paces = core.settings["duel.paces"]
        self.suggestion: tuple[int, Player] | None = None
        self.round = draft.challenge.stage if draft.challenge else ""
        self._follow_draft()

    def on_open(self) -> None:
        self.stack.announce(Event(opening_kind(self._prompt, self.round)))

    @classmethod
    def for_duel(cls, core: Core, challenge: Challenge | None = None) -> "Paces":
        """For a challenge in the queue, or else the last duel's."""
        return cls(core, Draft.answering(core, challenge) if challenge else Draft.duel(core))

    def tick(self) -> Hashable:
        """Follows the fighters, who can change while this screen is open."""
        self._follow_draft()
        paces, player = self.draft.usual_paces(self.core)
        suggestion = (paces, player) if player else None
        if suggestion != self.suggestion:
            self.suggestion = suggestion
            self.paces = paces
        return suggestion, self.view

    def controls(self) -> Controls:
        controls = super().controls() | {
            Button.PLUS: Control("more paces", partial(self._step, 1)),
            Button.MINUS: Control("fewer paces", partial(self._step, -1)),
            Button.NEXT: Control("begin" if self._prompt.entrance else "pace", self.begin),
        }
        if not self.draft.foe and not self.draft.is_practice:
            fighters = self.opener(DuellistsMenu, self.core, self.draft)
            controls[Button.HIT] = Control("fighters", fighters)
        return controls

    def spoken_title(self) -> Speech:
        name = self.round.lower()
        title = (f"The {name}!",) if name.endswith("final") else ()
        return *title, *self._prompt.say_sides(), say_stance(self._prompt)

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        return f"{number_words(self.paces).capitalize()} paces.", "Press next to begin."

    def _follow_draft(self) -> None:
        fight = self.draft.preview(self.core)
        self._prompt = FightPrompt(fight)
        self.view = FIGHT.view(fight, None)
        names = tuple(side_in_short([one.name for one in side]) for side in self.view.sides)
        self.slide = Slide("next_up", self.round or "Next up", names, round=self.round)

    def _step(self, step: int) -> None:
        self.paces = within(PACES, self.paces + step)

    def begin(self) -> None:
        self.draft.begin(self.core, self.paces)
        fight = self.stack.top
        if isinstance(fight, FightMode) and not self._prompt.entrance:  # which is told first
            fight.pace()
        if not self.suggestion and self.paces != self.core.settings["duel.paces"]:
            self.core.settings["duel.paces"] = self.paces
