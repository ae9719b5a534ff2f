"""What every screen has at its foot: a status line, and what each button does now."""

from duelstation.devices.buttons import Button
from duelstation.look import theme
from duelstation.screen.canvas import BODY_BOTTOM, HEIGHT, Align, Box, Canvas
from duelstation.session.modes import Controls

_KEYS = dict(zip(Button, ("H", "D", "Enter", "Up", "Down", "Bksp"), strict=True))
_STATUS_HEIGHT = 24
_BADGE_WIDTH = 160


def draw_status(canvas: Canvas, toast: str, warning: str, keeps_video: bool = False) -> None:
    line = Box(8, BODY_BOTTOM + 1, canvas.area.w - 16, _STATUS_HEIGHT - 2)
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
    canvas: Canvas, controls: Controls, pressed: Button | None, show_keys: bool
) -> None:
    top = BODY_BOTTOM + _STATUS_HEIGHT + 1
    bar = Box(8, top, canvas.area.w - 16, HEIGHT - top - 3)
    for button, box in zip(Button, bar.columns(len(Button), 5), strict=True):
        control = controls.get(button)
        canvas.panel(box, lit=button == pressed)
        canvas.hotspots.append((canvas.pixels(box), button))
        heading = box.inset(8).strip(3, 17)
        colour = theme.BRASS if control else theme.FAINT
        align: Align = "left" if show_keys else "centre"
        canvas.text(button.name, heading, 14, colour, theme.POSTER, align)
        if show_keys:
            canvas.text(_KEYS[button], heading, 11, theme.FAINT, align="right")
        if control:
            canvas.text(control.label, box.inset(4).strip(20, 18 if control.held else 28), 17)
        if control and control.held:
            canvas.text(f"hold: {control.held.label}", box.inset(4).strip(38, 13), 12, theme.DUST)
