"""Draws a fight: its stage from the back to the front, or a moment that takes the whole screen."""

from duelstation.games.huckster import FightView, Place
from duelstation.games.spec import Odds
from duelstation.look import theme
from duelstation.look.theme import CREAM, DUST, EMBER, POSTER, side_colour
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.cheers import draw_confetti
from duelstation.screen.huckster import blows, throw
from duelstation.screen.huckster.banners import draw_banner, draw_champion
from duelstation.screen.huckster.ending import dancing, draw_ending
from duelstation.screen.huckster.opening import draw_cut, draw_pacing
from duelstation.screen.huckster.scenery import set_the_street
from duelstation.screen.huckster.sides import draw_figure, draw_lamplight, draw_score
from duelstation.screen.huckster.stage import Stage
from duelstation.screen.motion import Motion, Motions
from duelstation.screen.preview import draw_preview
from duelstation.session import PublicView, Show
from duelstation.session.huckster.fight_mode import FightMode

_SECRET_DAMAGE = 8  # how large a hit looks when it takes a hidden deck's last cards


def draw_fight(
    canvas: Canvas, mode: FightMode | None, fight: FightView, view: PublicView, motions: Motions
) -> None:
    """Without a `mode` there is no camera's picture, and no choice of who starts."""
    show = view.show
    ending = None if show.is_blow_up else fight.ending
    if show.banner:
        draw_banner(canvas, show.banner, fight, show, motions.banner)
        return
    if ending and show.champion:
        draw_champion(canvas, show.champion, ending.side or 0)
    else:
        set_the_street(canvas, fight.has_boss, show.round)
        _draw_stage(canvas, mode, fight, view, motions)
    if ending:
        draw_confetti(canvas, motions.latest)


def _draw_stage(
    canvas: Canvas, mode: FightMode | None, fight: FightView, view: PublicView, motions: Motions
) -> None:
    show = view.show
    stage = Stage(canvas, fight)
    picture = mode.last_sight() if mode else None
    sight = mode.sight() if mode and not view.is_practice else None  # no one could act on its hint
    hint = sight.hint if sight else ""
    call = show.call_on_show(fight)
    if fight.cut and show.paces_counted is not None:
        draw_pacing(canvas, stage, fight, show, motions.latest)
    elif fight.cut and mode:
        _draw_figures(canvas, stage, fight, show, motions)
        draw_cut(canvas, stage, fight, show, mode.list)
        if show.has_camera:
            draw_preview(canvas, stage.centre.strip(24, 110).inset(6), picture, "")
            canvas.text(hint, stage.centre.strip(136, 24), 20, EMBER)
    elif fight.ending and not show.is_blow_up:
        _draw_figures(canvas, stage, fight, show, motions)
        draw_ending(canvas, stage.floor, fight, view.evening.queue)
    else:
        if call and not call.is_safe:
            damage = call.discarded or _SECRET_DAMAGE
            blows.draw_burst(canvas, motions.blow, stage.centre.strip(20, 120).centre, damage)
        _draw_figures(canvas, stage, fight, show, motions)
        throw.draw_hands(canvas, stage, fight, show, motions.latest, picture)
        throw.draw_centre(canvas, stage, fight, show, motions.blow)
        throw.draw_caption(canvas, stage.caption, fight, show, hint)
        throw.draw_the_call_to_draw(canvas, stage, motions.latest)
        _draw_what_flies(canvas, stage, fight, motions.blow)
        if view.odds and not call:
            _draw_odds(canvas, view.odds, stage.centre.inset(8).strip(140, 20))
    if not call:
        _draw_billing(canvas, stage.centre.strip(-2, 22), fight, view)
    for place, fighter in fight.fighters():  # last, so that no card covers a count
        lost = fight.call.discarded if fight.call and place == fight.call.thrown_at else 0
        draw_score(canvas, stage, fighter, place, blows.still_draining(motions.blow, lost))


def _away_from_the_middle(place: Place) -> int:
    return 1 if place.side else -1


def _draw_figures(
    canvas: Canvas, stage: Stage, fight: FightView, show: Show, motions: Motions
) -> None:
    for place, fighter in fight.fighters():
        if stage.has_party and not place.side:
            continue
        box = stage.figure(place)
        if fighter.role in ("THROWS", "WINNER"):
            draw_lamplight(canvas, place.side, box, fight.hand is not None)
        if fight.call and place == fight.call.thrown_at:
            box = blows.jolted(
                motions.blow, box, _away_from_the_middle(place), fight.call.discarded
            )
        if fighter.role == "WINNER":
            box = dancing(motions.latest, box)
        lean = 90 if fighter.is_out and not show.is_blow_up else 0  # the fall is the banner's
        draw_figure(canvas, fighter, place.side, box, lean, show.foe_picture)


def _draw_what_flies(canvas: Canvas, stage: Stage, fight: FightView, blow: Motion) -> None:
    if call := fight.call:
        thrower = stage.figure(call.thrown_from)
        target = stage.figure(call.thrown_at)
        blows.draw_flight(canvas, blow, thrower, target, side_colour(call.thrown_from.side))
        away = _away_from_the_middle(call.thrown_at)
        colour = side_colour(call.thrown_at.side)
        blows.draw_discards(canvas, blow, target, away, call.discarded, colour)


def _draw_billing(canvas: Canvas, box: Box, fight: FightView, view: PublicView) -> None:
    if view.is_practice:
        canvas.text("PRACTICE: not kept", box, 18, EMBER)
    else:
        canvas.text(view.show.round or fight.heading, box, 22, CREAM, POSTER)


def _draw_odds(canvas: Canvas, odds: Odds, box: Box) -> None:
    percent = round(odds.first_side_wins * 100)
    canvas.text(f"{percent}%", box, 16, theme.LEFT_SIDE, align="left")
    canvas.text(f"at {odds.hits} hits", box.inset(40), 13, DUST)
    canvas.text(f"{100 - percent}%", box, 16, theme.RIGHT_SIDE, align="right")
