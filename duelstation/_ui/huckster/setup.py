"""Setting up a fight with a monster or a boss, with the odds beside it."""

from collections.abc import Hashable, Sequence
from concurrent.futures import Executor
from functools import partial

from duelstation._look import theme
from duelstation._session import BackgroundResult, Draft, FightStarter, NumberEntry, Row
from duelstation._ui.canvas import Canvas
from duelstation._ui.huckster.entrants import EntrantMenu
from duelstation._ui.huckster.paces import PacesScreen
from duelstation._ui.screen import Screen
from duelstation._ui.widgets import draw_rows_and_panel
from duelstation.cards import MAX_DECKS
from duelstation.evening import Evening
from duelstation.games.huckster import FIGHT
from duelstation.games.huckster.forecast import Forecast, boss_advice
from duelstation.games.huckster.limits import MAX_PLAYERS
from duelstation.settings import Settings

_PLAYERS, _DECKS = range(1, MAX_PLAYERS + 1), range(1, MAX_DECKS + 1)


class FoeSetup(Screen, EntrantMenu):
    def __init__(
        self,
        draft: Draft,
        starter: FightStarter,
        settings: Settings,
        evening: Evening,
        executor: Executor,
    ) -> None:
        super().__init__(draft, settings, evening)
        self.title, self._starter = "Monster" if draft.hide_name else "Boss fight", starter
        self._advisor = BackgroundResult(executor, boss_advice)
        self._advice: tuple[Forecast, int] | None = None

    def tick(self) -> Hashable:
        fight, hit_rate = self._starter.preview(self.draft), self._settings["duel.hit_rate"] / 100
        self._advice = self._advisor.get(fight, hit_rate)
        return self._advice

    def rows(self) -> Sequence[Row]:
        draft, foe = self.draft, self.draft.foe
        assert foe is not None
        _, (as_shown,) = FIGHT.view(self._starter.preview(draft), None).sides
        set_cards, party = partial(setattr, foe, "cards"), len(draft.players)
        players = self.opener(NumberEntry, "Players", party, _PLAYERS, draft.resize)
        decks = self.opener(NumberEntry, "Foe's decks", foe.decks, _DECKS, foe.set_decks)
        even = self._advice[1] if self._advice else foe.cards
        name, cards, *talent = self.entrant_rows(foe, "Foe")
        sizes = [
            Row("Foe: decks", decks, str(foe.decks)),
            cards,
            Row("Make it even", partial(set_cards, even), f"{even} cards" if self._advice else "…"),
        ]
        if draft.hide_count:
            sizes = [row._replace(value=as_shown.cards) for row in sizes]
        paces = self.opener(PacesScreen, draft, self._starter, self._settings, self._evening)
        rows = [Row("Begin", paces), Row("Players", players, str(party))]
        rows += [*sizes[:2], *talent, sizes[2]]
        rows += [self._secret("Foe's name", "hide_name"), self._secret("Foe's count", "hide_count")]
        rows.append(name._replace(value=as_shown.name))
        for number, player in enumerate(draft.players, 1):
            rows += self.entrant_rows(player, f"Player {number}")
        return rows

    def _secret(self, label: str, field: str) -> Row:
        is_hidden = getattr(self.draft, field)
        switch = partial(setattr, self.draft, field, not is_hidden)
        return Row(label, switch, "hidden" if is_hidden else "shown")

    def draw(self, canvas: Canvas) -> None:
        area = draw_rows_and_panel(canvas, self).inset(16)
        canvas.text("The party's chance", area.strip(14, 30), 22)
        if self._advice is None:
            canvas.text("…", area.strip(52, 84), 84, theme.BRASS, theme.POSTER)
            return
        (chance, throws), even = self._advice
        canvas.text(f"{chance:.0%}", area.strip(52, 84), 84, theme.BRASS, theme.POSTER)
        canvas.meter(area.strip(146, 14), chance)
        even_at = "" if self.draft.hide_count else f"\nEven at {even} cards."
        canvas.paragraph(f"About {throws:.0f} throws.{even_at}", area.strip(170, 86), 20)
        assumed = f"Simulated, with {self._settings['duel.hit_rate']}% of throws hitting."
        canvas.paragraph(assumed, area.strip(260, 46), 15, theme.DUST)
