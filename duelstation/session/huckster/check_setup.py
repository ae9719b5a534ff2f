"""Setting a skill check: who tries it, with which specialty, and how hard it is."""

from collections.abc import Hashable
from functools import partial, reduce

from duelstation.devices.buttons import Button
from duelstation.evening import Player
from duelstation.games.huckster import CHECK, LEVELS, Check, Level
from duelstation.poker import Hand
from duelstation.record import Action
from duelstation.session.background import BackgroundResult
from duelstation.session.core import Core
from duelstation.session.modes import Control, Controls, Mode, Pick, Row, within
from duelstation.session.player_lists import PlayerPick

_DIFFICULTIES = LEVELS[1:]


def whose_check(core: Core) -> Mode:
    """Asks who is trying, if there is a roster, and then sets the check."""
    set_up = partial(CheckSetup, core)

    def pick_specialty(player: Player) -> None:
        plain = Row("No specialty fits", menu.opener(set_up, player.name), note="Five cards.")
        rows = [
            Row(name, menu.opener(set_up, player.name, name), note="The best five of seven cards.")
            for name in player.specialties
        ]
        if rows:
            menu.stack.open(Pick(f"{player.name}'s specialties", [plain, *rows]))
        else:
            plain.action()

    if not core.evening.roster.players:
        return set_up()
    anyone = Row("Anyone", lambda: core.modes.open(set_up()), note="A check with no name on it.")
    menu: Mode = PlayerPick(core, "Whose check?", pick_specialty, [anyone])
    return menu


class CheckSetup(Mode):
    def __init__(self, core: Core, player: str | None = None, specialty: str | None = None) -> None:
        self.title = f"{player}'s skill check" if player else "Skill check"
        self.chance: float | None = None
        self._core = core
        self._rules = core.settings.house_rules
        self._player = player
        self._specialty = specialty
        self._has_specialty = bool(specialty)
        self._place = _DIFFICULTIES.index(Level(Hand.PAIR))
        self._odds = BackgroundResult(core.executor, lambda check: check.chance)

    def _opening(self) -> list[Action]:
        lines = self._rules.actions()
        words = [_DIFFICULTIES[self._place].word]
        if self._has_specialty:
            words.append("specialty")
        if self._player:
            named = [self._specialty] if self._has_specialty and self._specialty else []
            lines.append(Action.of("player", self._player, *named))
        return [*lines, Action.of("difficulty", *words)]

    def check(self) -> Check:
        return reduce(Check.apply, self._opening(), Check())

    def tick(self) -> Hashable:
        self.chance = self._odds.get(self.check())
        return self.chance

    def controls(self) -> Controls:
        return super().controls() | {
            Button.HIT: Control("specialty", partial(setattr, self, "_has_specialty", True)),
            Button.DODGE: Control("no specialty", partial(setattr, self, "_has_specialty", False)),
            Button.PLUS: Control("harder", partial(self._step, 1)),
            Button.MINUS: Control("easier", partial(self._step, -1)),
            Button.NEXT: Control("draw", self._go_on),
        }

    def _step(self, step: int) -> None:
        self._place = within(range(len(_DIFFICULTIES)), self._place + step)

    def _go_on(self) -> None:
        self.close()
        self._core.cameras.dismiss()  # a duel's hand may still be in view
        self._core.play(self._core.games.begin(CHECK.name, self._opening()))
