"""The way into the guided duel: its offer, a check of the sound, and the paces."""

from collections.abc import Collection
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.games.events import EventKind
from duelstation.games.huckster import FIGHT
from duelstation.games.spoken import Speech
from duelstation.session.core import Core, Match
from duelstation.session.huckster.draft import Draft
from duelstation.session.huckster.guide.checks import Checks
from duelstation.session.huckster.guide.fight import GuidedFight
from duelstation.session.huckster.guide.lessons import PACES
from duelstation.session.huckster.paces import Paces
from duelstation.session.modes import Control, Controls, Wait


def is_guide_on_offer(core: Core) -> bool:
    """Until it has been taken, or any game has been stored."""
    return core.settings["duel.offer_guide"] and not core.games.journal.contents.games


class Welcome(Wait):
    title = "Guided duel"
    words = (
        "Three minutes that teach you to referee, and check the camera, the sound and the "
        "buttons. Nothing is kept. Fetch a deck of cards if you have one.\n\n"
        "Can you hear the voice?\nPress HIT for yes, or DODGE for no."
    )
    is_by_ear = True

    def __init__(self, core: Core) -> None:
        self._core = core

    def controls(self) -> Controls:
        return super().controls() | {
            Button.HIT: Control("I hear it", partial(self._answer, True)),
            Button.DODGE: Control("I do not", partial(self._answer, False)),
            Button.NEXT: Control("skip", partial(self._answer, None)),
        }

    def spoken_title(self) -> Speech:
        return ()

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        return ("If you can hear me, press hit.",)

    def _answer(self, is_heard: bool | None) -> None:
        self.close()
        self.stack.open(_GuidedPaces(self._core, Checks(self._core, is_heard)))


class _GuidedPaces(Paces):
    is_by_ear = True

    def __init__(self, core: Core, checks: Checks) -> None:
        super().__init__(core, Draft.practice())
        self._checks = checks
        self._has_taught = False

    def coaching(self) -> str:
        return PACES.words

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        lesson = () if self._has_taught else PACES.speech
        self._has_taught = True
        return *lesson, *super().spoken(just_said)

    def begin(self) -> None:
        core = self.core
        match = Match.begin(FIGHT.name, self.draft.opening(core, self.paces), None, core.clock)
        fight = GuidedFight(core, match, self._checks)
        self.close()
        self.stack.open(fight)
        fight.pace()
