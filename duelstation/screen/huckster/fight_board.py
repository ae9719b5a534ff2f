"""Lays out a fight: the decks and the camera above; the opening, a throw or the ending below."""

from duelstation.games.huckster import FightView, Place
from duelstation.games.spec import Odds
from duelstation.look import theme
from duelstation.look.theme import BRASS, DUST, EMBER, POSTER
from duelstation.screen import card_art
from duelstation.screen.canvas import BODY_BOTTOM, Box, Canvas
from duelstation.screen.cheers import draw_confetti
from duelstation.screen.huckster import blows
from duelstation.screen.huckster.ending import draw_ending, draw_next_up
from duelstation.screen.huckster.opening import draw_cut, draw_opening
from duelstation.screen.huckster.sides import draw_fighter, places_in
from duelstation.screen.huckster.throw import draw_throw
from duelstation.screen.motion import Motion
from duelstation.screen.preview import draw_preview
from duelstation.session import PublicView, Show
from duelstation.session.huckster.fight_mode import FightMode

_MIDDLE_WIDTH = 196
_TOP_HEIGHT = 232
_Places = dict[Place, Box]


def draw_fight(
    canvas: Canvas, mode: FightMode | None, fight: FightView, view: PublicView, motion: Motion
) -> None:
    """Without a `mode` there is no camera's picture, and no choice of who starts."""
    top = Box(8, 5, canvas.area.w - 16, _TOP_HEIGHT)
    show = view.show
    left, rest = top.split((top.w - _MIDDLE_WIDTH) / 2 - 8, 8)
    middle, right = rest.split(_MIDDLE_WIDTH, 8)
    stage = Box(8, top.bottom + 5, top.w, BODY_BOTTOM - top.bottom - 7)
    places = {
        Place(side, row): cell
        for side, box in enumerate((left, right))
        for row, cell in enumerate(places_in(box, len(fight.sides[side])))
    }
    _draw_middle(canvas, mode, fight, view, middle)
    if fight.ending:
        draw_ending(canvas, fight, show.champion, motion, stage)
    elif fight.cut and show.paces_counted is not None:
        draw_opening(canvas, fight, show, motion, stage)
    elif fight.cut and mode:
        draw_cut(canvas, fight, show, mode.list, stage)
    else:
        draw_throw(canvas, fight, show, motion, stage, right if fight.turn else left)
    _draw_fighters(canvas, fight, show, motion, places)  # last, so that no card covers a count
    if motion.kinds:
        _draw_what_flies(canvas, fight, motion, places)


def _draw_fighters(
    canvas: Canvas, fight: FightView, show: Show, motion: Motion, places: _Places
) -> None:
    for place, box in places.items():
        fighter = fight.sides[place.side][place.row]
        draining = 0.0
        if fight.call and place == fight.call.thrown_at:
            box = blows.jolted(motion, box)
            draining = blows.still_draining(motion, fight.call.discarded)
        draw_fighter(canvas, fighter, box, draining, show.foe_picture)
        if fighter.is_last_stand:
            blows.draw_heartbeat(canvas, motion, box)


def _draw_what_flies(canvas: Canvas, fight: FightView, motion: Motion, places: _Places) -> None:
    if call := fight.call:
        thrower = places[call.thrown_from]
        blows.draw_flight(canvas, motion, thrower, places[call.thrown_at], call.discarded)
    for place in fight.just_out:
        blows.draw_knockout(canvas, motion, places[place])
    draw_confetti(canvas, motion)


def _draw_middle(
    canvas: Canvas, mode: FightMode | None, fight: FightView, view: PublicView, box: Box
) -> None:
    if view.is_practice:
        canvas.text("PRACTICE: not kept", box.strip(0, 22), 17, EMBER)
    elif fight.has_boss:
        canvas.text(fight.heading, box.strip(0, 24), 24, EMBER, POSTER)
    else:
        canvas.text(fight.heading, box.strip(0, 22), 17, DUST)
    if fight.ending:
        draw_next_up(canvas, box, view.evening.queue, view.show.champion is not None)
        return
    if view.show.has_camera and mode:
        sight = None if view.is_practice else mode.sight()  # nobody could act on its hint
        draw_preview(canvas, box.strip(28, 118), mode.last_sight(), "")
        canvas.text(sight.hint if sight else "", box.strip(150, 24), 20, EMBER)
    else:
        card_art.draw_sign(canvas, theme.STAR, box.strip(46, 110), theme.RIM)
    _draw_turn(canvas, fight, view.odds, box.strip(180, 50))


def _draw_turn(canvas: Canvas, fight: FightView, odds: Odds | None, box: Box) -> None:
    row = box.strip(0, 22 if odds else 44)
    if fight.turn is not None:
        x, direction = (row.right, 1) if fight.turn else (row.x, -1)
        canvas.pointer(x, row.y + row.h / 2, row.h * 0.7, direction)
        canvas.text(f"throw {fight.throws + 1}", row.inset(34), 22, face=POSTER)
    if odds:
        figures = box.strip(22, 18)
        percent = round(odds.first_side_wins * 100)
        canvas.text(f"{percent}%", figures, 16, BRASS, align="left")
        canvas.text(f"at {odds.hits} hits", figures.inset(42), 13, DUST)
        canvas.text(f"{100 - percent}%", figures, 16, align="right")
        canvas.meter(box.strip(41, 9), odds.first_side_wins)
