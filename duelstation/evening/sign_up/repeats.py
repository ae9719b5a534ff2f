"""Sorts out the rows that share a name: a form sent twice, or two people with one name."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import count

from duelstation.errors import quoted
from duelstation.evening.player import name_key
from duelstation.evening.sign_up.layout import Report
from duelstation.evening.sign_up.sheet import SheetRow
from duelstation.evening.sign_up.table import SheetTable
from duelstation.evening.sign_up.times import sent_last

_ALIKE = 0.75  # Cole and Cloe are, and Ada and Ida are not
_Person = list[SheetRow]  # the rows that one person sent


def people_in(table: SheetTable, name: list[int], report: Report) -> list[tuple[str, SheetRow]]:
    """Each person's name, which no other has, and the row that they sent last."""
    namesakes: dict[str, list[_Person]] = {}
    at_address: dict[str, _Person] = {}
    people = []
    for row in table.rows:
        earlier = namesakes.setdefault(name_key(row.joined(name)), [])
        address = name_key(row.joined(table.email_columns[:1]))
        if earlier:
            person = _person_of(row, row.joined(name), earlier, table, report)
        else:
            person = _misspelt(row, at_address.get(address, []), name, report)
        if not person:
            people.append(person)
        if not person or not earlier:
            earlier.append(person)
        person.append(row)
        if "@" in address:
            at_address[address] = person

    named: dict[str, tuple[str, SheetRow]] = {}
    times = table.columns_with("time")
    for person in people:
        # Microsoft Forms puts the time of an edit, if there was one, after that of the entry.
        stamps = [next(filter(None, map(row.cell, reversed(times))), "") for row in person]
        stands = person[sent_last(stamps)] if len(person) > 1 else person[0]
        called = stands.joined(name)
        if len(person) > 1:
            rows = ", ".join(str(row.number) for row in person[:10])
            report.note(f"{quoted(called)} is in rows {rows}; row {stands.number} stands.")
        if name_key(called) in named:
            numbered = (f"{called} ({number})" for number in count(2))
            called = next(one for one in numbered if name_key(one) not in namesakes)
            namesakes[name_key(called)] = []
            report.note(f"Row {stands.number} is on the roster as {quoted(called)}.")
        named[name_key(called)] = called, stands
    return list(named.values())


def _misspelt(row: SheetRow, sender: _Person, name: list[int], report: Report) -> _Person:
    """The earlier sender at this address, if the row only corrects their name, or else none."""
    if not sender:
        return []
    ours, theirs = (set(name_key(one.joined(name)).split()) for one in (row, sender[-1]))
    spellings = " ".join(sorted(ours - theirs)), " ".join(sorted(theirs - ours))
    if all(spellings) and SequenceMatcher(None, *spellings).ratio() < _ALIKE:
        return []  # a family may share an address
    names = " and ".join(quoted(one.joined(name)) for one in (sender[-1], row))
    words = f"{names} have one e-mail address; is that one person or two?"
    return _ask(row, words, [sender], report)


def _person_of(
    row: SheetRow, name: str, earlier: list[_Person], table: SheetTable, report: Report
) -> _Person:
    """The rows of the earlier person whom this row is about, or none if it is somebody new."""
    emails = table.email_columns
    if (row.number, "new") not in report.answers:
        for person in earlier:
            shared = [at for at in emails if "@" in row.cell(at) and "@" in person[-1].cell(at)]
            is_alike = list(map(name_key, row.filled)) == list(map(name_key, person[-1].filled))
            if is_alike or (shared and not _difference(row, person[-1:], shared)):
                return person
    first = earlier[0][0]
    personal = emails + table.columns_with("personal", "character")
    telling = _difference(row, earlier[0][:10], personal)
    added = table.columns_with("time", "serial")
    is_form = bool(added) or any(heading.endswith("?") for heading in table.headings)
    # A form is often sent twice, and two people seldom share a full name.
    is_resent = is_form and " " in name and not telling and len(earlier) == 1
    answered = [at for at in range(len(row.cells)) if at not in added]
    shown = telling or _difference(row, [first], answered)
    words = f"{quoted(name)} is also in row {first.number}{shown}; is that one person or two?"
    return _ask(row, words, earlier, report, is_resent)


def _ask(
    row: SheetRow, words: str, earlier: list[_Person], report: Report, is_likely: bool = False
) -> _Person:
    persons = {f"same-as-{person[0].number}": person for person in earlier}
    choices = {answer: f"The same as row {rows[0].number}" for answer, rows in persons.items()}
    likely = next(iter(persons)) if is_likely else None
    answer = report.ask_of_row(row.number, words, choices | {"new": "Another person"}, likely)
    return [] if answer == "new" else persons.get(answer or "", earlier[0])


def _difference(row: SheetRow, others: list[SheetRow], columns: Iterable[int]) -> str:
    """Words for the first of these columns in which the rows disagree, if they do."""
    for column in columns:
        ours = row.joined([column])
        for theirs in (other.joined([column]) for other in others):
            if ours and theirs and name_key(ours) != name_key(theirs):
                return f", with {quoted(theirs)} there and {quoted(ours)} here"
    return ""
