"""Draws the self-test, and its test of the buttons."""

from functools import partial

from duelstation.devices.buttons import Button
from duelstation.doctor.finding import Finding, Verdict
from duelstation.look import theme
from duelstation.screen.canvas import Box, Canvas
from duelstation.session.station.button_test import ButtonTest
from duelstation.session.station.self_test import SelfTest

_COLOURS = {Verdict.GOOD: theme.SAGE, Verdict.FAILED: theme.EMBER}


def draw_self_test(canvas: Canvas, test: SelfTest) -> None:
    """Draws every row at once, unlike a menu, and gives the note the larger share."""
    canvas.title(test.title)
    body = canvas.body
    lines, aside = body.strip(0, body.h - 4).split(body.w * 0.45, 14)
    chosen = test.list.current.label
    boxes = lines.rows(len(test.findings), 2)
    for place, (row, box) in enumerate(zip(test.rows(), boxes, strict=True)):
        canvas.panel(box, row.label == chosen)
        if row.label == chosen:
            canvas.pointer(box.x + 21, box.y + box.h / 2, 10)
        label, value = Box(box.x + 30, box.y, box.w - 42, box.h).split(box.w * 0.5)
        canvas.text(row.label, label, 18, align="left")
        canvas.text(row.value, value, 18, colour_of(test.findings[row.label]), align="right")
        canvas.on_click(box, partial(setattr, test.list, "place", place))
    canvas.panel(aside)
    canvas.text(chosen, aside.strip(10, 36), 28, colour_of(test.findings[chosen]), theme.POSTER)
    finding = test.findings[chosen]
    note = aside.inset(18).strip(54, aside.h - 64)
    canvas.paragraph(finding.detail if finding else "Checking…", note, 21, align="left")


def colour_of(finding: Finding | None) -> theme.Colour:
    return _COLOURS.get(finding.verdict, theme.DUST) if finding else theme.DUST


def draw_button_test(canvas: Canvas, test: ButtonTest) -> None:
    canvas.title("Button test")
    body = canvas.body
    boxes = [box for row in body.strip(0, 276).rows(2, 10) for box in row.columns(3, 10)]
    for button, box in zip(Button, boxes, strict=True):
        state = test.state(button)
        colour = {"works": theme.SAGE, "press it": theme.CREAM}.get(state, theme.EMBER)
        canvas.panel(box, lit=state == "works")
        canvas.text(button.name, box.strip(14, 44), 34, theme.BRASS, theme.POSTER)
        canvas.text(state, box.strip(60, 34), 26, colour)
        if test.buttons.is_wired:
            canvas.text(f"GPIO {test.gpio.pins[button]}", box.strip(96, 22), 16, theme.DUST)
    note = f"Press each button once. This closes by itself in {test.seconds_left} s."
    canvas.text(note, body.strip(284, 32), 20)
