"""Draws a fight's two sides: each fighter's name, count and health bar."""

import math

from duelstation.evening import Face
from duelstation.games.huckster import Bar, FighterView, FightView
from duelstation.look import theme
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.huckster.figures import draw_foe

COUNT_SIZE = 160  # its digits stand more than a quarter of the screen high
_NOTCH_CARDS = 5
_MOST_NOTCHES = 12


def places_in(box: Box, count: int, most_rows: int = 4) -> list[Box]:
    """Where each of a side's fighters goes."""
    columns = box.columns(math.ceil(count / most_rows), 4)
    depth = math.ceil(count / len(columns))
    return [cell for column in columns for cell in column.rows(depth, 4)][:count]


def draw_fighter(
    canvas: Canvas, fighter: FighterView, box: Box, draining: float = 0, picture: Face | None = None
) -> None:
    """A fighter, laid out to suit the box. `draining` cards are gone, but still on the bar."""
    canvas.panel(box, lit=fighter.role in ("THROWS", "WINNER"))
    if fighter.is_last_stand or (fighter.figure is not None and fighter.role != "THROWS"):
        canvas.outline(box, theme.EMBER, 4 if fighter.is_last_stand else 2)
    if box.h > 150:
        _draw_large(canvas, fighter, box, draining, picture)
    else:
        _draw_small(canvas, fighter, box, draining)


def draw_strip(canvas: Canvas, fight: FightView, strip: Box) -> None:
    """Both sides in a band, which stays above any menu."""
    share = 0.68 if len(fight.sides[0]) > 2 else 0.5
    for side, box in zip(fight.sides, strip.split(strip.w * share - 4, 8), strict=True):
        places = places_in(box, len(side), 1 if len(side) < 4 else 2)
        for fighter, place in zip(side, places, strict=True):
            draw_fighter(canvas, fighter, place)


def _colour(fighter: FighterView) -> theme.Colour:
    if fighter.role in ("THROWS", "WINNER"):
        return theme.BRASS
    return theme.FAINT if fighter.is_out else theme.CREAM


def _tag(fighter: FighterView) -> str:
    if fighter.role in ("WINNER", "OUT"):
        return fighter.role
    state = "LAST STAND" if fighter.is_last_stand else ""
    if fighter.is_empty:
        state = "empty, still in"
    return " · ".join(part for part in (fighter.role, state, fighter.talent) if part)


def _draw_large(
    canvas: Canvas, fighter: FighterView, box: Box, draining: float, picture: Face | None
) -> None:
    colour = _colour(fighter)
    inside = box.inset(13)
    canvas.text(fighter.name, inside.strip(9, 32), 28, colour, theme.POSTER)
    # Three of the poster face's wide digits would have to shrink; the plain face's need not.
    face = theme.POSTER if len(fighter.cards) < 3 else theme.PLAIN
    count = inside.strip(42, 130)
    size = COUNT_SIZE
    if fighter.figure is not None:
        portrait, count = count.split(count.w * 0.48, 6)
        draw_foe(canvas, fighter.figure, picture, portrait.inset(0, 3))
        size = 100
    canvas.text(fighter.cards, count, size, colour, face)
    _draw_bar(canvas, fighter, inside.strip(175, 30), draining)
    is_grave = fighter.is_out or fighter.is_last_stand
    canvas.text(_tag(fighter), inside.strip(206, 19), 17, theme.EMBER if is_grave else theme.CREAM)


def _draw_small(canvas: Canvas, fighter: FighterView, box: Box, draining: float) -> None:
    colour = _colour(fighter)
    inside = box.inset(8, min(8, box.h / 10))
    size = min(inside.h * 1.1, box.w * 0.27)
    words, count = inside.split(inside.w - size * 1.35 - 4, 4)
    name = words.strip(0, words.h * 0.38)
    bar = words.strip(words.h * 0.62, words.h * 0.38)
    canvas.text(fighter.name, name, min(24, name.h, box.w / 8), colour, align="left")
    tag = words.strip(name.h, bar.y - name.bottom)
    canvas.text(_tag(fighter), tag, min(14, tag.h), theme.DUST, align="left")
    canvas.text(fighter.cards, count, size, colour, theme.POSTER, "right")
    _draw_bar(canvas, fighter, bar, draining)


def _draw_bar(canvas: Canvas, fighter: FighterView, box: Box, draining: float) -> None:
    canvas.fill(box, theme.NIGHT)
    if fighter.bar:
        _fill_bar(canvas, fighter.bar, box, theme.FAINT if fighter.is_out else theme.SAGE, draining)
    elif not fighter.is_out:
        canvas.text("?  ?  ?", box, box.h * 0.8, theme.DUST)
    canvas.outline(box, theme.RIM, 1.5, 0)


def _fill_bar(canvas: Canvas, bar: Bar, box: Box, colour: theme.Colour, draining: float) -> None:
    def span(first: float, last: float) -> Box:
        card = box.w / max(1, bar.full)
        return Box(box.x + first * card, box.y, (min(last, bar.full) - first) * card, box.h)

    safe = bar.cards - bar.at_stake
    canvas.fill(span(0, safe), colour)
    if draining:
        canvas.fill(span(bar.cards, bar.cards + draining), theme.CREAM)
    if bar.at_stake:  # it stands proud too, so that it never shows by colour alone
        canvas.fill(span(safe, bar.cards), theme.EMBER)
        canvas.outline(span(safe, bar.cards).inset(-2, -3), theme.CREAM, 2, 0)
    if bar.full <= _NOTCH_CARDS * _MOST_NOTCHES:  # a notch for each draw
        notch = canvas.pixels(Box(box.x, box.y + box.h * 0.6, 1.5, box.h * 0.4))
        for card in range(_NOTCH_CARDS, safe, _NOTCH_CARDS):
            along = round(card / bar.full * box.w * canvas.scale)
            canvas.surface.fill(theme.NIGHT, notch.move(along, 0))
