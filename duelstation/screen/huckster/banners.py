"""Draws what takes the whole screen: a rare hand, a last stand, a knockout or a champion."""

import math

from duelstation.games.huckster import FightView
from duelstation.look import theme
from duelstation.look.theme import CREAM, POSTER, side_colour
from duelstation.screen import card_art
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.cheers import draw_star_burst, stamp
from duelstation.screen.huckster.blows import scatter_cards
from duelstation.screen.huckster.scenery import set_the_rays
from duelstation.screen.huckster.sides import draw_figure
from duelstation.screen.huckster.stage import STAGE_BOTTOM
from duelstation.screen.motion import Motion
from duelstation.session import Show
from duelstation.session.view import Banner

_HEARTBEATS_A_SECOND = 1.1


def draw_banner(
    canvas: Canvas, banner: Banner, fight: FightView, show: Show, motion: Motion
) -> None:
    """The `motion` counts from the banner's own start."""
    side = banner.place.side
    colour = side_colour(side)
    set_the_rays(canvas, colour if banner.kind == "rare_hand" else theme.DANGER)
    whole = Box(20, 0, canvas.area.w - 40, STAGE_BOTTOM)
    middle = whole.strip(150, 200)
    if banner.kind == "rare_hand" and fight.hand and fight.stake:
        draw_star_burst(canvas, motion, motion.share(0.1, 1.4), middle)
        if fight.hand.cards:
            card_art.draw_cards(canvas, fight.hand.cards, middle, show.pack, fight.hand.unsure)
        else:
            canvas.text(fight.stake.damage, middle, 220, CREAM, POSTER)
    else:
        is_out = banner.kind == "knockout"
        lean = 90 * motion.share(0.2, 0.5) ** 2 if is_out else 0
        fighter = fight.sides[side][banner.place.row]._replace(is_out=False)
        figure = Box.around(*middle.centre, 240, middle.h)
        draw_figure(canvas, fighter, side, figure, lean, show.foe_picture)
        if is_out:
            scatter_cards(canvas, motion, motion.share(0.1, 1.6), middle, 12, 0, colour)
        elif not motion.is_gentle:
            swell = math.sin(motion.seconds * math.pi * _HEARTBEATS_A_SECOND) ** 2
            canvas.outline(canvas.area, theme.DANGER, 4 + 8 * swell, 0)
    landed = 1 if motion.is_gentle else motion.share(-0.03, 0.25)
    stamp(canvas, banner.title, whole.strip(12, 130), 130, CREAM, landed)
    canvas.text(banner.line, whole.strip(358, 62), 52, colour, POSTER)


def draw_champion(canvas: Canvas, name: str, side: int) -> None:
    colour = side_colour(side)
    set_the_rays(canvas, colour)
    whole = Box(20, 0, canvas.area.w - 40, STAGE_BOTTOM)
    canvas.text("Champion of the showdown", whole.strip(10, 70), 60, CREAM, POSTER)
    star = Box.around(whole.centre[0], 176, 190, 190)
    card_art.draw_sign(canvas, theme.STAR, star, colour)
    canvas.text("1", star.strip(68, 66), 64, theme.NIGHT, POSTER)
    canvas.text(name, whole.strip(276, 146), 130, colour, POSTER)
