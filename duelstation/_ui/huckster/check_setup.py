"""Setting a skill check: who tries it, with which specialty, and how hard it is."""

from collections.abc import Hashable
from functools import partial, reduce

from duelstation._look import theme
from duelstation._ui.canvas import Canvas
from duelstation._ui.evening.players import PlayerPick
from duelstation._ui.huckster.check import CheckScreen
from duelstation._ui.huckster.narration import terms
from duelstation._ui.screen import Control, Controls, Desk, Later, Screen
from duelstation._ui.widgets import Pick, Row
from duelstation.devices.buttons import Button
from duelstation.evening import Player
from duelstation.games.huckster import LEVELS, Check, Level
from duelstation.poker import Hand
from duelstation.record import Action

_DIFFICULTIES = LEVELS[1:]


def _percent(chance: float) -> str:
    """With as many places as keep a near-certainty from reading as 100%, or a long shot as 0%."""
    places = next(
        (n for n in range(1, 5) if round(min(chance, 1 - chance) * 10 ** (n + 1), 2) >= 0.05), 4
    )
    return f"{chance:.{places}%}" if 0 < chance < 1 else f"{chance:.0%}"


def _chance(check: Check) -> float:
    return check.chance


def begin_check(desk: Desk) -> Screen:
    """With a roster, it first asks who is trying."""
    if not desk.library.evening.roster.players:
        return CheckSetup(desk)
    anyone = Row("Anyone", lambda: desk.open(CheckSetup(desk)), note="A check with no name on it.")
    return PlayerPick(desk, "Whose check?", partial(_pick_specialty, desk), [anyone])


def _pick_specialty(desk: Desk, player: Player) -> None:
    def row(label: str, specialty: str | None, note: str) -> Row:
        return Row(label, lambda: desk.open(CheckSetup(desk, player.name, specialty)), note=note)

    rows = [row("No specialty fits", None, "Five cards.")]
    rows += [row(name, name, "The best five of seven cards.") for name in player.specialties]
    title = f"{player.name}'s specialties"
    desk.open(Pick(desk, title, rows) if player.specialties else CheckSetup(desk, player.name))


class CheckSetup(Screen):
    def __init__(self, desk: Desk, player: str | None = None, specialty: str | None = None) -> None:
        super().__init__(desk)
        self.title = f"{player}'s skill check" if player else "Skill check"
        self._player, self._specialty_name = player, specialty
        self._place, self._specialty = _DIFFICULTIES.index(Level(Hand.PAIR)), bool(specialty)
        self._chance = Later(desk, _chance)

    def _opening(self) -> list[Action]:
        words = [_DIFFICULTIES[self._place].word, *["specialty"] * self._specialty]
        lines = self.desk.settings.house_rules.actions()
        if self._player:
            named = [self._specialty_name] if self._specialty and self._specialty_name else []
            lines.append(Action.of("player", self._player, *named))
        return [*lines, Action.of("difficulty", *words)]

    def _check(self) -> Check:
        return reduce(Check.apply, self._opening(), Check())

    def tick(self) -> Hashable:
        return self._chance(self._check())

    def controls(self) -> Controls:
        return super().controls() | {
            Button.HIT: Control("specialty", partial(setattr, self, "_specialty", True)),
            Button.DODGE: Control("no specialty", partial(setattr, self, "_specialty", False)),
            Button.PLUS: Control("harder", partial(self._step, 1)),
            Button.MINUS: Control("easier", partial(self._step, -1)),
            Button.NEXT: Control("draw", self._begin),
        }

    def _step(self, step: int) -> None:
        self._place = max(0, min(len(_DIFFICULTIES) - 1, self._place + step))

    def _begin(self) -> None:
        self.close()
        self.desk.watcher.dismiss()  # a duel's hand may still be in view
        self.desk.open(CheckScreen(self.desk, self.desk.library.begin("check", self._opening())))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        body, check = self.body(canvas), self._check()
        canvas.text(terms(check), body.strip(6, 60), 46, face=theme.POSTER)
        specialty = (
            f"{check.specialty_name or 'A specialty'}: the best five of seven cards"
            if check.specialty
            else "No specialty: five cards"
        )
        canvas.text(specialty, body.strip(70, 32), 24, theme.DUST)
        box, chance = body.inset(body.w / 2 - 220).strip(118, 160), self._chance(check)
        canvas.panel(box, lit=True)
        canvas.text(
            "…" if chance is None else _percent(chance),
            box.inset(16).strip(14, 100),
            92,
            theme.BRASS,
            theme.POSTER,
        )
        canvas.text("exact chance of passing", box.strip(116, 30), 21)
        canvas.text(
            "The authors advise Ten-high to Three of a Kind.", body.strip(288, 28), 18, theme.DUST
        )
