"""Draws the learning of keys: what is asked for now, and every answer so far."""

from duelstation.devices.keymap import label_of, name_of
from duelstation.look import theme
from duelstation.screen.canvas import Canvas
from duelstation.session.station.key_learning import MEANINGS, KeyLearning


def draw_key_learning(canvas: Canvas, learning: KeyLearning) -> None:
    canvas.title(learning.title)
    body = canvas.body
    canvas.text(learning.question, body.strip(-4, 44), 32)
    boxes = [box for row in body.strip(46, 204).rows(3, 6) for box in row.columns(3, 6)]
    for (meaning, use), box in zip(MEANINGS.items(), boxes, strict=True):
        canvas.panel(box, lit=meaning == learning.asked)
        name, note = box.inset(10).strip(4, 26).split(box.w * 0.42, 4)
        canvas.text(name_of(meaning), name, 20, theme.BRASS, theme.POSTER, "left")
        canvas.text(use, note, 14, theme.DUST, align="right")
        answer = box.inset(10).strip(32, 28)
        if learning.is_skipped(meaning):
            canvas.text("no key", answer, 22, theme.EMBER)
        else:
            keys = (label_of(key) or key for key in learning.keys_for(meaning))
            canvas.text(" or ".join(keys), answer, 22, theme.SAGE)
    canvas.paragraph(learning.advice, body.strip(254, 48), 18)
    way_out = f"To change nothing, press Esc twice or wait {learning.seconds_left} s."
    canvas.text(way_out, body.strip(302, 22), 16, theme.DUST)
