"""Draws the setting up of a fight or a skill check."""

from duelstation.games.huckster import CHECK
from duelstation.look import theme
from duelstation.screen.canvas import Canvas
from duelstation.screen.widgets import draw_rows_and_panel
from duelstation.session.huckster.check_setup import CheckSetup
from duelstation.session.huckster.foe_setup import FoeSetup
from duelstation.session.huckster.paces import Paces

_WHOM_IT_SUITS = {2: "beginners", 3: "most throwers", 4: "practised throwers", 5: "experts"}


def draw_paces(canvas: Canvas, mode: Paces) -> None:
    stage = mode.draft.challenge.stage if mode.draft.challenge else ""
    canvas.title("Practice duel" if mode.draft.is_practice else stage or "Pace it off")
    body = canvas.body
    canvas.text(mode.summary, body.strip(0, 34), 24)
    canvas.text(str(mode.paces), body.strip(44, 140), 165, theme.BRASS, theme.POSTER)
    middle = canvas.area.w / 2
    y = body.y + 114
    for side in (-1, 1):
        for pace in range(mode.paces):
            canvas.pointer(middle + side * (130 + pace * 52), y, 26, side)
    advice = f"paces each, for {_WHOM_IT_SUITS[mode.paces]}"
    canvas.text(advice, body.strip(196, 40), 30, face=theme.POSTER)
    start = "Start back to back, and shuffle as you walk."
    if len(mode.draft.players) > 1 and mode.draft.foe:
        start = f"The party stands in an arc, {2 * mode.paces} paces from its foe."
    if mode.suggestion:
        paces, player = mode.suggestion
        start = f"{player.name}'s throwing ({player.skill}) suggests {paces} paces.\n{start}"
    words = f"{start}\nThrown cards can hurt eyes: wear protection."
    canvas.paragraph(words, body.strip(240, 82), 20, theme.DUST)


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
