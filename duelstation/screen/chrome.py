"""What every screen has at its foot: a status line, and what each button does now."""

from collections.abc import Mapping

from duelstation.devices.buttons import Button
from duelstation.look import theme
from duelstation.screen.canvas import BODY_BOTTOM, HEIGHT, Box, Canvas
from duelstation.session.modes import Controls

_STATUS_HEIGHT = 24
_BADGE_WIDTH = 160
_LETTER_WIDTH = 10.5  # in a button's name


def draw_status(canvas: Canvas, toast: str, warning: str, keeps_video: bool, top: float) -> None:
    line = Box(8, top + 1, canvas.area.w - 16, _STATUS_HEIGHT - 2)
    if keeps_video:
        line, badge = line.split(line.w - _BADGE_WIDTH - 8, 8)
        canvas.fill(badge, theme.EMBER, 5)
        canvas.fill(Box.around(badge.x + 14, badge.centre[1], 11, 11), theme.NIGHT, 6)
        canvas.text("KEEPING VIDEO", badge.inset(12).moved(10, 0), 15, theme.NIGHT)
    if warning:
        place, line = line.split(line.w * 0.4, 8) if toast else (line, line)
        canvas.text(warning, place, 16, theme.EMBER)
    if toast:
        canvas.fill(line, theme.BRASS, 5)
        canvas.text(toast, line.inset(8), 18, theme.NIGHT)


def draw_buttons(
    canvas: Canvas,
    controls: Controls,
    pressed: Button | None,
    keys: Mapping[Button, str],
    top: float,
) -> None:
    """Under a fight's stage they are only small words, but as easy to touch as ever."""
    bar = Box(8, top + _STATUS_HEIGHT + 1, canvas.area.w - 16, HEIGHT - top - _STATUS_HEIGHT - 4)
    for button, box in zip(Button, bar.columns(len(Button), 5), strict=True):
        control = controls.get(button)
        key = keys.get(button, "")
        hold = f"hold: {control.held.label}" if control and control.held else ""
        rise = top - BODY_BOTTOM
        canvas.hotspots.append((canvas.pixels(box.strip(-rise, box.h + rise)), button))
        if not rise:
            label = control.label if control else ""
            _draw_button(canvas, box, button.name, label, key, hold, button == pressed)
        elif control:
            colour = theme.CREAM if button == pressed else theme.DUST
            canvas.text(f"{button.name}: {control.label}", box.strip(0, 14), 13, colour)
            canvas.text(" · ".join(filter(None, [key, hold])), box.strip(15, 13), 11, colour)


def _draw_button(
    canvas: Canvas, box: Box, name: str, label: str, key: str, hold: str, is_pressed: bool
) -> None:
    canvas.panel(box, lit=is_pressed)
    heading = box.inset(8).strip(3, 17)
    _, beside = heading.split(_LETTER_WIDTH * len(name))
    colour = theme.BRASS if label else theme.FAINT
    canvas.text(name, heading, 14, colour, theme.POSTER, "left" if key else "centre")
    canvas.text(key, beside, 11, theme.DUST, align="right")
    canvas.text(label, box.inset(4).strip(20, 18 if hold else 30), 17)
    canvas.text(hold, box.inset(4).strip(38, 13), 12, theme.DUST)
