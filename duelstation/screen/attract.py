"""Draws what the crowd sees between games: the attract loop's slides, and a showdown's draw."""

from duelstation.devices.buttons import Button
from duelstation.evening import Bracket
from duelstation.look import theme
from duelstation.look.theme import BRASS, CREAM, DUST, POSTER
from duelstation.screen import card_art
from duelstation.screen.bracket import draw_bracket
from duelstation.screen.canvas import BODY_BOTTOM, Box, Canvas
from duelstation.screen.huckster.figures import draw_duellist
from duelstation.screen.qr_code import draw_directions
from duelstation.session import Slide
from duelstation.session.evening.draw import PAIRS_SHOWN, DrawReveal
from duelstation.session.evening.showdown import part_in_play


def draw_slide(canvas: Canvas, slide: Slide, showdown: Bracket | None) -> None:
    canvas.title(slide.title)
    body = canvas.body
    if slide.kind == "bracket" and showdown:
        draw_bracket(canvas, showdown, part_in_play(showdown))
    elif slide.directions:
        count = 2 if slide.directions.hotspot else 1
        boxes = body.inset(body.w / 2 - 170 * count).columns(count, 12)
        draw_directions(canvas, slide.directions, boxes)
    elif slide.kind == "how_to_play":
        _draw_how_to_play(canvas, slide)
    elif slide.rows:
        _draw_rows(canvas, slide, body.inset(70), min(54, body.h / len(slide.rows)))
    else:
        _draw_poster(canvas, slide)
    foot = Box(20, BODY_BOTTOM + 22, body.w, 36)
    canvas.text(slide.footnote, foot, 30)
    canvas.text("Press any button", foot.strip(38, 20), 15, DUST)
    canvas.hotspots.append((canvas.surface.get_rect(), Button.NEXT))


def draw_reveal(canvas: Canvas, reveal: DrawReveal) -> None:
    slide = reveal.slide
    canvas.title("  ".join([slide.title, slide.footnote]))
    for pair, row in zip(slide.rows, canvas.body.rows(PAIRS_SHOWN, 6), strict=False):
        canvas.panel(row, lit=pair is slide.rows[-1])
        left, right = row.inset(12, 5).columns(2, 50)
        canvas.text(pair[0], left, 44, theme.LEFT_SIDE, POSTER, "right")
        canvas.text("v" if pair[1] else "", Box.around(*row.centre, 40, 40), 32, CREAM, POSTER)
        colour = theme.RIGHT_SIDE if pair[1] else DUST
        canvas.text(pair[1] or "has a bye", right, 44 if pair[1] else 28, colour, POSTER, "left")


def _draw_poster(canvas: Canvas, slide: Slide) -> None:
    box = canvas.body.inset(10, 4)
    canvas.panel(box, lit=True)
    if slide.kind == "next_up":
        left, right = slide.headline
        words = box.inset(120)
        draw_duellist(canvas, box.x + 66, box.bottom - 50, 190, 1, theme.LEFT_SIDE)
        draw_duellist(canvas, box.right - 66, box.bottom - 50, 190, -1, theme.RIGHT_SIDE)
        canvas.text(left, words.strip(20, 112), 84, theme.LEFT_SIDE, POSTER)
        canvas.text("against", words.strip(138, 40), 32, CREAM, POSTER)
        canvas.text(right, words.strip(184, 112), 84, theme.RIGHT_SIDE, POSTER)
        return
    if slide.kind == "title":
        card_art.draw_cards(canvas, card_art.DEAD_MANS_HAND, box.strip(30, 150))
    else:
        card_art.draw_sign(canvas, theme.STAR, box.strip(30, 150), BRASS)
    canvas.text(slide.headline[0], box.inset(24).strip(196, 100), 76, BRASS, POSTER)


def _draw_rows(canvas: Canvas, slide: Slide, box: Box, height: float) -> None:
    for place, (name, figure) in enumerate(slide.rows):
        line = box.strip(place * height, height - 5)
        canvas.panel(line, lit=slide.kind == "standings" and place == 0)
        words, figures = line.inset(14).split(line.w - 28 - height * 2.2)
        canvas.text(name, words, height * 0.58, align="left")
        canvas.text(figure, figures, height * 0.66, BRASS, POSTER, "right")


def _draw_how_to_play(canvas: Canvas, slide: Slide) -> None:
    steps, chart = canvas.body.split(canvas.body.w * 0.56, 14)
    for number, (step, box) in enumerate(zip(slide.headline, steps.rows(3, 6), strict=True), 1):
        canvas.panel(box)
        figure, words = box.inset(10, 4).split(64)
        canvas.text(str(number), figure, 64, BRASS, POSTER)
        canvas.paragraph(step, words, 28)
    canvas.text("Damage", chart.strip(0, 44), 30, DUST, POSTER)
    _draw_rows(canvas, slide, chart.strip(50, chart.h - 45), (chart.h - 45) / len(slide.rows))
