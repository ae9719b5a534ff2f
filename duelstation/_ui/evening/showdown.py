"""Drawing a showdown, and its bracket."""

import random
from collections.abc import Hashable, Sequence
from functools import partial

from duelstation._look import theme
from duelstation._ui.canvas import Box, Canvas
from duelstation._ui.evening.players import HOW_TO_IMPORT, PlayerList, describe
from duelstation._ui.screen import Control, Controls, Desk, Screen
from duelstation._ui.widgets import Confirm, Row
from duelstation.devices.buttons import Button
from duelstation.evening import MAX_ENTRANTS, Bout, Bracket, Player

_ROUNDS_SHOWN, _BOUTS_SHOWN, _BOUT_HEIGHT, _GAP = 3, 4, 64, 28


def showdown_screen(desk: Desk) -> Screen:
    return BracketScreen(desk) if desk.library.evening.queue.showdown else EntrantsPick(desk)


class EntrantsPick(PlayerList):
    title = "Showdown"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._entered: set[str] = set()
        if len(self.players()) <= MAX_ENTRANTS:
            self._switch_all()

    def first_rows(self) -> Sequence[Row]:
        note = (
            "One loss and you are out. The pairs and any byes are drawn by lot, and fill the queue."
        )
        if not self.players():
            note = f"A showdown needs a roster. {HOW_TO_IMPORT}"
        return [
            Row("Make the draw", self._draw, f"{len(self._entered)} players", note),
            Row("Take everyone out" if self._entered else "Enter everyone", self._switch_all),
        ]

    def player_row(self, player: Player) -> Row:
        switch = partial(self._entered.symmetric_difference_update, [player.name])
        entered = "in" if player.name in self._entered else "out"
        return Row(player.name, switch, entered, describe(player))

    def _switch_all(self) -> None:
        self._entered = set() if self._entered else {player.name for player in self.players()}

    def _draw(self) -> None:
        seeds = random.sample(sorted(self._entered), len(self._entered))
        self.desk.library.evening.queue.draw_showdown(seeds)
        self.close()
        self.desk.open(BracketScreen(self.desk))


class BracketScreen(Screen):
    """Eight players at a time, through three rounds."""

    title = "Showdown"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._place = 0

    @property
    def _bracket(self) -> Bracket | None:
        return self.desk.library.evening.queue.showdown

    def tick(self) -> Hashable:
        return self._bracket

    def _views(self) -> list[tuple[int, int]]:
        """Each is a round, and the first of its bouts to show. Later rounds come first."""
        rounds = self._bracket.rounds if self._bracket else ()
        starts = range(len(rounds) - _ROUNDS_SHOWN, -_ROUNDS_SHOWN, -_ROUNDS_SHOWN)
        return [
            (first, slot)
            for first in (max(0, start) for start in starts)
            for slot in range(0, len(rounds[first]), _BOUTS_SHOWN)
        ]

    def controls(self) -> Controls:
        controls = super().controls() | {Button.NEXT: Control("done", self.close)}
        if len(self._views()) > 1:
            controls[Button.PLUS] = Control("part before", partial(self._turn, -1))
            controls[Button.MINUS] = Control("part after", partial(self._turn, 1))
        question = "End the showdown? Its bouts leave the queue; its games stay in the history."
        confirm = Confirm(self.desk, "Showdown", question, self._end)
        return controls | {Button.DODGE: Control("end it", partial(self.desk.open, confirm))}

    def _turn(self, step: int) -> None:
        self._place += step

    def _end(self) -> None:
        self.desk.library.evening.queue.end_showdown()
        self.close()

    def draw(self, canvas: Canvas) -> None:
        bracket, views = self._bracket, self._views()
        if bracket is None:
            canvas.title("The showdown has ended")
            return
        place = self._place % len(views)
        title = f"{bracket.champion} wins the showdown" if bracket.champion else self.title
        canvas.title(title + f"  ({place + 1} of {len(views)})" * (len(views) > 1))
        first, slot = views[place]
        rounds = bracket.rounds[first : first + _ROUNDS_SHOWN]
        body = self.body(canvas)
        body = body.inset(body.w * (_ROUNDS_SHOWN - len(rounds)) / 8)
        for depth, (bouts, column) in enumerate(
            zip(rounds, body.columns(len(rounds), _GAP), strict=True)
        ):
            canvas.text(bracket.round_name(first + depth), column.strip(0, 22), 18, theme.DUST)
            shown = bouts[slot >> depth : (slot + _BOUTS_SHOWN) >> depth]
            for bout, cell in zip(
                shown, column.strip(24, column.h - 24).rows(len(shown)), strict=True
            ):
                _draw_bout(canvas, bout, cell, is_fed=depth > 0)


def _draw_bout(canvas: Canvas, bout: Bout, cell: Box, is_fed: bool) -> None:
    box = cell.inset(0, (cell.h - _BOUT_HEIGHT) / 2)
    if is_fed:
        stem = Box(cell.x - _GAP / 2, cell.y + cell.h / 4, 2, cell.h / 2)
        canvas.fill(stem, theme.RIM)
        for x, y in (-_GAP / 2, 0), (-_GAP / 2, stem.h - 2), (0, stem.h / 2):
            canvas.fill(Box(stem.x + x, stem.y + y, _GAP / 2, 2), theme.RIM)
    canvas.panel(box, lit=bool(bout.left and bout.right and not bout.winner))
    for name, line in zip((bout.left, bout.right), box.inset(10, 4).rows(2), strict=True):
        won = name is not None and name == bout.winner
        colour = theme.BRASS if won else theme.FAINT if bout.winner or not name else theme.CREAM
        words = name or ("bye" if bout.is_bye else "…")
        canvas.text(words, line._replace(w=line.w - 16), 20, colour, align="left")
        if won:
            canvas.pointer(line.right, line.y + line.h / 2, 11)
