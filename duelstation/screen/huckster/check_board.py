"""Draws a skill check's cards, and reveals whether it passed."""

from duelstation.games.events import EventKind
from duelstation.games.huckster import CheckView
from duelstation.look import theme
from duelstation.screen import card_art
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.cheers import deal_cards, draw_star_burst, stamp
from duelstation.screen.motion import Motion
from duelstation.screen.preview import draw_preview
from duelstation.session import Show
from duelstation.session.huckster.check_mode import CheckMode

_DRUM_ROLL_SECONDS = 0.6


def draw_check(
    canvas: Canvas, mode: CheckMode, check: CheckView, show: Show, motion: Motion
) -> None:
    whose = ", ".join(filter(None, [check.name, check.player])) or "Skill check"
    canvas.title(f"{whose}: {check.terms}")
    sight = mode.sight()
    box = canvas.body.strip(164, 154)
    if show.has_camera:
        picture, box = box.split(270, 12)
        draw_preview(canvas, picture, mode.last_sight(), "")
    canvas.panel(box, lit=check.result is not None and show.is_settled)
    if check.result is None:
        advice = f"Shuffle, draw {check.cards_due} cards and show them.\n"
        if not show.has_camera:
            advice += "Step to the hand with PLUS and MINUS."
        canvas.paragraph(advice + (sight.hint if sight else ""), box.inset(20, 10), 26)
    elif show.is_settled:
        _draw_verdict(canvas, check, motion, box)
    else:
        canvas.text(f"{check.result}?", box.inset(14), 60, theme.BRASS, theme.POSTER)
    _draw_cards(
        canvas, check, show, motion, canvas.body.strip(8, 132)
    )  # last, as they fly over all


def _draw_cards(canvas: Canvas, check: CheckView, show: Show, motion: Motion, area: Box) -> None:
    if not check.cards:
        card_art.draw_cards(canvas, [None] * check.cards_due, area)
        return
    source = area.centre[0], canvas.area.h
    best = list(check.best_cards)
    places = deal_cards(canvas, motion, check.cards, area, show.pack, check.unsure, source)
    for card, place in zip(check.cards, places, strict=True):
        if card in best:
            best.remove(card)
            canvas.fill(place.inset(8).strip(place.h + 6, 7), theme.BRASS, 3)


def _draw_verdict(canvas: Canvas, check: CheckView, motion: Motion, box: Box) -> None:
    verdict = "Passed" if check.passed else "Failed"
    kind = EventKind.CHECK_PASSED if check.passed else EventKind.CHECK_FAILED
    line = box.inset(14).strip(14, 82)
    revealed = motion.done(kind, _DRUM_ROLL_SECONDS, 0.3)
    if revealed == 0:
        canvas.meter(line.inset(line.w / 5, 32), motion.share(0, _DRUM_ROLL_SECONDS))
        return
    stamp(canvas, verdict, line, 76, theme.SAGE if check.passed else theme.EMBER, revealed)
    words = f"{check.result}. {check.told}" if check.told else f"with {check.result}"
    canvas.paragraph(words, box.inset(14).strip(92, 54), 30)
    burst = motion.done(EventKind.CHECK_PASSED, _DRUM_ROLL_SECONDS, 1.3)
    draw_star_burst(canvas, motion, burst, box)
