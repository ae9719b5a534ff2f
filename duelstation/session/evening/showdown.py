"""Drawing a showdown, and its bracket."""

from collections.abc import Callable, Sequence
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.evening import MAX_ENTRANTS, Bout, Bracket, Evening, Player, Showdown
from duelstation.evening.changes import BringBack, DrawShowdown, EndShowdown, ReopenShowdown
from duelstation.look import theme
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.screen import Screen
from duelstation.session import Control, Controls, Organiser, Paged, Pick, Row
from duelstation.session.player_lists import HOW_TO_IMPORT, PlayerList, describe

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
        self._organiser.ask(DrawShowdown(sorted(self._entered)), then=self._show_bracket)

    def _show_bracket(self) -> None:
        self.close()
        self.stack.open(BracketScreen(self._evening, self._organiser))


class BracketPages(Screen, Paged):
    """A bracket, eight players at a time through three rounds."""

    page_noun = "part"

    def __init__(self, bracket: Callable[[], Bracket | None]) -> None:
        self._bracket = bracket

    def _parts(self) -> list[tuple[int, int]]:
        bracket = self._bracket()
        return _bracket_parts(bracket) if bracket else []

    def page_count(self) -> int:
        return len(self._parts())

    def draw(self, canvas: Canvas) -> None:
        bracket, parts = self._bracket(), self._parts()
        if bracket is None:
            canvas.title("The showdown has ended")
            return
        title = f"{bracket.champion} wins the showdown" if bracket.champion else "Showdown"
        canvas.title(title + self.page_suffix)
        draw_bracket(canvas, bracket, parts[min(self.page, len(parts) - 1)])


class BracketScreen(BracketPages):
    """Tonight's bracket. From here it is ended, or someone who was absent is brought back."""

    def __init__(self, evening: Evening, organiser: Organiser) -> None:
        super().__init__(lambda: evening.queue.showdown)
        self._evening, self._organiser = evening, organiser

    def controls(self) -> Controls:
        controls, bracket, ask = super().controls(), self._bracket(), self._organiser.ask
        if bracket is None:
            return controls
        question = "End the showdown? Its bouts leave the queue; its results stay in the history."
        end = partial(ask, EndShowdown(bracket.id), question, self.close)
        controls[Button.DODGE] = Control("end it", end)
        if absentees := bracket.absentees:
            rows = [Row(name, partial(ask, BringBack(bracket.id, at))) for at, name in absentees]
            controls[Button.HIT] = Control("bring back", self.opener(Pick, "Who is here?", rows))
        return controls


class PastBracketScreen(BracketPages):
    """A bracket in the history. One of tonight's that still has bouts to fight can be reopened."""

    def __init__(self, showdown: Showdown, evening: Evening, organiser: Organiser) -> None:
        super().__init__(lambda: showdown.bracket)
        self._can_reopen = showdown.can_reopen(evening.number)
        change = ReopenShowdown(showdown.bracket.id)
        self._reopen = partial(organiser.ask, change, "Reopen this showdown?", self.close)

    def controls(self) -> Controls:
        reopen = {Button.HIT: Control("reopen", self._reopen)} if self._can_reopen else {}
        return super().controls() | reopen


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
        if any(not bout.is_settled for bout in bracket.rounds[first][slot : slot + _BOUTS_SHOWN]):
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
    canvas.panel(box, lit=bout.is_due)
    sides = zip(bout.sides, bout.absent, box.inset(10, 4).rows(2), strict=True)
    for name, is_absent, line in sides:
        won = name is not None and name == bout.winner and not is_absent
        colour = theme.FAINT if bout.is_settled or is_absent or not name else theme.CREAM
        words, place = name or ("bye" if bout.is_bye else "…"), line._replace(w=line.w - 16)
        if is_absent:
            words = f"absent: {name}"
        canvas.text(words, place, 20, theme.BRASS if won else colour, align="left")
        if won:
            canvas.pointer(line.right, line.y + line.h / 2, 11)
