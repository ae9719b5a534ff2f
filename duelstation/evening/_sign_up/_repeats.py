"""Sorts out the rows that share a name: a form sent twice, or two people with one name."""

from collections.abc import Callable

from duelstation.errors import RecordError, quoted
from duelstation.evening._cells import tidy
from duelstation.evening._player import name_key
from duelstation.evening._sign_up._sheet import Row
from duelstation.evening._sign_up._times import readings
from duelstation.evening._sign_up._wording import bare_word, is_own_email, meaning_of

# The headings that forms and ticket sites give to the time of an entry, the most telling first.
_TIMES = (
    "lastmodifiedtime lastupdatedate timestamp completiontime submittedat submitted submittedon"
    " submissiondate submissiontime submitdate datesubmitted timesubmitted entrydate datecreated"
    " createdat recordeddate enddate orderdate registrationdate bookingdate purchasedate"
    " zeitstempel horodateur marcatemporal tijdstempel"
).split()
_SERIALS = {"entryid", "submissionid", "responseid", "respondentid"}


def is_form_heading(heading: str) -> bool:
    """Whether it is one that a form's service adds of its own accord."""
    word = bare_word(heading)
    return word in _TIMES or word in _SERIALS


def standing_rows(
    headings: list[str], rows: list[Row], name_in: Callable[[Row], str], notes: list[str]
) -> list[Row]:
    """The rows without those that a later sending of the form replaces."""
    by_name: dict[str | int, list[Row]] = {}
    for row in rows:
        by_name.setdefault(name_key(name_in(row)) or row.number, []).append(row)
    repeated = {key: same for key, same in by_name.items() if len(same) > 1}
    emails = [column for column, heading in enumerate(headings) if is_own_email(heading)]
    if emails:
        _note_shared_addresses([same[0] for same in by_name.values()], emails[0], name_in, notes)
    if not repeated:
        return rows
    for same in repeated.values():
        _check_one_person(same, emails, name_in(same[0]))
    if not any(is_form_heading(h) or ("?" in h and meaning_of(h)) for h in headings):
        return rows
    times = _times(headings, rows)
    for key, same in repeated.items():
        latest = _latest(same, times)
        stands = latest or same[-1]
        by_name[key] = [stands]
        others = ", ".join(str(row.number) for row in same[:10] if row is not stands)
        why = "the later one" if latest else "the lower one, as no times tell which is later"
        sent = f"{quoted(name_in(stands))} sent the form more than once"
        notes.append(f"{sent}; row {stands.number} stands ({why}), and not row {others}.")
    return [same[0] for same in by_name.values()]


def _note_shared_addresses(
    rows: list[Row], column: int, name_in: Callable[[Row], str], notes: list[str]
) -> None:
    """A family may share an address, but so does one person who sent a corrected name."""
    first_with: dict[str, Row] = {}
    for row in rows:
        address = tidy(row.cell(column)).casefold()
        if "@" in address and (first := first_with.setdefault(address, row)) is not row:
            names = f"{quoted(name_in(first))} and {quoted(name_in(row))}"
            notes.append(f"{names} have one e-mail address; merge them if they are one person.")


def _check_one_person(same: list[Row], emails: list[int], name: str) -> None:
    known: set[str] = set()
    first = same[0]
    for row in same:
        addresses = {tidy(row.cell(at)).casefold() for at in emails if "@" in row.cell(at)}
        if not known:
            first = row
        elif addresses and addresses.isdisjoint(known):
            raise RecordError(
                f"Row {row.number}: {quoted(name)} is also in row {first.number}, with another"
                " e-mail address; change one name if they are two people, or else delete one row."
            )
        known |= addresses


def _times(headings: list[str], rows: list[Row]) -> list[dict[int, float]]:
    """Each row's time by its number, once for each way that the dates could be meant."""
    words = [bare_word(heading) for heading in headings]
    columns = [words.index(word) for word in _TIMES if word in words]
    stamps = {}
    for row in rows:
        if stamp := next(filter(None, (tidy(row.cell(at)) for at in columns)), None):
            stamps[row.number] = stamp
    found = readings(list(stamps.values()))
    # Where 3/10 could be March or October, a reading that puts the whole sheet in order is right.
    in_order = [times for times in found if times == sorted(times)]
    return [dict(zip(stamps, times, strict=True)) for times in in_order or found]


def _latest(same: list[Row], times: list[dict[int, float]]) -> Row | None:
    """The row sent last, if every reading of the times agrees on it. In a tie it is the lower."""
    if not times or any(row.number not in times[0] for row in same):
        return None
    numbers = {max((time[row.number], row.number) for row in same)[1] for time in times}
    return next(row for row in same if row.number in numbers) if len(numbers) == 1 else None
