"""Draws the stage before the first throw: back to back, the paces walked off, and the cut."""

from pytweening import easeInOutSine

from duelstation.evening import Face
from duelstation.games.events import EventKind
from duelstation.games.huckster import FightView, Place
from duelstation.look.theme import CREAM, EMBER, POSTER, side_colour
from duelstation.screen import card_art
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.cheers import stamp
from duelstation.screen.huckster.figures import draw_duellist
from duelstation.screen.huckster.sides import draw_figure
from duelstation.screen.huckster.stage import Stage
from duelstation.screen.motion import Motion
from duelstation.screen.widgets import draw_rows
from duelstation.session import Show
from duelstation.session.modes import RowList

_BACK_TO_BACK = 26  # from the middle to each figure


def draw_walk(
    canvas: Canvas, stage: Stage, fight: FightView, walked: float, picture: Face | None
) -> None:
    """Duellists who have walked this share of their paces; or the foe, and whoever faces it."""
    for side, facing in enumerate((-1, 1)):
        box = stage.figure(Place(side, 0))
        if not fight.has_boss:
            start = canvas.area.w / 2 + facing * _BACK_TO_BACK
            x = start + (box.centre[0] - start) * walked
            draw_duellist(canvas, x, box.bottom, box.h, facing, side_colour(side))
        elif side or not stage.has_party:
            draw_figure(canvas, fight.sides[side][0], side, box, 0, picture)


def draw_pacing(canvas: Canvas, stage: Stage, fight: FightView, show: Show, motion: Motion) -> None:
    counted = show.paces_counted or 0
    step = motion.done(EventKind.PACED, 0, 0.45)
    walked = (counted - 1 + easeInOutSine(step)) / (fight.paces or 1) if counted else 0
    draw_walk(canvas, stage, fight, walked, show.foe_picture)
    words = stage.floor.strip(0, stage.floor.h - stage.caption.h)
    stance = "Take your places" if fight.has_boss else "Back to back"
    if counted:
        stamp(canvas, str(counted), words, 160, CREAM, max(0.1, step))
    elif fight.told:
        canvas.paragraph(fight.told, words, 40, EMBER)
    else:
        canvas.text(stance, words, 96, CREAM, POSTER)
    records = dict(show.records)
    for side, box in enumerate(stage.caption.columns(2, 30)):
        record = "" if fight.has_boss else records.get(fight.sides[side][0].name, "")
        canvas.text(record, box, 30, side_colour(side))


def draw_cut(canvas: Canvas, stage: Stage, fight: FightView, show: Show, rows: RowList) -> None:
    cut = fight.cut
    assert cut is not None
    heading = f"{'A tie! ' if cut.is_tie else ''}{cut.cutter}, cut and show a card"
    if cut.winner:
        heading = f"{cut.winner} wins the cut: first or second?"
    elif not (show.has_camera or any(card is not None for card in cut.cards)):
        heading = "Cut the decks. Who throws first?"
    canvas.text(heading, stage.floor.strip(0, 44), 34, CREAM, POSTER)
    below = stage.floor.strip(50, 130)
    for side, x in enumerate((below.x + 4, below.right - 92)):
        box = Box(x, below.y + 2, 88, 122)
        canvas.fill(box.inset(-3, -3), side_colour(side), 8)
        card_art.draw_card(canvas, cut.cards[side], box, show.pack_of(Place(side, 0)))
    draw_rows(canvas, rows, below.inset(110), 43)
