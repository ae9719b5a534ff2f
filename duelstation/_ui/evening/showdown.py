"""Drawing a showdown, and its bracket."""

from collections.abc import Sequence
from functools import partial

from duelstation._look import theme
from duelstation._session import Confirm, Control, Controls, Organiser, Paged, Row
from duelstation._ui.canvas import Box, Canvas
from duelstation._ui.evening.players import HOW_TO_IMPORT, PlayerList, describe
from duelstation._ui.screen import Screen
from duelstation.devices.buttons import Button
from duelstation.evening import MAX_ENTRANTS, Bout, Bracket, Evening, Player

_ROUNDS_SHOWN, _BOUTS_SHOWN, _BOUT_HEIGHT, _GAP = 3, 4, 64, 28
_ABOUT = "One loss and you are out. The pairs and any byes are drawn by lot, and fill the queue."


class EntrantsPick(PlayerList):
    title = "Showdown"

    def __init__(self, evening: Evening, organiser: Organiser) -> None:
        super().__init__(evening)
        self._organiser, self._entered = organiser, set[str]()
        if len(self.players()) <= MAX_ENTRANTS:
            self._switch_all()

    def first_rows(self) -> Sequence[Row]:
        note = _ABOUT if self.players() else f"A showdown needs a roster. {HOW_TO_IMPORT}"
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
        self._organiser.draw_showdown(sorted(self._entered))
        self.close()
        self.stack.open(BracketScreen(self._evening))


class BracketScreen(Screen, Paged):
    """The bracket, eight players at a time through three rounds."""

    page_noun = "part"

    def __init__(self, evening: Evening) -> None:
        self._evening = evening

    def _parts(self) -> list[tuple[int, int]]:
        bracket = self._evening.queue.showdown
        return _bracket_parts(bracket) if bracket else []

    def page_count(self) -> int:
        return len(self._parts())

    def controls(self) -> Controls:
        question = "End the showdown? Its bouts leave the queue; its games stay in the history."
        confirm = self.opener(Confirm, "Showdown", question, self._end)
        return super().controls() | {Button.DODGE: Control("end it", confirm)}

    def _end(self) -> None:
        self._evening.queue.end_showdown()
        self.close()

    def draw(self, canvas: Canvas) -> None:
        bracket, parts = self._evening.queue.showdown, self._parts()
        if bracket is None:
            canvas.title("The showdown has ended")
            return
        title = f"{bracket.champion} wins the showdown" if bracket.champion else "Showdown"
        canvas.title(title + self.page_suffix)
        draw_bracket(canvas, bracket, parts[min(self.page, len(parts) - 1)])


def _bracket_parts(bracket: Bracket) -> list[tuple[int, int]]:
    """For each page, a round and the first of its bouts to show. Later rounds come first."""
    starts = range(len(bracket.rounds) - _ROUNDS_SHOWN, -_ROUNDS_SHOWN, -_ROUNDS_SHOWN)
    return [
        (first, slot)
        for first in (max(0, start) for start in starts)
        for slot in range(0, len(bracket.rounds[first]), _BOUTS_SHOWN)
    ]


def part_in_play(bracket: Bracket) -> tuple[int, int]:
    """The last of the bracket's parts that begins with an unfought bout, or else the final's."""
    parts = _bracket_parts(bracket)
    for first, slot in reversed(parts):
        if any(not bout.winner for bout in bracket.rounds[first][slot : slot + _BOUTS_SHOWN]):
            return first, slot
    return parts[0]


def draw_bracket(canvas: Canvas, bracket: Bracket, part: tuple[int, int]) -> None:
    first, slot = part
    rounds = bracket.rounds[first : first + _ROUNDS_SHOWN]
    body = canvas.body.inset(canvas.body.w * (_ROUNDS_SHOWN - len(rounds)) / 8)
    for depth, column in enumerate(body.columns(len(rounds), _GAP)):
        canvas.text(bracket.round_name(first + depth), column.strip(0, 22), 18, theme.DUST)
        shown = rounds[depth][slot // 2**depth : (slot + _BOUTS_SHOWN) // 2**depth]
        cells = column.strip(24, column.h - 24).rows(len(shown))
        for bout, cell in zip(shown, cells, strict=True):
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
        colour = theme.FAINT if bout.winner or not name else theme.CREAM
        words, place = name or ("bye" if bout.is_bye else "…"), line._replace(w=line.w - 16)
        canvas.text(words, place, 20, theme.BRASS if won else colour, align="left")
        if won:
            canvas.pointer(line.right, line.y + line.h / 2, 11)
