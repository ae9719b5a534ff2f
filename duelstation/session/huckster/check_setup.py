"""Setting a skill check: who tries it, with which specialty, and how hard it is."""

from collections.abc import Callable, Hashable
from concurrent.futures import Executor
from functools import partial, reduce

from duelstation.devices.buttons import Button
from duelstation.evening import Evening, Player
from duelstation.games.huckster import CHECK, LEVELS, Check, HouseRules, Level
from duelstation.look import theme
from duelstation.poker import Hand
from duelstation.record import Action
from duelstation.screen.canvas import Canvas
from duelstation.screen.screen import Screen
from duelstation.session import BackgroundResult, Control, Controls, Mode, Pick, Row, within
from duelstation.session.player_lists import PlayerPick

_DIFFICULTIES = LEVELS[1:]


def _percent(chance: float) -> str:
    """A chance, with enough places that it reads as 0% or 100% only if it is."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    margin = min(chance, 1 - chance)
    places = next((n for n in (1, 2, 3) if round(margin * 10 ** (n + 1), 2) >= 0.05), 4)
    return f"{chance:.{places}%}"


def whose_check(evening: Evening, set_up: Callable[..., Mode]) -> Mode:
    """Asks who is trying, if there is a roster. `set_up` takes their name and a specialty."""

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

    if not evening.roster.players:
        return set_up()
    anyone = Row("Anyone", lambda: menu.stack.open(set_up()), note="A check with no name on it.")
    menu: Mode = PlayerPick(evening, "Whose check?", pick_specialty, [anyone])
    return menu


class CheckSetup(Screen):
    def __init__(
        self,
        rules: HouseRules,
        executor: Executor,
        begin: Callable[[list[Action]], object],
        player: str | None = None,
        specialty: str | None = None,
    ) -> None:
        self.title = f"{player}'s skill check" if player else "Skill check"
        self._rules, self._begin, self._player, self._specialty = rules, begin, player, specialty
        self._place, self._has_specialty = _DIFFICULTIES.index(Level(Hand.PAIR)), bool(specialty)
        self._chance = BackgroundResult(executor, lambda check: check.chance)

    def _opening(self) -> list[Action]:
        lines, words = self._rules.actions(), [_DIFFICULTIES[self._place].word]
        if self._has_specialty:
            words.append("specialty")
        if self._player:
            named = [self._specialty] if self._has_specialty and self._specialty else []
            lines.append(Action.of("player", self._player, *named))
        return [*lines, Action.of("difficulty", *words)]

    def _check(self) -> Check:
        return reduce(Check.apply, self._opening(), Check())

    def tick(self) -> Hashable:
        return self._chance.get(self._check())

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
        self._begin(self._opening())

    def draw(self, canvas: Canvas) -> None:
        body, view = canvas.body, CHECK.view(self._check(), None)
        assert view is not None
        specialty = "No specialty: five cards"
        if view.specialty:
            specialty = f"{view.specialty}: the best five of seven cards"
        canvas.title(self.title)
        canvas.text(view.terms, body.strip(6, 60), 46, face=theme.POSTER)
        canvas.text(specialty, body.strip(70, 32), 24, theme.DUST)
        box, chance = body.inset(body.w / 2 - 220).strip(118, 160), self._chance.get(self._check())
        canvas.panel(box, lit=True)
        figure = "…" if chance is None else _percent(chance)
        canvas.text(figure, box.inset(16).strip(14, 100), 92, theme.BRASS, theme.POSTER)
        canvas.text("exact chance of passing", box.strip(116, 30), 21)
        advice = "The authors advise Ten-high to Three of a Kind."
        canvas.text(advice, body.strip(288, 28), 18, theme.DUST)
