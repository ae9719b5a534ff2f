"""Shares the top of a story's board among its seats, with as much of each as there is room for."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from duelstation.cards import Card
from duelstation.games.story import Seat, Trait
from duelstation.look import theme
from duelstation.screen.canvas import LEAST_SIZE, Box
from duelstation.screen.story.blocks import Block, block_of, width_of

GAP = 4
PADDING = 6, 3
NAME_GAIN = 1.4  # of a name in the poster face, over the seat's other words
CARD_WIDTH = 2.3  # of a day card beside its words, as a multiple of their size
_ATTRIBUTES = 3  # the first of a sheet's traits
_SIZES = range(LEAST_SIZE, 18)
_ACROSS = range(3, 10)
_LONG_WORD = 16  # letters, past which a word may be split


class Detail(Enum):
    WHOLE = auto()
    PLAIN = auto()  # without bonds, day cards and the like
    CLOSE = auto()  # three abilities or attributes, side by side
    NAME = auto()  # and one figure


class Cell(NamedTuple):
    block: Block
    colour: theme.Colour
    is_gone: bool = False
    card: Card | None = None
    is_card_below: bool = False

    @property
    def height(self) -> float:
        return self.block.height + (self.block.step + 1) * self.is_card_below


@dataclass(frozen=True)
class Plan:
    """A seat from top to bottom: its name and `figure`, tokens or health, and `rows` of words."""

    seat: Seat
    name: Block
    is_poster: bool
    figure: str
    gauge: float  # its height
    rows: list[list[Cell]]

    @cached_property
    def broken(self) -> list[str]:
        blocks = self.name, *(cell.block for row in self.rows for cell in row)
        return [word for block in blocks for word in block.broken]

    @property
    def head(self) -> float:
        return self.name.height * (NAME_GAIN if self.is_poster else 1)

    @cached_property
    def height(self) -> float:
        rows = sum(max(cell.height for cell in row) for row in self.rows)
        return self.head + self.gauge + rows + 2 * PADDING[1]


Columns = list[list[Plan]]


@lru_cache(maxsize=1)  # for each frame of an animation
def plan_seats(scale: float, seats: Sequence[Seat], face: str, area: Box) -> list[tuple[Plan, Box]]:
    """Each seat and its place. In a crowd they lose detail, and never a name."""
    columns = _best_columns(scale, seats, face, area)
    tallest = min(area.h, max(map(_height_of, columns)))
    places = []
    boxes = area.columns(max(_ACROSS[0], len(columns)), GAP)
    for column, box in zip(columns, boxes, strict=False):
        spare = (tallest - _height_of(column)) / len(column)
        top = 0.0
        for plan in column:
            places.append((plan, box.strip(top, plan.height + spare)))
            top += plan.height + spare + GAP
    return places


def _height_of(column: list[Plan]) -> float:
    return sum(plan.height + GAP for plan in column) - GAP


def _broken_in(columns: Columns) -> int:
    return sum(len(plan.broken) for column in columns for plan in column)


def _best_columns(scale: float, seats: Sequence[Seat], face: str, area: Box) -> Columns:
    best = None
    for detail in Detail:
        for size in _SIZES:
            tries = (_columns(scale, seats, face, area, n, size, detail) for n in _ACROSS)
            if (columns := next(filter(None, tries), None)) is None:
                break
            if best and _broken_in(columns) > _broken_in(best):
                break
            best = columns
        if best:
            return best
    # Names far longer than anyone's own get a line each, and are cut short.
    plans = [Plan(seat, Block((seat.name,), LEAST_SIZE), False, "", 0, []) for seat in seats]
    return [plans[start : start + 4] for start in range(0, len(plans), 4)]


def _columns(
    scale: float,
    seats: Sequence[Seat],
    face: str,
    area: Box,
    across: int,
    size: int,
    detail: Detail,
) -> Columns | None:
    """Short seats share a column, if they must. None if so many columns cannot hold them all."""
    width = area.columns(across, GAP)[0].w - 2 * PADDING[0]
    columns: Columns = []
    for place, seat in enumerate(seats):
        plan = _plan(scale, seat, face, width, size, detail)
        if plan.height > area.h or any(len(word) <= _LONG_WORD for word in plan.broken):
            return None
        is_short_of_columns = len(seats) - place > across - len(columns)
        if columns and is_short_of_columns and _height_of([*columns[-1], plan]) <= area.h:
            columns[-1].append(plan)
        elif len(columns) < across:
            columns.append([plan])
        else:
            return None
    return columns


@lru_cache(maxsize=1024)  # an answer changes one seat or two
def _plan(scale: float, seat: Seat, face: str, width: float, size: int, detail: Detail) -> Plan:
    figure = _figure(seat, detail)
    room = width - (width_of(scale, figure, size) + GAP if figure else 0)
    is_poster = width_of(scale, seat.name, size * NAME_GAIN, face) <= room
    name = Block((seat.name,), size) if is_poster else block_of(scale, seat.name, room, size)
    if detail is Detail.NAME:
        return Plan(seat, name, is_poster, figure, 0, [])
    gauge = size * 0.65 if seat.health and detail is not Detail.CLOSE else 0
    if seat.tokens is not None and detail is Detail.WHOLE:
        gauge = size * 1.6
    rows = []
    for row in _rows(seat, detail):
        each = (width + GAP) / len(row) - GAP
        cells = [_cell(scale, trait, colour, each, size) for trait, colour in row]
        is_below = any(cell.is_card_below for cell in cells)  # so that a row's cards line up
        rows.append([cell._replace(is_card_below=is_below) for cell in cells])
    return Plan(seat, name, is_poster, figure, gauge, rows)


def _figure(seat: Seat, detail: Detail) -> str:
    if seat.health:
        return "{}/{}".format(*seat.health)
    if seat.tokens is not None:
        return str(seat.tokens)
    if detail is Detail.NAME and seat.traits:
        return f"{sum(not trait.is_gone for trait in seat.traits)}/{len(seat.traits)}"
    return ""


def _rows(seat: Seat, detail: Detail) -> list[list[tuple[Trait, theme.Colour]]]:
    """Each trait's label has all of its words."""
    is_whole = detail is Detail.WHOLE
    has_a_part = seat.role in ("Survivor", "Narrator", "Survived")
    role = [(Trait(seat.role), theme.SAGE if has_a_part else theme.DUST)]
    rows = [role] if seat.role and (is_whole or seat.tokens is not None) else []
    if seat.tokens is not None:
        themes = [[(Trait(f"{one.label}: {one.value}"), theme.DUST)] for one in seat.traits]
        return rows + themes if is_whole else rows
    if seat.health:
        traits = [
            (Trait(f"{label} {value}", "", card if is_whole else None, is_gone), theme.CREAM)
            for label, value, card, is_gone, _ in seat.traits
        ]
        powers = [] if detail is Detail.CLOSE else traits[_ATTRIBUTES:]
        return [*rows, traits[:_ATTRIBUTES], *([power] for power in powers)]
    for trait in seat.traits:
        colour = theme.EMBER if trait.value.startswith("-") else theme.CREAM
        rows.append([(trait._replace(label=f"{trait.value} {trait.label}".strip()), colour)])
    if detail is Detail.CLOSE and rows:
        return [[cell for (cell,) in rows]]
    for bond in seat.bonds if is_whole else ():
        colour = theme.SAGE if bond.label == "Friend" else theme.EMBER
        rows.append([(bond._replace(label=f"{bond.label.lower()}: {bond.value}"), colour)])
    return rows


def _cell(scale: float, trait: Trait, colour: theme.Colour, width: float, size: int) -> Cell:
    block = block_of(scale, trait.label, width, size)
    last = width_of(scale, block.lines[-1], size) if block.lines else 0
    is_card_below = trait.card is not None and last + GAP + size * CARD_WIDTH > width
    return Cell(block, colour, trait.is_gone, trait.card, is_card_below)
