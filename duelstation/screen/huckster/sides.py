"""Draws a fight's two sides, each in its colour: names, counts, health bars and figures."""

from duelstation.evening import Face
from duelstation.games.huckster import Bar, FighterView, FightView, Place
from duelstation.look import theme
from duelstation.look.theme import Colour, shade, side_colour
from duelstation.screen.canvas import Align, Box, Canvas
from duelstation.screen.huckster.figures import draw_duellist, draw_foe
from duelstation.screen.huckster.stage import Stage

COUNT_SIZE = 160  # its digits stand more than a quarter of the screen high
_NOTCH_CARDS = 5
_MOST_NOTCHES = 12


def draw_score(
    canvas: Canvas, stage: Stage, fighter: FighterView, place: Place, draining: float = 0
) -> None:
    """A fighter's name, bar and count. `draining` cards are gone, but still on the bar."""
    side = place.side
    if stage.has_party and not side:
        _draw_row(canvas, fighter, side, stage.figure(place), draining)
        return
    outer: Align = "right" if side else "left"
    canvas.text(fighter.name, stage.name(side), 36, _colour(fighter, side), theme.POSTER, outer)
    _draw_bar(canvas, fighter, side, stage.bar(side), draining)
    # Three of the poster face's wide digits would have to shrink; the plain face's need not.
    face = theme.POSTER if len(fighter.cards) < 3 else theme.PLAIN
    canvas.text(fighter.cards, stage.count(side), COUNT_SIZE, _count_colour(fighter, side), face)
    canvas.text(fighter.tag, stage.tag(side), 22)


def draw_figure(
    canvas: Canvas, fighter: FighterView, side: int, box: Box, lean: float, picture: Face | None
) -> None:
    if fighter.figure is None:
        colour = _colour(fighter, side)
        draw_duellist(canvas, box.centre[0], box.bottom, box.h, -1 if side else 1, colour, lean)
    else:  # a foe does not fall, but dwindles
        sunk = box.h * lean / 150
        draw_foe(canvas, fighter.figure, picture, box.strip(sunk, box.h - sunk))


def draw_lamplight(canvas: Canvas, side: int, box: Box, is_locked: bool) -> None:
    """The thrower stands in the light of their lamp, which is brighter once the hand has locked."""
    x, _ = box.centre
    colour = side_colour(side)
    top = box.y - 22
    beam = [(x - 9, top), (x + 9, top), (x + 62, box.bottom), (x - 62, box.bottom)]
    canvas.polygon(beam, shade(colour, 0.42 if is_locked else 0.28))
    canvas.fill(Box.around(x, top + 2, 22, 9), colour, 4)
    canvas.fill(Box.around(x, box.bottom + 1, 130, 4), colour, 2)


def draw_strip(canvas: Canvas, fight: FightView, strip: Box) -> None:
    """The two who face each other, in a band that stays above any menu."""
    for side, (fighters, box) in enumerate(zip(fight.sides, strip.columns(2, 16), strict=True)):
        in_play = (one for one in fighters if one.role in ("THROWS", "TARGET"))
        _draw_row(canvas, next(in_play, fighters[0]), side, box, 0)


def _colour(fighter: FighterView, side: int) -> Colour:
    return shade(side_colour(side), 0.55) if fighter.is_out else side_colour(side)


def _count_colour(fighter: FighterView, side: int) -> Colour:
    is_in_danger = fighter.bar and fighter.bar.is_low and fighter.role != "WINNER"
    return theme.DANGER if is_in_danger and not fighter.is_out else _colour(fighter, side)


def _draw_row(canvas: Canvas, fighter: FighterView, side: int, box: Box, draining: float) -> None:
    """The thrower's row is lit and has an arrow; the target's has a red rim."""
    is_thrower = fighter.role == "THROWS"
    canvas.fill(box, shade(side_colour(side), 0.3) if is_thrower else theme.NIGHT, 5)
    if is_thrower:
        canvas.pointer(box.x + 11, box.centre[1], 10)
    if fighter.role == "TARGET":
        canvas.outline(box, theme.DANGER, 2, 5)
    size = min(64, box.h * 1.05)
    words, count = box.inset(13, 2).split(box.w - 26 - size * 1.25, 4)
    name = words.strip(0, words.h * 0.76)
    colour = theme.CREAM if is_thrower else _colour(fighter, side)
    canvas.text(fighter.name, name, min(34, box.h * 0.75), colour, align="left")
    canvas.text(fighter.cards, count, size, _count_colour(fighter, side), align="right")
    _draw_bar(canvas, fighter, side, words.strip(name.h + 1, words.h * 0.2), draining)


def _draw_bar(canvas: Canvas, fighter: FighterView, side: int, box: Box, draining: float) -> None:
    """It empties towards its own edge of the screen. When nearly empty it turns red, and ragged."""
    bar = fighter.bar
    is_in_danger = _count_colour(fighter, side) == theme.DANGER
    canvas.fill(box, shade(theme.DANGER, 0.25) if is_in_danger else theme.NIGHT)
    if is_in_danger:
        for x in range(0, int(box.w - box.h), 2 * int(box.h) + 8):
            tooth = [(x, box.h), (x + box.h / 2, 0), (x + box.h, box.h)]
            canvas.polygon([(box.x + x, box.y + y) for x, y in tooth], shade(theme.DANGER, 0.5))
    if bar:
        _fill_bar(canvas, bar, side, box, _count_colour(fighter, side), draining)
    canvas.outline(box, _count_colour(fighter, side), 1.5 if box.h > 12 else 0.5, 0)


def _fill_bar(
    canvas: Canvas, bar: Bar, side: int, box: Box, colour: Colour, draining: float
) -> None:
    def span(first: float, last: float) -> Box:
        card = box.w / max(1, bar.full)
        part = Box(first * card, box.y, (min(last, bar.full) - first) * card, box.h)
        return (part.mirrored(box.w) if side else part).moved(box.x, 0)

    safe = bar.cards - bar.at_stake
    canvas.fill(span(0, safe), colour)
    if draining:
        canvas.fill(span(bar.cards, bar.cards + draining), theme.CREAM)
    if bar.at_stake:  # it stands proud too, so that it never shows by colour alone
        canvas.fill(span(safe, bar.cards), theme.EMBER)
        canvas.outline(span(safe, bar.cards).inset(-2, -box.h / 8), theme.CREAM, 2, 0)
    if bar.full <= _NOTCH_CARDS * _MOST_NOTCHES and box.h > 8:  # a notch for each draw
        for card in range(_NOTCH_CARDS, safe, _NOTCH_CARDS):
            canvas.fill(span(card, card + 0.2).strip(box.h * 0.6, box.h * 0.4), theme.NIGHT)
