"""Entering a number, cards or a name."""

from collections.abc import Callable
from functools import partial

from duelstation._look import theme
from duelstation._ui import card_art
from duelstation._ui.canvas import Box, Canvas
from duelstation._ui.screen import Control, Controls, Desk, Screen
from duelstation.cards import JOKER, Card, check_twins, rank_name, suit_name
from duelstation.devices.buttons import Button
from duelstation.errors import CardError
from duelstation.games.huckster.limits import MAX_NAME
from duelstation.vision import Wanted


class NumberEntry(Screen):
    def __init__(
        self,
        desk: Desk,
        title: str,
        value: int,
        allowed: range,
        accept: Callable[[int], object],
        note: str = "",
    ) -> None:
        super().__init__(desk)
        self.title, self._value, self._allowed = title, value, allowed
        self._accept, self._note, self._typed = accept, note, ""

    def controls(self) -> Controls:
        steps = {Button.PLUS: 1, Button.MINUS: -1}
        if len(self._allowed) > 20:
            steps |= {Button.HIT: 10, Button.DODGE: -10}
        controls = {
            button: Control(f"{step:+}", partial(self._step, step))
            for button, step in steps.items()
        }
        return super().controls() | controls | {Button.NEXT: Control("accept", self._done)}

    def _step(self, step: int) -> None:
        self._value, self._typed = (
            max(self._allowed[0], min(self._allowed[-1], self._value + step)),
            "",
        )

    def type(self, text: str) -> None:
        if text.isascii() and text.isdigit():
            self._typed = (
                self._typed + text if int(self._typed + text) <= self._allowed[-1] else text
            )
            self._value = max(self._allowed[0], min(self._allowed[-1], int(self._typed)))

    def _done(self) -> None:
        self.close()
        self._accept(self._value)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        body = self.body(canvas)
        box = body.inset(body.w / 2 - 190).strip(14, 200)
        canvas.panel(box, lit=True)
        canvas.text(str(self._value), box, 160, theme.BRASS, theme.POSTER)
        canvas.paragraph(self._note, body.inset(40).strip(224, 90), 22, theme.DUST)


class CardEntry(Screen):
    """Each card is a rank, then a suit."""

    def __init__(
        self,
        desk: Desk,
        title: str,
        wanted: Wanted,
        deck: str,
        accept: Callable[[list[Card]], object],
    ) -> None:
        super().__init__(desk)
        self.title, self._wanted, self._deck, self._accept = title, wanted, deck, accept
        self._cards: list[Card] = []
        self._rank, self._suit, self._on_suit = 6, 0, False
        self._ranks = 14 if wanted.jokers else 13

    def controls(self) -> Controls:
        what = "suit" if self._on_suit else "rank"
        return {
            Button.PLUS: Control(f"next {what}", partial(self._step, 1)),
            Button.MINUS: Control(f"{what} before", partial(self._step, -1)),
            Button.NEXT: Control(f"this {what}", self._choose),
            Button.BACK: self.back(action=self._step_back),
        }

    def _step(self, step: int) -> None:
        if self._on_suit:
            self._suit = (self._suit + step) % 4
        else:
            self._rank = (self._rank + step) % self._ranks

    def _choose(self) -> None:
        if not self._on_suit and self._rank < 13:
            self._on_suit = True
            return
        cards = [*self._cards, JOKER if self._rank == 13 else Card.of(self._rank, self._suit)]
        if cards.count(JOKER) > self._wanted.jokers:
            raise CardError("This deck has no more jokers.")
        check_twins([card for card in cards if not card.is_joker], self._wanted.decks)
        self._cards, self._on_suit = cards, False
        if len(cards) == self._wanted.cards:
            self.close()
            self._accept(cards)

    def _step_back(self) -> None:
        if self._on_suit:
            self._on_suit = False
        elif self._cards:
            self._cards.pop()
        else:
            self.close()

    def _click(self, on_suit: bool, value: int) -> None:
        self._on_suit = on_suit and self._rank < 13
        self._rank, self._suit = (self._rank, value) if on_suit else (value, self._suit)
        self._choose()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        body = self.body(canvas)
        empty = [None] * (self._wanted.cards - len(self._cards))
        places = card_art.draw_cards(canvas, [*self._cards, *empty], body.strip(8, 140), self._deck)
        canvas.outline(places[len(self._cards)].inset(-2, -2), theme.BRASS, 3)
        for rank, box in enumerate(body.strip(170, 60).columns(self._ranks, 4)):
            name = rank_name(rank, self._deck)
            colour = self._draw_option(canvas, box, False, rank, self._rank)
            canvas.paragraph(name, box.inset(3, 2), 28 if len(name) < 3 else 14, colour)
        for suit, box in enumerate(body.inset(110).strip(246, 64).columns(4, 8)):
            colour = self._draw_option(canvas, box, True, suit, self._suit if self._on_suit else -1)
            if self._deck == "off":
                card_art.draw_sign(canvas, suit, box.inset(0, 11), colour)
            else:
                canvas.text(suit_name(suit, self._deck), box.inset(6), 24, colour)

    def _draw_option(
        self, canvas: Canvas, box: Box, on_suit: bool, value: int, chosen: int
    ) -> theme.Colour:
        canvas.panel(box, value == chosen)
        canvas.on_click(box, partial(self._click, on_suit, value))
        return (
            theme.CREAM
            if value == chosen
            else theme.DUST
            if on_suit == self._on_suit
            else theme.FAINT
        )


class NameEntry(Screen):
    title = "Type it"
    takes_text = True

    def __init__(self, desk: Desk, accept: Callable[[str], object]) -> None:
        super().__init__(desk)
        self._accept, self._name = accept, ""

    def controls(self) -> Controls:
        return super().controls() | {Button.NEXT: Control("accept", self._done)}

    def type(self, text: str) -> None:
        if text == "\b":
            self._name = self._name[:-1]
        elif text.isprintable():
            self._name = (self._name + text)[:MAX_NAME]

    def _done(self) -> None:
        self.close()
        if self._name.strip():
            self._accept(self._name.strip())

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        box = self.body(canvas).inset(30).strip(70, 90)
        canvas.panel(box, lit=True)
        canvas.text(f"{self._name[-40:]}|", box.inset(18), 44)
        canvas.text("Type on a keyboard, then press Enter.", box.strip(110, 30), 22, theme.DUST)
