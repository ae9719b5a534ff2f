"""Setting a skill check: who tries it, with which specialty, and how hard it is."""

from collections.abc import Collection, Hashable
from dataclasses import replace
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.evening import Player
from duelstation.evening.adventure import PreparedCheck
from duelstation.games.events import EventKind
from duelstation.games.huckster import CHECK, LEVELS, Check, CheckPrompt, Level
from duelstation.games.spoken import Speech
from duelstation.poker import Hand
from duelstation.session.background import BackgroundResult
from duelstation.session.core import Core
from duelstation.session.modes import Control, Controls, Mode, Pick, Row, within
from duelstation.session.player_lists import PlayerPick


def new_check(core: Core, prepared: PreparedCheck | None = None) -> Check:
    """A check under the house rules, as yet with nobody to try it."""
    rules = core.settings.house_rules
    if prepared:
        return prepared.check(core.evening.adventure.title, rules)
    return Check(rules, Level(Hand.PAIR))


def put_to(check: Check, player: str | None, specialty: str | None) -> Check:
    return replace(check, player=player, specialty=bool(specialty), specialty_name=specialty)


def whose_check(core: Core, prepared: PreparedCheck | None = None) -> Mode:
    """Asks who is trying, if there is a roster, and then sets the check."""

    def set_up(player: str | None = None, specialty: str | None = None) -> CheckSetup:
        return CheckSetup(core, put_to(new_check(core, prepared), player, specialty))

    def pick_specialty(player: Player) -> None:
        plain = Row("No specialty fits", menu.opener(set_up, player.name), note="Five cards.")
        rows = [
            Row(name, menu.opener(set_up, player.name, name), note="The best five of seven cards.")
            for name in player.specialties
        ]
        if prepared and (fitting := prepared.specialty_of(player)):
            menu.stack.open(set_up(player.name, fitting))
        elif rows:
            menu.stack.open(Pick(f"{player.name}'s specialties", [plain, *rows]))
        else:
            plain.action()

    if not core.evening.roster.players:
        return set_up()
    anyone = Row("Anyone", lambda: core.modes.open(set_up()), note="A check with no name on it.")
    menu: Mode = PlayerPick(core, "Whose check?", pick_specialty, [anyone])
    return menu


class CheckSetup(Mode):
    def __init__(self, core: Core, check: Check) -> None:
        self.title = f"{check.player}'s skill check" if check.player else "Skill check"
        self.check = check
        self.chance: float | None = None
        self._core = core
        self._odds = BackgroundResult(core.executor, lambda check: check.chance)

    def tick(self) -> Hashable:
        self.chance = self._odds.get(self.check)
        return self.chance

    def controls(self) -> Controls:
        return super().controls() | {
            Button.HIT: Control("specialty", partial(self._set_specialty, True)),
            Button.DODGE: Control("no specialty", partial(self._set_specialty, False)),
            Button.PLUS: Control("harder", partial(self._step, 1)),
            Button.MINUS: Control("easier", partial(self._step, -1)),
            Button.NEXT: Control("draw", self._go_on),
        }

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        specialty = ("With a specialty.",) * self.check.specialty
        return *CheckPrompt(self.check).say_terms(), *specialty, "Press next to begin."

    def _step(self, step: int) -> None:
        place = within(range(1, len(LEVELS)), LEVELS.index(self.check.difficulty) + step)
        self.check = replace(self.check, difficulty=LEVELS[place])

    def _set_specialty(self, fits: bool) -> None:
        self.check = replace(self.check, specialty=fits)

    def _go_on(self) -> None:
        self.close()
        self._core.cameras.dismiss()  # a duel's hand may still be in view
        self._core.begin(CHECK.name, self.check.opening())
