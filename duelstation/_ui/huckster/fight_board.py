"""Draws a fight: the decks and the camera above; the cut, throw, result or winner below."""

from collections.abc import Sequence

from duelstation._look import theme
from duelstation._look.theme import BRASS, CREAM, DUST, EMBER, POSTER
from duelstation._session import FightMode, Odds, PublicView
from duelstation._ui import card_art
from duelstation._ui.canvas import Box, Canvas
from duelstation._ui.huckster.sides import draw_side
from duelstation._ui.preview import draw_preview
from duelstation._ui.widgets import draw_rows
from duelstation.errors import counted
from duelstation.evening import Challenge
from duelstation.games.huckster import FightView, HandView
from duelstation.games.spec import GameView

_MIDDLE_WIDTH = 196


def dance_beat(game: GameView | None, now: float) -> int:
    """A count that rises three times a second while a Royal Flush's suits dance."""
    is_dancing = isinstance(game, FightView) and game.ending and game.ending.earns_dance
    return int(now * 3) if is_dancing else 0


def draw_fight(
    canvas: Canvas, mode: FightMode, fight: FightView, view: PublicView, beat: int
) -> None:
    top = Box(8, 6, canvas.area.w - 16, 208)
    left, rest = top.split((top.w - _MIDDLE_WIDTH) / 2 - 8, 8)
    middle, right = rest.split(_MIDDLE_WIDTH, 8)
    stage, waits = Box(8, top.bottom + 6, top.w, 176), mode.waits_for_next(fight.throws)
    for side, box in zip(fight.sides, (left, right), strict=True):
        draw_side(canvas, side, box, shows_turn=not waits)
    if view.is_practice:
        canvas.text("PRACTICE: not kept", middle.strip(0, 22), 17, EMBER)
    elif fight.paces:
        canvas.text(f"{fight.paces} paces", middle.strip(0, 22), 17, DUST)
    if fight.ending:
        _draw_next_up(canvas, middle, view.evening.queue)
        _draw_ending(canvas, fight, stage, beat)
        return
    _draw_camera(canvas, mode, fight, middle)
    _draw_turn(canvas, fight, view.odds, middle, "next" if waits else f"throw {fight.throws + 1}")
    if fight.cut:
        draw_rows(canvas, mode.list, _draw_cut(canvas, fight, stage))
    elif waits:
        draw_result(canvas, fight, stage)
    else:
        _draw_throw(canvas, fight, stage, mode.is_call_fresh(fight.throws))


def _draw_camera(canvas: Canvas, mode: FightMode, fight: FightView, box: Box) -> None:
    sight, otherwise = mode.sight(), "" if mode.camera() else "No camera"
    if fight.deck != "off":
        otherwise = "Key the cards"
    draw_preview(canvas, box.strip(24, 112), mode.last_sight(), otherwise)
    canvas.text(sight.hint if sight else "", box.strip(137, 22), 19, EMBER)


def _draw_turn(canvas: Canvas, fight: FightView, odds: Odds | None, box: Box, words: str) -> None:
    row = box.strip(160, 22 if odds else 44)
    if fight.turn is not None:
        x, direction = (row.right, 1) if fight.turn else (row.x, -1)
        canvas.pointer(x, row.y + row.h / 2, row.h * 0.7, direction)
        canvas.text(words, row.inset(34), 22, face=POSTER)
    if odds:
        figures, percent = box.strip(181, 18), round(odds.first_side_wins * 100)
        canvas.text(f"{percent}%", figures, 16, BRASS, align="left")
        canvas.text(f"at {odds.hit_percent}% hits", figures, 13, DUST)
        canvas.text(f"{100 - percent}%", figures, 16, align="right")
        canvas.meter(box.strip(200, 9), odds.first_side_wins)


def _draw_cut(canvas: Canvas, fight: FightView, stage: Box) -> Box:
    """Draws both cut cards, and returns the place between them."""
    cut, below = fight.cut, stage.strip(52, 124)
    assert cut is not None
    heading = f"{'A tie! ' if cut.is_tie else ''}{cut.cutter}, cut and show a card"
    if cut.winner:
        heading = f"{cut.winner} wins the cut: first or second?"
    canvas.text(heading, stage.strip(0, 46), 32, CREAM, POSTER)
    for card, x in zip(cut.cards, (below.x + 40, below.right - 124), strict=True):
        card_art.draw_card(canvas, card, Box(x, below.y, 84, 118), fight.deck)
    return below.inset(160)


