"""Finds the column of the players' names, or those of their parts. In any doubt, it asks."""

import re
from collections.abc import Hashable, Sequence

from duelstation.errors import quoted
from duelstation.evening.player import name_key
from duelstation.evening.sign_up.heading import NAMING, PARTS
from duelstation.evening.sign_up.layout import Report
from duelstation.evening.sign_up.sheet import EMAIL, SheetRow
from duelstation.evening.sign_up.table import SheetTable
from duelstation.evening.vocabulary import answer_kinds

Way = list[int]  # the columns that make a name, in the order that they are joined

_NO_LETTERS = re.compile(r"[\d\W]++")
_MOST_COLUMNS = 12  # with names, which keeps the comparing short
_MOST_WORDS = 5  # in a name


def name_columns(table: SheetTable, free: list[int], report: Report) -> Way:
    """The columns of the name, from among those that are `free`; none if it had to ask."""
    headings = table.meanings
    certain = [at for at in free if headings[at].is_a_name]
    # A form's own Name column may be empty, and one headed Attendees may hold a count.
    filled = [at for at in certain if _holds_names(table, at)][:_MOST_COLUMNS]
    if not filled and (not table.rows or len(headings) == 1):
        filled = certain
    real = _ways(table, [at for at in filled if "character" not in headings[at].kinds])
    played = _ways(table, [at for at in filled if "character" in headings[at].kinds])
    if not real and not played:
        report.ask("name", "It is not clear where the players' names are; which column has them?")
        return []

    taken = max(real or played, key=lambda way: sum(map(len, _names(table, way))))
    # A sheet that sets the player against the character has not said which of them duels.
    is_either = not real or "player" in headings[taken[0]].kinds
    rivals = real + (played if is_either else [])
    rivals += [[at] for at in filled if not real and headings[at].field == "last"]
    unsure = [at for at in free if at not in certain and _looks_like_names(table, at)]
    rivals += [[at] for at in _may_be_names(table, unsure, taken)]
    if len(taken) == 2 and abs(taken[0] - taken[1]) == 2:
        between = sum(taken) // 2  # it may hold a 'van' or a 'de'
        if between in free and headings[between].is_strange and _holds_names(table, between):
            rivals.append([between])
    for rival in rivals:
        if row := _row_that_differs(table, rival, taken):
            one, other = (
                f"{table.label(*way)} (such as {quoted(row.joined(way))})"
                for way in sorted([taken, rival])
            )
            report.ask("name", f"Are the players' names in {one}, in {other}, or in both?")
            return []
    if played:
        passed_over = [way for way in played if way != taken]
        rest = f", not from {table.label(*passed_over[0])}" if passed_over else ""
        report.note(f"The names were taken from {table.label(*taken)}{rest}.")
    return taken


def _ways(table: SheetTable, columns: list[int]) -> list[Way]:
    """Each way to make a name from these columns."""
    headings = table.meanings
    part = {field: [at for at in columns if headings[at].field == field] for field in NAMING}
    firsts = part["first"]
    lasts = part["last"]
    if lasts and not firsts:  # Nombre, Apellidos
        firsts = [at for at in part["name"] if not _includes(table, at, lasts[0])]
    elif firsts and not lasts and "paired" in headings[firsts[0]].kinds:  # Vorname, Name
        lasts = [at for at in part["name"] if not _includes(table, at, firsts[0])]
    wholes = [[at] for at in part["name"] if at not in firsts + lasts]
    ends = [[*part["between"], last, *part["second_last"]] for last in lasts] or [[]]
    return wholes + [[first, *end] for first in firsts for end in ends]


def _may_be_names(table: SheetTable, unsure: list[int], taken: Way) -> list[int]:
    """The columns of uncertain heading that may be a better name than `taken`, or half of it."""
    headings = table.meanings
    ours = headings[taken[0]].kinds
    names = _names(table, taken)
    strange = [at for at in unsure if headings[at].is_strange]
    named = [at for at in unsure if headings[at].field in NAMING]
    named = [at for at in named if "character" not in headings[at].kinds]
    if "character" in ours or not _is_varied(names):  # a kiosk gives everyone one name
        return named + strange
    if len(taken) == 1 and _most([len(name) < 2 for name in names]):
        is_half = ours & {"first", "paired"}
        return named + [at for at in strange if is_half or abs(at - taken[0]) == 1]
    # Other people's names come later on a form than the player's own.
    own = [at for at in named if at < min(taken) or headings[at].kinds & {"player", "person"}]
    return [at for at in own if "name" in headings[at].kinds]


def _holds_names(table: SheetTable, column: int) -> bool:
    return _most([not _is_no_name(answer) for answer in table.answers(column)])


def _is_no_name(answer: str) -> bool:
    is_ticked = answer_kinds(answer) & {"yes", "no"}
    return bool(is_ticked or EMAIL.fullmatch(answer) or _NO_LETTERS.fullmatch(answer))


def _looks_like_names(table: SheetTable, column: int) -> bool:
    shaped = [
        len(answer.split()) <= _MOST_WORDS
        and not answer.split()[-1].islower()
        and not re.search(r"[\d@]", answer)
        and not answer_kinds(answer)
        for answer in table.answers(column)
    ]
    return _most(shaped) and _is_varied(table.answers(column))


def _is_varied(names: Sequence[Hashable]) -> bool:
    filled = [name for name in names if name]
    return 2 * len(set(filled)) > len(filled)


def _includes(table: SheetTable, whole: int, part: int) -> bool:
    pairs = zip(_names(table, [whole]), _names(table, [part]), strict=True)
    return _most([half <= name for name, half in pairs if name and half])


def _row_that_differs(table: SheetTable, rival: Way, taken: Way) -> SheetRow | None:
    """The first in which the rival says something else. Parts of a name may say less."""
    may_be_less = table.meanings[rival[0]].field in PARTS
    for row, one, other in zip(table.rows, _names(table, rival), _names(table, taken), strict=True):
        if one and one != other and not (may_be_less and one < other):
            return row
    return None


def _names(table: SheetTable, way: Way) -> list[frozenset[str]]:
    """The words that these columns hold in each row, ready to compare."""
    return [frozenset(name_key(row.joined(way)).replace(",", " ").split()) for row in table.rows]


def _most(tests: list[bool]) -> bool:
    return 2 * sum(tests) > len(tests)
