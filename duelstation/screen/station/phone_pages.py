"""Draws how to reach the phone pages."""

from duelstation.errors import counted
from duelstation.look import theme
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.qr_code import draw_directions, short_address
from duelstation.session.directions import Directions
from duelstation.session.station.phone_pages import PhonePages

_ADVICE_HEIGHT = 74
_OFF = (
    "The pages are off.\n\nSwitched on, they show the duel, queue and standings on any phone or "
    "projector, and let an organiser with the PIN run the evening from a phone."
)


def draw_phone_pages(canvas: Canvas, pages: PhonePages) -> None:
    canvas.title("Phone pages")
    body = canvas.body.strip(0, canvas.body.h - 4)
    server = pages.core.pages
    directions = pages.core.directions.latest()
    if not (pages.is_on and server.is_serving and directions):
        canvas.panel(body)
        trying = f"{server.problem}\nThe station keeps trying."
        waiting = trying if server.problem else "Starting…"
        canvas.paragraph(waiting if pages.is_on else _OFF, body.inset(50, 20), 26)
        return
    *codes, side = body.columns(3 if directions.hotspot else 2, 8)
    draw_directions(canvas, directions, codes)
    advice = side.strip(0, _ADVICE_HEIGHT)
    canvas.panel(advice)
    canvas.paragraph(directions.advice, advice.inset(10, 2), 17)
    top = _ADVICE_HEIGHT + 8
    _draw_organiser(canvas, pages, side.strip(top, side.h - top), directions)


def _draw_organiser(canvas: Canvas, pages: PhonePages, box: Box, directions: Directions) -> None:
    pin = pages.pin
    phones = pages.keys.phones
    canvas.panel(box, lit=pin is not None)
    box = box.inset(12)
    canvas.text("Organisers", box.strip(8, 28), 22, theme.BRASS, theme.POSTER)
    if directions.room:
        limit = f"{directions.room.taken} of {directions.room.now} places are taken"
        canvas.text(limit, box.strip(36, 22), 17, theme.EMBER)
    canvas.paragraph("Use the link at the foot\nof the page, or open", box.strip(60, 46), 17)
    canvas.text(f"{short_address(directions)}/organiser", box.strip(106, 24), 18, theme.BRASS)
    canvas.text("PIN", box.strip(134, 20), 17, theme.DUST)
    if pin:
        canvas.text(f"{pin[:3]} {pin[3:]}", box.strip(154, 50), 48, theme.BRASS)
    else:
        canvas.text("NEXT shows it", box.strip(154, 50), 24, theme.DUST)
    signed_in = f"{counted(phones, 'phone') if phones else 'No phones'} signed in"
    canvas.text(signed_in, box.strip(box.h - 32, 22), 17, theme.DUST)
