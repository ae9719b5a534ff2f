"""The cut, and its winner's choice of order."""

from collections.abc import Callable
from functools import partial

from duelstation._look import theme
from duelstation._ui import card_art
from duelstation._ui.canvas import Box, Canvas
from duelstation._ui.huckster.narration import name_of
from duelstation._ui.widgets import Row
from duelstation.games.huckster import Fight, Fighter
from duelstation.record import Action


def next_to_cut(fight: Fight) -> Fighter | None:
    """The first player cuts for a party. After a tie both cut again."""
    if fight.begun or fight.over or fight.cut_winner:
        return None
    side = 1 - fight.side_of(fight.cuts[0][0]) if len(fight.cuts) == 1 else 0
    return fight.sides[side][0]


def cut_rows(fight: Fight, act: Callable[[Action], None], key_cut: Callable[[], None]) -> list[Row]:
    def first(label: str, name: str) -> Row:
        return Row(label, partial(act, Action.of("first", name)))

    if winner := fight.cut_winner:
        other = fight.sides[1 - fight.side_of(winner)][0]
        return [first("Throw first", winner), first("Throw second", other.name)]
    leaders = [side[0] for side in fight.sides]
    starts = [
        first(f"{name_of(fight, f.name)} throws first", f.name)
        for f in (*leaders, *fight.sides[0][1:])
    ]
    cutter = next_to_cut(fight) or leaders[0]
    return [*starts[:2], Row(f"Key the cut of {name_of(fight, cutter.name)}", key_cut), *starts[2:]]


def draw_cut(canvas: Canvas, fight: Fight, stage: Box) -> Box:
    """Returns the place for the rows."""
    cutter = next_to_cut(fight)
    if cutter is None:
        heading = f"{name_of(fight, fight.cut_winner or '')} wins the cut: first or second?"
    else:
        tie = "A tie! " * (len(fight.cuts) == 2)
        heading = f"{tie}{name_of(fight, cutter.name)}, cut and show a card"
    canvas.text(heading, stage.strip(0, 46), 32, theme.CREAM, theme.POSTER)
    below = stage.strip(52, 124)
    cuts = {fight.side_of(name): card for name, card in fight.cuts}
    for side, x in enumerate((below.x + 40, below.right - 124)):
        card_art.draw_card(
            canvas, cuts.get(side), Box(x, below.y, 84, 118), fight.rules.value("deck")
        )
    return below.inset(160)
