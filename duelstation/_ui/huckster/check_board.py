"""Draws a skill check's cards, and whether it passed."""

from duelstation._look import theme
from duelstation._session import CheckMode
from duelstation._ui import card_art
from duelstation._ui.canvas import Canvas
from duelstation._ui.preview import draw_preview
from duelstation.games.huckster import CheckView


def draw_check(canvas: Canvas, mode: CheckMode, check: CheckView) -> None:
    body, sight, cards = canvas.body, mode.sight(), check.cards or [None] * check.cards_due
    canvas.title(f"{check.player or 'Skill check'}: {check.terms}")
    places = card_art.draw_cards(canvas, cards, body.strip(8, 132), check.deck, check.unsure)
    picture, box = body.strip(164, 154).split(270, 12)
    otherwise = "" if mode.camera() else "Key the cards, or step to the hand."
    draw_preview(canvas, picture, sight, otherwise)
    canvas.panel(box, lit=check.result is not None)
    if check.result is None:
        advice = f"Shuffle, draw {check.cards_due} cards and show them."
        canvas.paragraph(f"{advice}\n{sight.hint if sight else ''}", box.inset(20, 10), 26)
        return
    best = list(check.best_cards)
    for card, place in zip(check.cards, places, strict=False):
        if card in best:
            best.remove(card)
            canvas.fill(place.inset(8).strip(place.h + 6, 7), theme.BRASS, 3)
    verdict, colour = ("Passed", theme.SAGE) if check.passed else ("Failed", theme.EMBER)
    canvas.text(verdict, box.inset(14).strip(14, 82), 76, colour, theme.POSTER)
    canvas.text(f"with {check.result}", box.inset(14).strip(100, 40), 30)
