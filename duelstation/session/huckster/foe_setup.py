"""Setting up a fight with a monster or a boss, with the odds beside it."""

from collections.abc import Hashable, Sequence
from concurrent.futures import Executor
from functools import partial

from duelstation.cards import MAX_DECKS
from duelstation.devices.buttons import Button
from duelstation.errors import RuleError
from duelstation.evening import Evening
from duelstation.games.huckster import FIGHT
from duelstation.games.huckster.forecast import Forecast, boss_advice
from duelstation.games.huckster.limits import MAX_PLAYERS
from duelstation.look import theme
from duelstation.screen.canvas import Canvas
from duelstation.screen.screen import Screen
from duelstation.screen.widgets import draw_rows_and_panel
from duelstation.session import (
    BackgroundResult,
    Control,
    Controls,
    Draft,
    Entrant,
    FightStarter,
    NumberEntry,
    Peek,
    Row,
    SecretNumberEntry,
    within,
)
from duelstation.session.huckster.entrants import EntrantMenu
from duelstation.session.huckster.paces import PacesScreen
from duelstation.settings import Settings

_PLAYERS, _DECKS = range(1, MAX_PLAYERS + 1), range(1, MAX_DECKS + 1)
_CARDS = range(1, 52 * MAX_DECKS + 1)
_SECRET_START = 50  # a round number to count presses from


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

    def on_open(self) -> None:
        super().on_open()
        self._peek = Peek(self.stack.clock)

    @property
    def _foe(self) -> Entrant:
        assert self.draft.foe is not None
        return self.draft.foe

    @property
    def _is_count_covered(self) -> bool:
        return self.draft.hide_count and not self._peek.is_open

    def tick(self) -> Hashable:
        fight, hit_rate = self._starter.preview(self.draft), self._settings["duel.hit_rate"] / 100
        self._advice = self._advisor.get(fight, hit_rate)
        return self._advice, self._is_count_covered

    def controls(self) -> Controls:
        controls = super().controls()
        controls[Button.HIT] = Control("+10 cards", partial(self._add_cards, 10))
        controls[Button.DODGE] = Control("-10 cards", partial(self._add_cards, -10))
        if self.draft.hide_count:
            controls[Button.NEXT] = self._peek.added_to(controls[Button.NEXT])
        return controls

    def rows(self) -> Sequence[Row]:
        draft, party = self.draft, len(self.draft.players)
        _, (as_shown,) = FIGHT.view(self._starter.preview(draft), None).sides
        players = self.opener(NumberEntry, "Players", party, _PLAYERS, draft.resize)
        paces = self.opener(PacesScreen, draft, self._starter, self._settings, self._evening)
        name, cards, *talent = self.entrant_rows(self._foe, "Foe")
        decks, cards, even = self._size_rows(cards)
        switch = partial(setattr, draft, "hide_name", not draft.hide_name)
        secret = Row("Foe's name", switch, "hidden" if draft.hide_name else "shown")
        rows = [Row("Begin", paces), Row("Players", players, str(party)), decks, cards, *talent]
        rows += [even, secret, name._replace(value=as_shown.name)]
        for number, player in enumerate(draft.players, 1):
            rows += self.entrant_rows(player, f"Player {number}")
        return rows

    def _size_rows(self, cards: Row) -> list[Row]:
        foe, set_cards = self._foe, partial(setattr, self._foe, "cards")
        decks = self.opener(NumberEntry, "Foe's decks", foe.decks, _DECKS, foe.set_decks)
        if self.draft.hide_count:
            decks = self.opener(SecretNumberEntry, "Foe's decks", 1, _DECKS, foe.set_decks)
            entry = self.opener(SecretNumberEntry, cards.label, _SECRET_START, _CARDS, set_cards)
            cards = cards._replace(action=entry)
        even = f"{self._advice[1]} cards" if self._advice else "…"
        rows = [
            Row("Foe: decks", decks, str(foe.decks)),
            cards,
            Row("Make it even", self._make_even, even),
        ]
        return [row._replace(value="?") for row in rows] if self._is_count_covered else rows

    def _add_cards(self, cards: int) -> None:
        self._foe.cards = within(_CARDS, self._foe.cards + cards)

    def _make_even(self) -> None:
        if self._advice is None:
            raise RuleError("The odds are still being worked out.")
        self._foe.cards = self._advice[1]

    def draw(self, canvas: Canvas) -> None:
        area = draw_rows_and_panel(canvas, self).inset(16)
        canvas.text("The party's chance", area.strip(14, 30), 22)
        if self._is_count_covered:  # the odds would give it away
            canvas.text("?", area.strip(52, 84), 84, theme.BRASS, theme.POSTER)
            canvas.paragraph("Hold NEXT to see the count for a moment.", area.strip(170, 86), 20)
            return
        if self._advice is None:
            canvas.text("…", area.strip(52, 84), 84, theme.BRASS, theme.POSTER)
            return
        (chance, throws), even = self._advice
        canvas.text(f"{chance:.0%}", area.strip(52, 84), 84, theme.BRASS, theme.POSTER)
        canvas.meter(area.strip(146, 14), chance)
        canvas.paragraph(
            f"About {throws:.0f} throws.\nEven at {even} cards.", area.strip(170, 86), 20
        )
        assumed = f"Simulated, with {self._settings['duel.hit_rate']}% of throws hitting."
        canvas.paragraph(assumed, area.strip(260, 46), 15, theme.DUST)