def _draw_hand(canvas: Canvas, hand: HandView | None, deck: str, area: Box, places: int) -> None:
    if hand is None:
        card_art.draw_cards(canvas, [None] * places, area)
    elif hand.cards:
        card_art.draw_cards(canvas, hand.cards, area, deck, hand.unsure)
    else:
        canvas.panel(area.inset(0, 8))
        canvas.text("on the referee's word", area.inset(16), 24, DUST)


def _draw_throw(canvas: Canvas, fight: FightView, stage: Box, keeps_call: bool) -> None:
    """Draws the hand and its stake. With `keeps_call`, the last call stays until one is shown."""
    (left, right), due = stage.split(stage.w * 0.56, 12), fight.instructions.cards_to_show
    if fight.hand:
        canvas.text(fight.hand.label, left.strip(0, 52), 44, BRASS, POSTER)
    else:
        heading = f"{fight.thrower}, show {counted(due, 'card')}"
        canvas.text(heading, left.strip(0, 52), 32, CREAM, POSTER)
    _draw_hand(canvas, fight.hand, fight.deck, left.strip(56, 118), due)
    if fight.stake:
        canvas.panel(right)
        canvas.text(fight.stake.terms, right.inset(12).strip(8, 26), 20, DUST)
        canvas.text(fight.stake.damage, right.inset(12).strip(38, 96), 104, EMBER, POSTER)
        canvas.text(fight.stake.words, right.inset(12).strip(140, 28), 21)
    elif keeps_call:
        _draw_call(canvas, fight, right)
    else:
        canvas.panel(right)
        advice = "Show the hand to the camera, or step to it with PLUS and MINUS."
        canvas.paragraph(advice, right.inset(20, 8), 21, DUST)


def _draw_call(canvas: Canvas, fight: FightView, box: Box) -> None:
    assert fight.call is not None
    canvas.panel(box, lit=True)
    colour = theme.SAGE if fight.call.is_safe else EMBER
    canvas.text(fight.call.name, box.inset(14).strip(14, 64), 58, colour, POSTER)
    canvas.paragraph(fight.instructions.after_call, box.inset(14).strip(82, 84), 32)


def draw_result(canvas: Canvas, fight: FightView, stage: Box) -> None:
    assert fight.call is not None
    (left, right), hand = stage.split(stage.w * 0.56, 12), fight.call.hand
    canvas.text(hand.label if hand else "No hand shown", left.strip(0, 52), 44, DUST, POSTER)
    _draw_hand(canvas, hand, fight.deck, left.strip(56, 118), 0)
    _draw_call(canvas, fight, right)


def _draw_next_up(canvas: Canvas, box: Box, queue: Sequence[Challenge]) -> None:
    star = box.strip(28, 56) if queue else box.strip(46, 130)
    card_art.draw_sign(canvas, theme.STAR, star, BRASS)
    if queue:
        canvas.text("Next up", box.strip(94, 30), 24, BRASS, POSTER)
        canvas.text(queue[0].left, box.strip(128, 28), 23)
        canvas.text("against", box.strip(156, 18), 15, DUST)
        canvas.text(queue[0].right, box.strip(174, 28), 23)


def _draw_ending(canvas: Canvas, fight: FightView, stage: Box, beat: int) -> None:
    assert fight.ending is not None
    canvas.panel(stage, lit=True)
    canvas.text(fight.ending.verdict, stage.inset(110).strip(18, 80), 62, BRASS, POSTER)
    canvas.paragraph(fight.instructions.ending, stage.inset(110).strip(100, 64), 23)
    for suit, x in enumerate((18, 62, stage.w - 102, stage.w - 58)):
        box = Box(stage.x + x, stage.y + 68, 40, 40)
        if fight.ending.earns_dance:
            box = box.strip(-22 if (beat + suit) % 2 else 22, 40)
        card_art.draw_sign(canvas, suit, box, EMBER if suit in (1, 2) else CREAM)
