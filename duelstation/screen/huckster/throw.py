"""Draws a throw: each side's hand on the floor, what it means in the centre, and a caption."""

from duelstation.errors import counted
from duelstation.evening import KnownPack
from duelstation.games.events import EventKind
from duelstation.games.huckster import FightView, HandView
from duelstation.look import theme
from duelstation.look.theme import CREAM, DUST, EMBER, POSTER, shade, side_colour
from duelstation.screen import card_art
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.cheers import deal_cards, stamp
from duelstation.screen.huckster import blows
from duelstation.screen.huckster.figures import card_back
from duelstation.screen.huckster.stage import Stage
from duelstation.screen.motion import STILL, Motion
from duelstation.screen.preview import draw_preview
from duelstation.session import Show
from duelstation.session.camera.cameras import Sight

_HEADING = 34


def draw_hands(
    canvas: Canvas, stage: Stage, fight: FightView, show: Show, motion: Motion, sight: Sight | None
) -> None:
    """The thrower's, and opposite it the hand that was thrown last."""
    side = fight.turn
    if call := fight.call:
        place = call.thrown_from.side if side is None else 1 - side
        pack = show.pack_of(call.thrown_from)
        _draw_hand(canvas, stage.hand(place), call.result, call.hand, call.thrown_from.side, pack)
    if side is None:
        return
    box = stage.hand(side)
    if hand := fight.hand or show.late_hand:
        heading = f"{hand.label} for {fight.stake.damage}" if fight.stake else f"{hand.label}?"
        _draw_hand(canvas, box, heading, hand, side, show.pack, motion)
    else:
        _draw_wait(canvas, box, fight, side, show.has_camera, sight)


def _draw_hand(
    canvas: Canvas,
    box: Box,
    heading: str,
    hand: HandView | None,
    side: int,
    pack: KnownPack,
    motion: Motion = STILL,
) -> None:
    colour = side_colour(side)
    if not (hand and hand.cards):
        canvas.text(heading, box.inset(10, 14), 46, colour, POSTER)
        return
    canvas.text(heading, box.strip(0, _HEADING), 30, colour, POSTER)
    area = box.strip(_HEADING + 4, box.h - _HEADING - 8).inset(3)
    for place in card_art.card_places(len(hand.cards), area):
        canvas.fill(place.inset(-2.5, -3), colour, 8)
    source = box.centre[0] + (box.w if side else -box.w), box.centre[1]
    deal_cards(canvas, motion, hand.cards, area, pack, hand.unsure, source)


def _draw_wait(
    canvas: Canvas, box: Box, fight: FightView, side: int, has_camera: bool, sight: Sight | None
) -> None:
    due = fight.cards_to_show
    what = "your hand" if due is None else counted(due, "card")
    name = f"{fight.thrower}, show" if len(fight.sides[side]) > 1 else "Show"
    canvas.text(f"{name} {what}", box.strip(0, _HEADING + 4), 28, CREAM)
    area = box.strip(_HEADING + 6, box.h - _HEADING - 8)
    if has_camera:
        picture, area = area.split(130, 8) if fight.told else (area.inset(area.w / 4), area)
        draw_preview(canvas, picture, sight, "")
        canvas.outline(picture.inset(-1, -1), side_colour(side), 2, 4)
    if fight.told:
        canvas.paragraph(fight.told, area, 26, EMBER)
    elif not has_camera:
        for place in map(canvas.pixels, card_art.card_places(fight.places, area.inset(3))):
            canvas.surface.blit(card_back(place.h, shade(side_colour(side), 0.45)), place)


def draw_centre(canvas: Canvas, stage: Stage, fight: FightView, show: Show, blow: Motion) -> None:
    box = stage.centre.strip(20, 120)
    if call := show.call_on_show(fight):
        landed = blows.since_landing(blow, 0.25)
        if call.discarded and not call.is_knockout:
            size = 64 + 150 * blows.weight_of(call.discarded)
            stamp(canvas, str(call.discarded), box, size, CREAM, landed)
        else:
            stamp(canvas, call.name, box, 64, theme.SAGE if call.is_safe else CREAM, landed)
    elif fight.turn is not None:
        colour = side_colour(fight.turn)
        way = -1 if fight.turn else 1
        if fight.stake:
            canvas.text(fight.stake.damage, box.strip(0, 76), 84, colour, POSTER)
            canvas.text(fight.stake.terms, box.strip(96, 26), 20, CREAM)
        x, y = box.centre[0], box.y + (84 if fight.stake else 60)
        size = 12 if fight.stake else 30
        for step in (-1, 0, 1):
            canvas.pointer(x + (1.4 * step + way / 2) * size, y, size, way, colour)


def draw_caption(canvas: Canvas, box: Box, fight: FightView, show: Show, hint: str) -> None:
    """The one thing that somebody must do now."""
    call = show.call_on_show(fight)
    if show.question:
        canvas.fill(box.inset(0, 1), CREAM, 6)
        canvas.text(_question(fight, show), box.inset(10), 32, theme.NIGHT)
    elif fight.ending:
        canvas.text(fight.ending.verdict, box, 36, CREAM, POSTER)
    elif call and call.order and (show.is_blow_up or not hint):
        canvas.text(call.order, box, 36, side_colour(call.thrown_at.side))
    elif hint:
        canvas.text(hint, box, 32, EMBER)
    elif fight.stake:
        canvas.text(f"{fight.thrower} throws at {fight.stake.target}", box, 28, CREAM)
    elif fight.throws < 2:
        how = "Show the hand to the camera, or step" if show.has_camera else "Step"
        canvas.text(f"{how} to {'it' if show.has_camera else 'the hand'} with PLUS.", box, 22, DUST)


def _question(fight: FightView, show: Show) -> str:
    if show.is_hand_asked_for and fight.stake:
        return "HIT completes the call"
    is_open = show.is_hand_asked_for and not show.late_hand
    return f"{show.question} {'Step to it with PLUS.' if is_open else 'HIT says yes.'}"


def draw_the_call_to_draw(canvas: Canvas, stage: Stage, motion: Motion) -> None:
    if motion.has(EventKind.DRAW_CALLED):
        canvas.fill(stage.floor, theme.NIGHT)
        stamp(canvas, "Draw!", stage.floor, 170, CREAM, motion.share(-0.03, 0.25))
