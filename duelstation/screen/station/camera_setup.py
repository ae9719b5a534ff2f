"""Draws Camera set-up, and the learning of left and right."""

import numpy as np

from duelstation.devices.feed import Feed
from duelstation.look import theme
from duelstation.poker import evaluate
from duelstation.screen import card_art
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.preview import draw_preview
from duelstation.session.camera.cameras import Sight
from duelstation.session.station.camera_setup import CameraSetup
from duelstation.session.station.camera_sides import CameraSides
from duelstation.vision import Locked, sharpness

_GOOD_INDEX = 24  # pixels


def draw_camera_setup(canvas: Canvas, setup: CameraSetup) -> None:
    feed = setup.feed
    sight = setup.cameras.sight
    side = ("left", "right")[setup.side]
    canvas.title(f"Camera set-up: {side}" if len(setup.cameras.feeds) > 1 else "Camera set-up")
    # A sight for an older request will do, so that the preview never flickers.
    if not (feed and feed.latest and sight and sight.request.source is feed):
        sight = None
    body = canvas.body
    picture, aside = body.strip(0, body.h - 4).split(body.w - 250, 12)
    if note := _note(feed):
        canvas.paragraph(note, picture.strip(picture.h - 44, 44), 16, theme.BRASS)
        picture = picture.strip(0, picture.h - 46)
    problem = feed.problem if feed else 'The setting camera.source is "none".'
    draw_preview(canvas, picture, sight, f"No camera.\n{problem}" if problem else "Starting…")
    canvas.panel(aside)
    if sight is None:
        return
    rows = aside.inset(12).strip(6, 138).rows(3)
    for (name, level, advice), row in zip(_advice(sight), rows, strict=True):
        colour = theme.EMBER if advice else theme.SAGE
        canvas.text(name, row.strip(2, 24), 18, align="left")
        canvas.text(advice or "good", row.strip(2, 24), 18, colour, align="right")
        canvas.meter(row.strip(28, 11), level)
    _draw_verdict(canvas, setup.verdict, aside.inset(10).strip(154, 160), sight)


def _draw_verdict(canvas: Canvas, read: Locked | None, area: Box, sight: Sight) -> None:
    if read is None:
        canvas.paragraph(f"Show five cards to try a deck.\n{sight.hint}", area, 19)
        return
    cards, unsure = read
    card_art.draw_cards(canvas, cards, area.strip(4, 60), unsure=unsure)
    canvas.text(evaluate(cards).label, area.strip(68, 30), 24, theme.BRASS, theme.POSTER)
    verdict = "Read clearly. Are these your cards?"
    if unsure:
        verdict = "Read, but not every card for sure."
    canvas.paragraph(verdict, area.strip(100, 56), 17)


def _advice(sight: Sight) -> list[tuple[str, float, str]]:
    """For light, size and focus: a name, a level from 0 to 1, and what to do, if anything."""
    light = "glare" if (sight.frame[::8, ::8].min(axis=2) > 250).mean() > 0.05 else ""
    rows = [("Light", sight.brightness / 255, "add a lamp" if sight.brightness < 80 else light)]
    focus = sharpness(sight.frame, sight.reading)
    if focus is None:
        return [*rows, ("Size", 0, "no cards"), ("Focus", 0, "no cards")]
    size = float(np.median([seen.index_height for seen in sight.reading.seen]))
    rows.append(("Size", size / _GOOD_INDEX / 2, "come closer" if size < _GOOD_INDEX else ""))
    return [*rows, ("Focus", focus, "blurred" if focus < 0.6 else "")]


def _note(feed: Feed | None) -> str:
    """What is unusual about a working camera."""
    if feed is None or feed.latest is None:
        return ""
    if feed.is_mirrored:
        return f"This camera mirrors its picture; the station flips it back. {feed.advice}".strip()
    return feed.advice


def draw_camera_sides(canvas: Canvas, sides: CameraSides) -> None:
    canvas.title("Left and right")
    body = canvas.body
    order = f"Show one card to the camera on the {sides.side.upper()} stand."
    canvas.text(order, body.strip(0, 36), 26, theme.BRASS)
    tip = "Its lamp is blinking. If nothing happens, try another card, or several."
    if all(watch.is_shown_a_card for watch in sides.watches):
        tip = "Both cameras see a card. Keep it where only one can."
    canvas.text(tip, body.strip(36, 26), 18, theme.DUST)
    boxes = body.strip(68, body.h - 72).columns(2, 12)
    for watch, box in zip(sides.watches, boxes, strict=True):
        sight = watch.sight if watch.feed.latest else None
        draw_preview(canvas, box.strip(0, box.h - 28), sight, watch.feed.problem or "Starting…")
        if watch is sides.left:
            canvas.text("This is the left camera.", box.strip(box.h - 26, 26), 18, theme.SAGE)
