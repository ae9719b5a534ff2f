"""Draws the stage during a throw: the hand on the left, and what it means on the right."""

from duelstation.errors import counted
from duelstation.games.events import EventKind
from duelstation.games.huckster import FightView, HandView
from duelstation.look import theme
from duelstation.look.theme import BRASS, CREAM, DUST, EMBER, POSTER
from duelstation.screen import card_art
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.cheers import deal_cards, draw_star_burst, stamp
from duelstation.screen.motion import Motion
from duelstation.session import Show


def draw_throw(
    canvas: Canvas, fight: FightView, show: Show, motion: Motion, stage: Box, thrower: Box
) -> None:
    left, right = stage.split(stage.w * 0.56, 12)
    heading = left.strip(0, 44)
    places = left.strip(48, left.h - 48)
    _draw_meaning(canvas, fight, show, motion, right)
    if hand := fight.hand or show.late_hand:
        _draw_hand_name(canvas, hand, heading)
        if hand.cards:
            deal_cards(canvas, motion, hand.cards, places, show.pack, hand.unsure, thrower.centre)
        else:
            canvas.panel(places.inset(0, 6))
            canvas.text("on the referee's word", places.inset(16), 24, DUST)
        draw_star_burst(canvas, motion, motion.done(EventKind.RARE_HAND, 0.3, 1.4), left)
    else:
        due = fight.instructions.cards_to_show
        what = "your hand" if due is None else counted(due, "card")
        canvas.text(f"{fight.thrower}, show {what}", heading, 32, CREAM, POSTER)
        if fight.told:
            canvas.paragraph(fight.told, places.inset(8, 2), 28, EMBER)
        else:
            card_art.draw_cards(canvas, [None] * fight.places, places)
    if motion.has(EventKind.DRAW_CALLED):
        canvas.panel(stage, lit=True)
        stamp(canvas, "Draw!", stage, 128, BRASS, motion.share(-0.03, 0.25))


def _draw_hand_name(canvas: Canvas, hand: HandView, box: Box) -> None:
    if hand.is_rare:
        for x in (box.x, box.right - 34):
            card_art.draw_sign(canvas, theme.STAR, Box(x, box.y + 5, 34, 34), BRASS)
    canvas.text(hand.label, box.inset(38), 42, BRASS, POSTER)


def _draw_meaning(canvas: Canvas, fight: FightView, show: Show, motion: Motion, box: Box) -> None:
    is_call_up = show.is_call_fresh and not fight.stake
    canvas.panel(box, lit=bool(show.question) or is_call_up)
    inside = box.inset(14)
    if show.late_hand:
        canvas.paragraph(show.question, inside.strip(6, 84), 30, BRASS)
        canvas.paragraph("HIT says yes.\nIf not, step to it with PLUS.", inside.strip(92, 50), 18)
    elif show.question and not (fight.stake and show.is_hand_asked_for):
        canvas.paragraph(show.question, inside.inset(0, 10), 38, BRASS)
    elif fight.stake:
        terms = "HIT completes the call" if show.question else fight.stake.terms
        canvas.text(terms, inside.strip(8, 24), 20, CREAM if show.question else DUST)
        canvas.text(fight.stake.damage, inside.strip(34, 86), 96, EMBER, POSTER)
        canvas.text(fight.stake.words, inside.strip(122, 26), 21)
    elif is_call_up and fight.call:
        colour = theme.SAGE if fight.call.is_safe else EMBER
        canvas.text(fight.call.name, inside.strip(12, 58), 54, colour, POSTER)
        canvas.paragraph(fight.instructions.after_call, inside.strip(72, 72), 32)
    elif show.paces_counted is not None:
        step = motion.done(EventKind.PACED, 0, 0.45)
        stamp(canvas, str(show.paces_counted or "Ready…"), inside, 84, BRASS, step)
    elif show.has_camera:
        advice = "Show the hand to the camera, or step to it with PLUS and MINUS."
        canvas.paragraph(advice, inside.inset(6, 8), 21, DUST)
    else:
        canvas.paragraph("Step to the hand with PLUS and MINUS.", inside.inset(6, 8), 21, DUST)
