"""The last step before a fight: how many paces."""

from collections.abc import Collection, Hashable
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.evening import Evening, Player
from duelstation.games.events import EventKind
from duelstation.games.huckster import FIGHT
from duelstation.games.huckster.limits import PACES
from duelstation.games.spoken import Speech, number_words
from duelstation.look import theme
from duelstation.screen.canvas import Canvas
from duelstation.screen.screen import Screen
from duelstation.session import Control, Controls, Draft, FightStarter, within
from duelstation.session.huckster.entrants import DuellistsMenu
from duelstation.settings import Settings

_WHOM_IT_SUITS = {2: "beginners", 3: "most throwers", 4: "practised throwers", 5: "experts"}


class PacesScreen(Screen):
    def __init__(
        self, draft: Draft, starter: FightStarter, settings: Settings, evening: Evening
    ) -> None:
        self._draft, self._starter = draft, starter
        self._settings, self._evening = settings, evening
        self._paces = settings["duel.paces"]
        self._suggestion: tuple[int, Player] | None = None

    def tick(self) -> Hashable:
        """Follows the fighters, who can change while this screen is open."""
        names = [player.name for player in self._draft.players]
        suggestion = self._evening.roster.suggested_paces(names)
        if suggestion != self._suggestion:
            self._suggestion = suggestion
            self._paces = suggestion[0] if suggestion else self._settings["duel.paces"]
        return suggestion

    def controls(self) -> Controls:
        controls = super().controls() | {
            Button.PLUS: Control("more paces", partial(self._step, 1)),
            Button.MINUS: Control("fewer paces", partial(self._step, -1)),
            Button.NEXT: Control("begin", self._begin),
        }
        if not self._draft.foe and not self._draft.is_practice:
            fighters = self.opener(DuellistsMenu, self._draft, self._settings, self._evening)
            controls[Button.HIT] = Control("fighters", fighters)
        return controls

    def spoken_title(self) -> Speech:
        return (FIGHT.view(self._starter.preview(self._draft), None).summary,)

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        return f"{number_words(self._paces).capitalize()} paces.", "Press next to begin."

    def _step(self, step: int) -> None:
        self._paces = within(PACES, self._paces + step)

    def _begin(self) -> None:
        self._starter.begin(self._draft, self._paces)
        if not self._suggestion and self._paces != self._settings["duel.paces"]:
            self._settings["duel.paces"] = self._paces

    def draw(self, canvas: Canvas) -> None:
        stage = self._draft.challenge.stage if self._draft.challenge else ""
        canvas.title("Practice duel" if self._draft.is_practice else stage or "Pace it off")
        body, fight = canvas.body, FIGHT.view(self._starter.preview(self._draft), None)
        canvas.text(fight.summary, body.strip(0, 34), 24)
        canvas.text(str(self._paces), body.strip(44, 140), 165, theme.BRASS, theme.POSTER)
        middle, y = canvas.area.w / 2, body.y + 114
        for side in (-1, 1):
            for pace in range(self._paces):
                canvas.pointer(middle + side * (130 + pace * 52), y, 26, side)
        advice = f"paces each, for {_WHOM_IT_SUITS[self._paces]}"
        canvas.text(advice, body.strip(196, 40), 30, face=theme.POSTER)
        start = "Start back to back, and shuffle as you walk."
        if len(self._draft.players) > 1 and self._draft.foe:
            start = f"The party stands in an arc, {2 * self._paces} paces from its foe."
        if self._suggestion:
            paces, player = self._suggestion
            start = f"{player.name}'s throwing ({player.skill}) suggests {paces} paces.\n{start}"
        words = f"{start}\nThrown cards can hurt eyes: wear protection."
        canvas.paragraph(words, body.strip(240, 82), 20, theme.DUST)
