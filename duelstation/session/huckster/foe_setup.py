"""Setting up a fight with a monster or a boss, with the odds beside it."""

from collections.abc import Hashable, Sequence
from functools import partial

from duelstation.cards import MAX_DECKS
from duelstation.devices.buttons import Button
from duelstation.errors import RuleError
from duelstation.games import spoken
from duelstation.games.huckster import FIGHT
from duelstation.games.huckster.forecast import Forecast, boss_advice
from duelstation.games.huckster.limits import MAX_PLAYERS
from duelstation.session.background import BackgroundResult
from duelstation.session.huckster.draft import Entrant
from duelstation.session.huckster.entrants import EntrantMenu
from duelstation.session.huckster.paces import Paces
from duelstation.session.modes import (
    Control,
    Controls,
    NumberEntry,
    Peek,
    Row,
    SecretNumberEntry,
    within,
)

_PLAYERS = range(1, MAX_PLAYERS + 1)
_DECKS = range(1, MAX_DECKS + 1)
_CARDS = range(1, 52 * MAX_DECKS + 1)
_SECRET_START = 50  # a round number to count presses from


class FoeSetup(EntrantMenu):
    def on_open(self) -> None:
        super().on_open()
        self.advice: tuple[Forecast, int] | None = None  # and the count that would make it even
        self._advisor = BackgroundResult(self.core.executor, boss_advice)
        self._peek = Peek(self.core.clock)

    @property
    def hit_percents(self) -> tuple[int, int]:
        usual = self.core.settings["duel.hit_rate"]
        return self.draft.hit_percents or (usual, usual)

    @property
    def _foe(self) -> Entrant:
        assert self.draft.foe is not None
        return self.draft.foe

    @property
    def is_count_covered(self) -> bool:
        return self.draft.hide_count and not self._peek.is_open

    def tick(self) -> Hashable:
        self.title = "Boss fight" if len(self.draft.players) > 1 else "Monster"
        usual = self.core.settings["duel.hit_rate"] / 100
        self.advice = self._advisor.get(self.draft.preview(self.core), usual)
        return self.advice, self.is_count_covered

    def controls(self) -> Controls:
        controls = super().controls()
        controls[Button.HIT] = Control("+10 cards", partial(self._add_cards, 10))
        controls[Button.DODGE] = Control("-10 cards", partial(self._add_cards, -10))
        if self.draft.hide_count:
            controls[Button.NEXT] = self._peek.added_to(controls[Button.NEXT])
        return controls

    def rows(self) -> Sequence[Row]:
        draft = self.draft
        party = len(draft.players)
        _, (as_shown,) = FIGHT.view(draft.preview(self.core), None).sides
        players = self.opener(NumberEntry, "Players", party, _PLAYERS, draft.resize)
        paces = self.opener(Paces, self.core, draft)
        name, cards, *talent = self.entrant_rows(self._foe, "Foe")
        decks, cards, even = self._size_rows(cards)
        switch = partial(setattr, draft, "hide_name", not draft.hide_name)
        secret = Row("Foe's name", switch, "hidden" if draft.hide_name else "shown")
        rows = [Row("Begin", paces), Row("Players", players, str(party)), decks, cards, *talent]
        rows += [even, secret, name._replace(value=as_shown.name)]
        rows += [self._hits_row("The party's hits", 0), self._hits_row("The foe's hits", 1)]
        for number, player in enumerate(draft.players, 1):
            rows += self.entrant_rows(player, f"Player {number}")
        return rows

    def _hits_row(self, label: str, side: int) -> Row:
        def accept(percent: int) -> None:
            party, foe = self.hit_percents
            self.draft.hit_percents = (party, percent) if side else (percent, foe)

        percent = self.hit_percents[side]
        note = "The percentage of that side's throws that you expect to hit."
        entry = self.opener(NumberEntry, label, percent, range(101), accept, note)
        return Row(label, entry, f"{percent}%")

    def _size_rows(self, cards: Row) -> list[Row]:
        foe = self._foe
        set_cards = partial(setattr, foe, "cards")
        decks = self.opener(NumberEntry, "Foe's decks", foe.decks, _DECKS, foe.set_decks)
        if self.draft.hide_count:
            decks = self.opener(SecretNumberEntry, "Foe's decks", 1, _DECKS, foe.set_decks)
            entry = self.opener(SecretNumberEntry, cards.label, _SECRET_START, _CARDS, set_cards)
            cards = cards._replace(action=entry)
        even = f"{self._even_cards} cards" if self.advice else "…"
        rows = [
            Row("Foe: decks", decks, str(foe.decks)),
            cards,
            Row("Make it even", self._make_even, even),
        ]
        if self.draft.hide_count:  # a peek is for the referee's eyes, and not the players' ears
            rows = [row._replace(speech=(row.label,)) for row in rows]
        return [row._replace(value="?") for row in rows] if self.is_count_covered else rows

    def _add_cards(self, cards: int) -> None:
        self._foe.cards = within(_CARDS, self._foe.cards + cards)
        if not self.draft.hide_count:
            self.stack.say(*spoken.number(self._foe.cards))

    def _make_even(self) -> None:
        self._foe.cards = self._even_cards

    @property
    def _even_cards(self) -> int:
        if self.advice is None:
            raise RuleError("The odds are still being worked out.")
        _, cards = self.advice
        return cards
