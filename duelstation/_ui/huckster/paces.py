"""The last step before a fight: how many paces."""

from collections import Counter
from collections.abc import Hashable
from functools import partial, reduce

from duelstation._look import theme
from duelstation._ui.canvas import Canvas
from duelstation._ui.huckster.draft import Draft
from duelstation._ui.huckster.entrants import DuellistsMenu
from duelstation._ui.huckster.fight import FightScreen
from duelstation._ui.huckster.narration import standing
from duelstation._ui.screen import Control, Controls, Desk, Screen
from duelstation.devices.buttons import Button
from duelstation.evening import Player
from duelstation.games.huckster import Fight, HouseRules
from duelstation.games.huckster.limits import PACES
from duelstation.record import Action

_ADVICE = {
    2: "for beginners",
    3: "for most throwers",
    4: "for practised throwers",
    5: "for experts",
}


def opening_lines(desk: Desk, draft: Draft) -> list[Action]:
    rules = HouseRules() if draft.is_practice else desk.settings.house_rules
    return draft.opening(rules, desk.library.wounds() if rules.has("wounds") else Counter())


def drafted_fight(desk: Desk, draft: Draft) -> Fight:
    return reduce(Fight.apply, opening_lines(desk, draft), Fight())


class PacesScreen(Screen):
    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk)
        self._draft, self._paces = draft, desk.settings["duel.paces"]
        self._suggestion: tuple[int, Player] | None = None

    def tick(self) -> Hashable:
        """The fighters can change while this screen is open."""
        names = [player.name for player in self._draft.players]
        suggestion = self.desk.library.evening.roster.suggested_paces(names)
        if suggestion != self._suggestion:
            self._suggestion = suggestion
            self._paces = suggestion[0] if suggestion else self.desk.settings["duel.paces"]
        return suggestion

    def controls(self) -> Controls:
        controls = super().controls() | {
            Button.PLUS: Control("more paces", partial(self._step, 1)),
            Button.MINUS: Control("fewer paces", partial(self._step, -1)),
            Button.NEXT: Control("to the cut", self._begin),
        }
        if not self._draft.foe and not self._draft.is_practice:
            controls[Button.HIT] = Control(
                "fighters", lambda: self.desk.open(DuellistsMenu(self.desk, self._draft))
            )
        return controls

    def _step(self, step: int) -> None:
        self._paces = max(PACES[0], min(PACES[-1], self._paces + step))

    def _begin(self) -> None:
        desk = self.desk
        opening = [*opening_lines(desk, self._draft), Action.of("paces", self._paces)]
        challenge = self._draft.challenge.id if self._draft.challenge else None
        match = desk.library.begin("huckster", opening, self._draft.is_practice, challenge)
        if not self._suggestion and self._paces != desk.settings["duel.paces"]:
            desk.settings["duel.paces"] = self._paces
        desk.open(FightScreen(desk, match))

    def draw(self, canvas: Canvas) -> None:
        stage = self._draft.challenge.stage if self._draft.challenge else ""
        canvas.title("Practice duel" if self._draft.is_practice else stage or "Pace it off")
        body, fight = self.body(canvas), drafted_fight(self.desk, self._draft)
        canvas.text(standing(fight), body.strip(0, 34), 24)
        canvas.text(str(self._paces), body.strip(44, 140), 165, theme.BRASS, theme.POSTER)
        middle, y = canvas.area.w / 2, body.y + 114
        for side in (-1, 1):
            for pace in range(self._paces):
                canvas.pointer(middle + side * (130 + pace * 52), y, 26, side)
        canvas.text(
            f"paces each, {_ADVICE[self._paces]}", body.strip(196, 40), 30, face=theme.POSTER
        )
        start = "Start back to back, and shuffle as you walk."
        if len(self._draft.players) > 1 and self._draft.foe:
            start = f"The party stands in an arc, {2 * self._paces} paces from its foe."
        if self._suggestion:
            paces, player = self._suggestion
            start = f"{player.name}'s throwing ({player.skill}) suggests {paces} paces.\n{start}"
        canvas.paragraph(
            f"{start}\nThrown cards can hurt eyes: wear protection.",
            body.strip(240, 82),
            20,
            theme.DUST,
        )
