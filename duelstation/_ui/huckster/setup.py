"""Setting up a fight with a monster or a boss, with the odds beside it."""

from collections.abc import Hashable, Sequence
from functools import partial

from duelstation._look import theme
from duelstation._ui.canvas import Box, Canvas
from duelstation._ui.entry import NumberEntry
from duelstation._ui.huckster.draft import Draft
from duelstation._ui.huckster.entrants import EntrantMenu
from duelstation._ui.huckster.paces import PacesScreen, drafted_fight
from duelstation._ui.screen import Desk, Later
from duelstation._ui.widgets import Row
from duelstation.cards import MAX_DECKS
from duelstation.games.huckster import Fight
from duelstation.games.huckster.forecast import Forecast, even_boss, forecast
from duelstation.games.huckster.limits import MAX_PLAYERS

_GAMES = 1000


def advise(fight: Fight, hit_rate: float) -> tuple[Forecast, int]:
    """The party's odds, and the foe's size, jokers aside, that would make them even."""
    even, deck = even_boss(fight, hit_rate), fight.rules.deck_size
    return forecast(fight, hit_rate, _GAMES), max(1, even - (deck - 52) * -(-even // deck))


class FoeSetup(EntrantMenu):
    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft)
        assert draft.foe is not None
        self._foe = draft.foe
        self.title = "Monster" if draft.hide_name else "Boss fight"
        self._advise = Later(desk, advise)
        self._advice: tuple[Forecast, int] | None = None

    def tick(self) -> Hashable:
        self._advice = self._advise(
            drafted_fight(self.desk, self.draft), self.desk.settings["duel.hit_rate"] / 100
        )
        return self._advice

    def rows(self) -> Sequence[Row]:
        desk, draft, foe = self.desk, self.draft, self._foe
        players = NumberEntry(
            desk, "Players", len(draft.players), range(1, MAX_PLAYERS + 1), draft.resize
        )
        decks = NumberEntry(
            desk,
            "Foe's decks",
            foe.decks,
            range(1, MAX_DECKS + 1),
            lambda n: setattr(foe, "cards", 52 * n),
        )
        even = self._advice[1] if self._advice else foe.cards
        name, *foe_rows = self.entrant_rows(foe, "Foe")
        rows = [
            Row("Begin", lambda: desk.open(PacesScreen(desk, draft))),
            Row("Players", partial(desk.open, players), str(len(draft.players))),
            Row("Foe: decks", partial(desk.open, decks), str(foe.decks)),
            *foe_rows,
            Row(
                "Make it even",
                partial(setattr, foe, "cards", even),
                f"{even} cards" if self._advice else "…",
            ),
            self._secret("Foe's name", "hide_name"),
            self._secret("Foe's count", "hide_count"),
            name._replace(value="???") if draft.hide_name else name,
            *(
                row
                for n, player in enumerate(draft.players, 1)
                for row in self.entrant_rows(player, f"Player {n}")
            ),
        ]
        sizes = ("Foe: decks", "Foe: cards", "Make it even") if draft.hide_count else ()
        return [row._replace(value="?") if row.label in sizes else row for row in rows]

    def _secret(self, label: str, field: str) -> Row:
        hidden = getattr(self.draft, field)
        return Row(
            label, partial(setattr, self.draft, field, not hidden), "hidden" if hidden else "shown"
        )

    def draw_aside(self, canvas: Canvas, area: Box) -> None:
        canvas.panel(area)
        area = area.inset(16)
        canvas.text("The party's chance", area.strip(14, 30), 22)
        if self._advice is None:
            canvas.text("…", area.strip(52, 84), 84, theme.BRASS, theme.POSTER)
            return
        (chance, throws), even = self._advice
        canvas.text(f"{chance:.0%}", area.strip(52, 84), 84, theme.BRASS, theme.POSTER)
        canvas.meter(area.strip(146, 14), chance)
        canvas.paragraph(
            f"About {throws:.0f} throws."
            + f"\nEven at {even} cards." * (not self.draft.hide_count),
            area.strip(170, 86),
            20,
        )
        assumed = f"Simulated, with {self.desk.settings['duel.hit_rate']}% of throws hitting."
        canvas.paragraph(assumed, area.strip(260, 46), 15, theme.DUST)
