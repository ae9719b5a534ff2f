"""Draws the deck check: every card that is still missing."""

from functools import partial

from duelstation.evening import ORDINARY_PACK
from duelstation.look import theme
from duelstation.screen import card_art
from duelstation.screen.canvas import Canvas
from duelstation.screen.preview import draw_preview
from duelstation.session.station.deck_check import DECK_GRID, DeckCheck


def draw_deck_check(canvas: Canvas, check: DeckCheck) -> None:
    pack = check.pack
    canvas.title("Deck check" if pack is ORDINARY_PACK else f"Deck check: {pack.name}")
    body = canvas.body
    missing = check.missing
    grid, aside = body.strip(0, body.h - 4).split(body.w - 214, 12)
    boxes = [box for row in grid.rows(4, 8) for box in row.inset(0, 4).columns(13, 3)]
    for card, box in zip(DECK_GRID, boxes, strict=True):
        card_art.draw_card(canvas, card if card in missing else None, box, pack)
        canvas.on_click(box, partial(check.toggle, card))
    canvas.outline(boxes[check.cursor].inset(-2, -2), theme.BRASS, 3)
    sight = check.sight()
    lack = "No camera" if pack.for_reader else "The camera needs this pack taught"
    draw_preview(canvas, aside.strip(0, 126), sight, f"{lack}: tick the cards by hand.")
    canvas.text(
        str(len(missing or check.found)), aside.strip(136, 80), 76, theme.BRASS, theme.POSTER
    )
    canvas.text("still missing" if missing else "All there!", aside.strip(214, 30), 24)
    advice = "Spread a handful at a time. Cards that are found turn over."
    if sight and any(stray.is_foreign for stray in sight.reading.strays):
        advice = "Those cards are from another pack."
    canvas.paragraph(advice, aside.strip(250, 68), 15, theme.DUST)
