"""Draws the stage before the first throw: the paces walked off, and then the cut."""

from pytweening import easeInOutSine, easeOutCubic

from duelstation.games.events import EventKind
from duelstation.games.huckster import FightView, Place
from duelstation.look import theme
from duelstation.look.theme import BRASS, CREAM, DUST, POSTER
from duelstation.screen import card_art
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.cheers import stamp
from duelstation.screen.huckster.figures import draw_duellist, draw_foe
from duelstation.screen.motion import Motion
from duelstation.screen.widgets import draw_rows
from duelstation.session import Show
from duelstation.session.modes import RowList

_FIGURE_HEIGHT = 104


def draw_opening(canvas: Canvas, fight: FightView, show: Show, motion: Motion, stage: Box) -> None:
    counted = show.paces_counted or 0
    records = dict(show.records)
    canvas.panel(stage)
    ground = stage.y + _FIGURE_HEIGHT + 8
    middle = stage.centre[0]
    canvas.fill(Box(stage.x + 12, ground, stage.w - 24, 2), theme.RIM)
    step = motion.done(EventKind.PACED, 0, 0.45)
    walked = (counted - 1 + easeInOutSine(step)) / (fight.paces or 1) if counted else 0
    halves = stage.inset(14).columns(2, 30)
    for side, facing, words in zip(fight.sides, (-1, 1), halves, strict=True):
        x = middle + facing * (24 + walked * (stage.w / 2 - 100))
        if side[0].figure is not None:
            arrived = easeOutCubic(motion.done(EventKind.BOSS_OPENED, 0, 0.6))
            where = Box.around(x + 46, ground - 52 + 60 * (1 - arrived), 110, 92)
            draw_foe(canvas, side[0].figure, show.foe_picture, where)
        else:
            for place in reversed(range(min(3, len(side)))):
                colour = (DUST, theme.FAINT, theme.RIM)[place]
                behind = facing * 24 * place
                draw_duellist(canvas, x + behind, ground, _FIGURE_HEIGHT, facing, colour)
        record = records.get(side[0].name, "") if len(side) == 1 and side[0].figure is None else ""
        canvas.text("" if fight.told else record, words.strip(_FIGURE_HEIGHT + 14, 32), 26, CREAM)
    canvas.paragraph(fight.told, stage.inset(14).strip(_FIGURE_HEIGHT + 12, 40), 24, CREAM)
    if counted:
        stamp(canvas, str(counted), Box.around(middle, stage.y + 60, 120, 100), 104, BRASS, step)
    else:
        before, after = ("Take your", "places") if fight.has_boss else ("Back", "to back")
        left, right = stage.inset(14).strip(30, 60).columns(2, 270)
        canvas.text(before, left, 48, BRASS, POSTER, "right")
        canvas.text(after, right, 48, BRASS, POSTER, "left")


def draw_cut(canvas: Canvas, fight: FightView, show: Show, rows: RowList, stage: Box) -> None:
    cut = fight.cut
    below = stage.strip(36, 120)
    assert cut is not None
    heading = f"{'A tie! ' if cut.is_tie else ''}{cut.cutter}, cut and show a card"
    if cut.winner:
        heading = f"{cut.winner} wins the cut: first or second?"
    elif not (show.has_camera or any(card is not None for card in cut.cards)):
        heading = "Cut the decks. Who throws first?"
    canvas.text(heading, stage.strip(0, 32), 28, CREAM, POSTER)
    for side, x in enumerate((below.x + 40, below.right - 124)):
        pack = show.pack_of(Place(side, 0))
        card_art.draw_card(canvas, cut.cards[side], Box(x, below.y, 84, 116), pack)
    draw_rows(canvas, rows, below.inset(160))
