"""The history as files: tables for a spreadsheet, records for `replay`, and the chronicle."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from duelstation.evening.entry import Entry
from duelstation.evening.evening import Evening
from duelstation.evening.showdowns import Showdown
from duelstation.evening.standing import standings
from duelstation.games.results import Unmasked

KINDS = ("games", "throws", "standings", "records", "showdowns", "chronicle")
KINDS_WITH_SHOWDOWNS = ("records", "showdowns", "chronicle")
_SUFFIXES = {"records": "txt", "chronicle": "html"}
_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")
_Row = Sequence[object]


def export(
    kind: str, entries: Iterable[Entry], evening: Evening, showdowns: Sequence[Showdown] = ()
) -> bytes:
    """One of the KINDS of file. All but the chronicle hold hidden names and counts."""
    if kind == "chronicle":
        from duelstation.evening.chronicle import chronicle  # not needed to start the station

        return chronicle(entries, evening, showdowns).encode()
    if kind == "records":
        lines = [line for entry in entries for line in _record(entry)]
        lines += [f"# {line}" for showdown in showdowns for line in showdown.in_words()]
        return "".join(f"{line}\n" for line in lines).encode()
    if kind == "showdowns":
        return _csv(_bouts(showdowns))
    if kind == "standings":
        return _csv(_standings(entries, evening.roster.is_stand_in))
    return _csv(_games(entries) if kind == "games" else _throws(entries))


def file_name(kind: str, evening: int | None) -> str:
    which = "all-evenings" if evening is None else f"evening-{evening}"
    return f"duelstation-{which}-{kind}.{_SUFFIXES.get(kind, 'csv')}"


def _csv(rows: Iterable[_Row]) -> bytes:
    """A table's bytes, with the byte-order mark that Excel needs to read accents.

    All text is quoted, so that a spreadsheet that also splits at semicolons keeps a name whole.
    """
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: object) -> object:
    if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return "" if cell is None else cell


def _corrections(entry: Entry) -> list[str]:
    given = [" and ".join(names) for names in entry.transfers()] if entry.credits else []
    return [f"given to {new}, from {old}" for old, new in pairwise(given)]


def _record(entry: Entry) -> Iterator[str]:
    kept = entry.kept
    result = entry.result
    yield f"# Game {kept.number}, evening {entry.evening}. {result.title}: {result.verdict}"
    if result.status == "unreadable":
        yield from (f"# {line}" for line in (f"game {kept.game}", *kept.lines))
    else:
        yield from (f"# Corrected: {words}" for words in _corrections(entry))
        yield f"game {kept.game}"
        yield from map(str, entry.actions())
    yield ""


def _games(entries: Iterable[Entry]) -> Iterator[_Row]:
    yield "evening game kind status players winners result throws seconds corrections".split()
    for entry in entries:
        result = entry.result
        corrections = "; ".join(_corrections(entry))
        unmasked = result.unmasked or Unmasked(result.names, result.winners)
        game = entry.evening, entry.kept.number, entry.kept.game, result.status
        people = ", ".join(unmasked.names), ", ".join(unmasked.winners)
        yield *game, *people, result.verdict, unmasked.throws, entry.seconds, corrections


def _throws(entries: Iterable[Entry]) -> Iterator[_Row]:
    """The throws that stand; the records have those that were undone."""
    call = "call target discarded thrower_left target_left"
    yield f"evening game status throw thrower hand cards {call}".split()
    for entry in entries:
        result = entry.result
        if result.unmasked and result.unmasked.throws:
            for row in entry.spec.throws(entry.standing_moves()):
                yield entry.evening, entry.kept.number, result.status, *row


def _bouts(showdowns: Iterable[Showdown]) -> Iterator[_Row]:
    yield "evening showdown round left right winner result champion".split()
    for evening, number, bracket, _ in showdowns:
        for place, bout in bracket.bouts():
            sides = bracket.round_name(place), bout.left, bout.right
            yield evening, number, *sides, bout.winner, bout.outcome, bracket.champion


def _standings(entries: Iterable[Entry], is_stand_in: Callable[[str], bool]) -> Iterator[_Row]:
    yield "place name wins losses throws hits hit_percent best_hand".split()
    for place, row in enumerate(standings(entries, is_stand_in), 1):
        percent = None if row.hit_rate is None else round(100 * row.hit_rate)
        best = None if row.best is None else row.best.word
        yield place, row.name, row.wins, row.losses, row.throws, row.hits, percent, best
