"""Draws the teaching of a pack: the card that is wanted, the camera, and the card before."""

from duelstation.evening import KnownPack
from duelstation.look import theme
from duelstation.screen import card_art
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.preview import draw_preview
from duelstation.session.station.syllabus import Subject
from duelstation.session.station.teaching import Teaching

_HOW = "Hold it alone before the camera, upright, with all four edges showing."


def draw_teaching(canvas: Canvas, teaching: Teaching) -> None:
    canvas.title(teaching.title)
    body = canvas.body
    pack = teaching.pack
    canvas.text(teaching.subject.label, body.strip(0, 62), 56, theme.CREAM, theme.POSTER)
    picture, aside = body.strip(66, 212).split(body.w - 330, 12)
    draw_preview(canvas, picture, teaching.last_sight(), "No camera.")
    words, before = aside.split(aside.w - 130, 10)
    advice = teaching.advice
    canvas.paragraph(
        advice or _HOW, words, 26 if advice else 19, theme.EMBER if advice else theme.DUST
    )
    if shown := teaching.twin or teaching.last:
        _draw_learnt(canvas, pack, shown, before)
    taught = sum(subject.name in pack.faces for subject in teaching.subjects)
    count, meter = body.strip(288, 26).split(110, 6)
    canvas.text(f"{taught} of {len(teaching.subjects)}", count, 22, theme.BRASS)
    canvas.meter(meter.inset(0, 6), taught / len(teaching.subjects))


def _draw_learnt(canvas: Canvas, pack: KnownPack, subject: Subject, area: Box) -> None:
    """So that a card that was learnt under the wrong name is noticed."""
    if face := pack.faces.get(subject.name):
        canvas.text("Learnt", area.strip(0, 22), 17, theme.DUST)
        box = area.strip(26, area.h - 26)
        card_art.draw_taught_face(canvas, face, subject.label, box, theme.BLACK_INK)
