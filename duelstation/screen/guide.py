"""Draws the guided duel's own parts: its lesson above the real screen, and its verdicts."""

from duelstation.look import theme
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.station.self_test import colour_of
from duelstation.session.huckster.guide.verdict import Verdicts

LESSON_HEIGHT = 66


def draw_lesson(canvas: Canvas, words: str) -> None:
    box = Box(8, 4, canvas.area.w - 16, LESSON_HEIGHT - 8)
    canvas.fill(box, theme.CREAM, 7)
    canvas.paragraph(words, box.inset(12, 1), 21, theme.NIGHT)


def draw_verdicts(canvas: Canvas, verdicts: Verdicts) -> None:
    canvas.title(verdicts.title)
    body = canvas.body
    boxes = body.strip(0, 288).rows(len(verdicts.findings), 6)
    for (name, finding), box in zip(verdicts.findings.items(), boxes, strict=True):
        canvas.panel(box)
        heading, detail = box.inset(14, 6).split(150, 14)
        canvas.text(name, heading.strip(4, 40), 30, theme.BRASS, theme.POSTER)
        canvas.text(finding.verdict.value, heading.strip(44, 30), 22, colour_of(finding))
        canvas.paragraph(finding.detail, detail, 20)
    again = "For the next new referee: Other fights > Guided duel."
    canvas.text(again, body.strip(294, 26), 18, theme.DUST)
