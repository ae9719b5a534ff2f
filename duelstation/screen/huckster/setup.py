"""Draws the setting up of a fight or a skill check."""

from duelstation.games.huckster import CHECK
from duelstation.look import theme
from duelstation.screen.canvas import Canvas
from duelstation.screen.huckster.opening import draw_walk
from duelstation.screen.huckster.scenery import set_the_street
from duelstation.screen.huckster.sides import draw_score
from duelstation.screen.huckster.stage import Stage
from duelstation.screen.widgets import draw_rows_and_panel
from duelstation.session.huckster.check_setup import CheckSetup
from duelstation.session.huckster.foe_setup import FoeSetup
from duelstation.session.huckster.paces import Paces

_WHOM_IT_SUITS = {2: "beginners", 3: "most throwers", 4: "practised throwers", 5: "experts"}


def draw_paces(canvas: Canvas, mode: Paces) -> None:
    fight = mode.view
    set_the_street(canvas, fight.has_boss, mode.round)
    stage = Stage(canvas, fight)
    draw_walk(canvas, stage, fight, 0, None)
    for place, fighter in fight.fighters():
        draw_score(canvas, stage, fighter, place)
    title = "Practice duel" if mode.draft.is_practice else mode.round or "Pace it off"
    canvas.text(title, stage.floor.strip(2, 70), 70 if mode.round else 50, face=theme.POSTER)
    advice = f"{mode.paces} paces each, for {_WHOM_IT_SUITS[mode.paces]}"
    canvas.text(advice, stage.floor.strip(72, 38), 32, theme.BRASS, theme.POSTER)
    start = "Stand back to back, and shuffle as you walk."
    if len(mode.draft.players) > 1 and mode.draft.foe:
        start = f"The party stands in an arc, {2 * mode.paces} paces from its foe."
    if mode.suggestion:
        paces, player = mode.suggestion
        start = f"{player.name}'s throwing ({player.skill}) suggests {paces} paces. {start}"
    words = f"{start} Thrown cards can hurt eyes: wear protection."
    canvas.paragraph(words, stage.floor.strip(112, 46), 18, theme.DUST)


def draw_foe_setup(canvas: Canvas, mode: FoeSetup) -> None:
    area = draw_rows_and_panel(canvas, mode).inset(16)
    canvas.text("The party's chance", area.strip(14, 30), 22)
    if mode.is_count_covered:  # the odds would give it away
        canvas.text("?", area.strip(52, 84), 84, theme.BRASS, theme.POSTER)
        canvas.paragraph("Hold NEXT to see the count for a moment.", area.strip(170, 86), 20)
        return
    if mode.advice is None:
        canvas.text("…", area.strip(52, 84), 84, theme.BRASS, theme.POSTER)
        return
    (chance, throws), even = mode.advice
    canvas.text(f"{chance:.0%}", area.strip(52, 84), 84, theme.BRASS, theme.POSTER)
    canvas.meter(area.strip(146, 14), chance)
    canvas.paragraph(f"About {throws:.0f} throws.\nEven at {even} cards.", area.strip(170, 86), 20)
    assumed = "Simulated: the party hits {}% of the time, the foe {}%.".format(*mode.hit_percents)
    canvas.paragraph(assumed, area.strip(260, 46), 15, theme.DUST)


def draw_check_setup(canvas: Canvas, mode: CheckSetup) -> None:
    body = canvas.body
    view = CHECK.view(mode.check, None)
    assert view is not None
    specialty = "No specialty: five cards"
    if view.specialty:
        specialty = f"{view.specialty}: the best five of seven cards"
    canvas.title(mode.title)
    canvas.text(view.terms, body.strip(6, 60), 46, face=theme.POSTER)
    canvas.text(specialty, body.strip(70, 32), 24, theme.DUST)
    box = body.inset(body.w / 2 - 220).strip(118, 160)
    canvas.panel(box, lit=True)
    figure = "…" if mode.chance is None else _percent(mode.chance)
    canvas.text(figure, box.inset(16).strip(14, 100), 92, theme.BRASS, theme.POSTER)
    canvas.text("exact chance of passing", box.strip(116, 30), 21)
    advice = "The authors advise Ten-high to Three of a Kind."
    canvas.text(advice, body.strip(288, 28), 18, theme.DUST)


def _percent(chance: float) -> str:
    """A chance, with enough places that it reads as 0% or 100% only if it is."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    margin = min(chance, 1 - chance)
    places = next((n for n in (1, 2, 3) if round(margin * 10 ** (n + 1), 2) >= 0.05), 4)
    return f"{chance:.{places}%}"
