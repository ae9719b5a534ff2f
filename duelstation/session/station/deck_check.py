"""Deck check: show a gathered deck a handful at a time, and see which cards are missing."""

from collections.abc import Hashable
from functools import partial

from duelstation.cards import DECK, Card
from duelstation.devices.buttons import Button
from duelstation.devices.sound import Sound
from duelstation.look import theme
from duelstation.screen import card_art
from duelstation.screen.canvas import Canvas
from duelstation.screen.preview import draw_preview
from duelstation.screen.screen import Screen
from duelstation.session import CameraRequest, Cameras, Confirm, Control, Controls
from duelstation.vision import Reading

_GRID = [Card.of(rank, suit) for suit in (3, 2, 0, 1) for rank in range(13)]


class DeckCheck(Screen):
    def __init__(self, cameras: Cameras, sound: Sound) -> None:
        self._cameras, self._sound = cameras, sound
        self._found: set[Card] = set()
        self._refused: set[Card] = set()  # unticked by hand, so the camera must leave them be
        self._last = Reading()
        self._cursor = self._decks_checked = 0

    def camera_request(self) -> CameraRequest | None:
        feed = self._cameras.working()
        return CameraRequest(feed, (self, self._decks_checked)) if feed else None

    def tick(self) -> Hashable:
        """Counts each card that two readings in a row are sure of."""
        sight = self._cameras.answer_to(self.camera_request())
        if sight and sight.reading is not self._last:
            before, now = ({s.card for s in r.seen if s.sure} for r in (self._last, sight.reading))
            self._last = sight.reading
            if new := (before & now & set(DECK)) - self._found - self._refused:
                self._found |= new
                self._sound.tone("win" if len(self._found) == len(DECK) else "lock")
        return len(self._found)

    def controls(self) -> Controls:
        card, question = _GRID[self._cursor], "Start again with another deck?"
        restart = self.opener(Confirm, "Deck check", question, self._restart)
        tick = Control("untick" if card in self._found else "tick", partial(self._toggle, card))
        return super().controls() | {
            Button.HIT: tick,
            Button.DODGE: Control("next row", partial(self._move, 13)),
            Button.PLUS: Control("next card", partial(self._move, 1)),
            Button.MINUS: Control("card before", partial(self._move, -1)),
            Button.NEXT: Control("new deck", restart),
        }

    def _move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(_GRID)

    def _toggle(self, card: Card) -> None:
        self._cursor = _GRID.index(card)
        self._found ^= {card}
        self._refused = self._refused - {card} if card in self._found else self._refused | {card}

    def _restart(self) -> None:
        self._found, self._refused = set(), set()
        self._decks_checked += 1

    def draw(self, canvas: Canvas) -> None:
        canvas.title("Deck check")
        body, missing = canvas.body, len(DECK) - len(self._found)
        grid, aside = body.strip(0, body.h - 4).split(body.w - 214, 12)
        boxes = [box for row in grid.rows(4, 8) for box in row.inset(0, 4).columns(13, 3)]
        for card, box in zip(_GRID, boxes, strict=True):
            card_art.draw_card(canvas, None if card in self._found else card, box)
            canvas.on_click(box, partial(self._toggle, card))
        canvas.outline(boxes[self._cursor].inset(-2, -2), theme.BRASS, 3)
        sight = self._cameras.answer_to(self.camera_request())
        draw_preview(canvas, aside.strip(0, 126), sight, "No camera: tick the cards by hand.")
        canvas.text(str(missing or len(DECK)), aside.strip(136, 80), 76, theme.BRASS, theme.POSTER)
        canvas.text("still missing" if missing else "All there!", aside.strip(214, 30), 24)
        advice = "Spread a handful at a time. Cards that are found turn over."
        canvas.paragraph(advice, aside.strip(250, 68), 15, theme.DUST)
