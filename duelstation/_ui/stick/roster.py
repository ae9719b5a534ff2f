"""Importing a roster from the stick: choose the file, check its columns, and import."""

import re
from collections.abc import Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from duelstation._session import BackgroundResult, Menu, ModeStack, Page, Pages, Pick, Row
from duelstation._stick.drive import open_stick
from duelstation._stick.sign_ups import sign_ups_in
from duelstation._ui.stick.jobs import Jobs, printable
from duelstation.errors import DuelstationError, RecordError, StorageError, counted
from duelstation.evening import (
    LIMIT_MB,
    Evening,
    Layout,
    LayoutError,
    Player,
    RosterFile,
    read_roster,
)

_NAMES_SHOWN, _NOTES_A_PAGE = 4, 3
_OTHER_WAYS_TO_CHOOSE = re.compile(r"on the organiser's page, or with --\w+ [^\s.,;]+")
_Chosen = dict[str, list[str]]


def choose_sign_up(modes: ModeStack, jobs: Jobs, evening: Evening) -> None:
    def offer(paths: list[Path]) -> None:
        rows = [Row(printable(str(path)), partial(fetch, path)) for path in paths]
        modes.open(Pick("Import which file?", rows))

    def fetch(path: Path) -> None:
        def check(content: bytes) -> None:
            modes.open(_RosterImport(content, printable(path.name), evening))

        jobs.start("Reading the file", partial(_read, path), check)

    jobs.start("Looking for sign-up sheets", _find, offer)


def _find() -> list[Path]:
    with open_stick() as top:
        paths = sign_ups_in(top)
    if not paths:
        raise StorageError("This stick has no spreadsheet, CSV file or list of names.")
    return paths


def _read(path: Path) -> bytes:
    with open_stick() as top, (top / path).open("rb") as file:
        return file.read(LIMIT_MB * 10**6 + 1)  # enough past the limit to be refused


class _RosterImport(Menu):
    """What a file would import, or why it would not, and the columns that it is read from."""

    def __init__(self, content: bytes, name: str, evening: Evening) -> None:
        self.title, self._content, self._evening = name, content, evening
        self._chosen: _Chosen = {}
        self._sheet: str | None = None
        self._executor = ThreadPoolExecutor(1, "roster")
        self._reading = BackgroundResult(self._executor, self._read)
        self._outcome: RosterFile | RecordError | None = None
        self._first_row = Row("Reading…", lambda: None)

    def _read(self, chosen: _Chosen, sheet: str | None) -> RosterFile | RecordError:
        try:
            return read_roster(self._content, self.title, chosen, sheet)
        except RecordError as error:
            return error

    def tick(self) -> Hashable:
        outcome = self._reading.get(self._chosen, self._sheet)
        if outcome is not self._outcome:
            self._outcome, self._first_row = outcome, self._row_for(outcome)
            self.list.place = 0
        return self._first_row.label, self._first_row.note

    def on_close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)

    def rows(self) -> Sequence[Row]:
        rows = [self._first_row]
        if not isinstance(self._outcome, RosterFile | LayoutError):
            return rows
        layout = self._outcome.layout
        if len(layout.sheets) > 1:
            sheets = [Row(name, partial(self._choose_sheet, name)) for name in layout.sheets]
            choose = self.opener(Pick, "Which sheet?", sheets)
            rows.append(Row("Sheet", choose, layout.sheet or "choose", "The one with the players."))
        if layout.headings:
            rows += [self._column_row(field, layout) for field in Player._fields]
        return rows

    def _row_for(self, outcome: RosterFile | RecordError | None) -> Row:
        if outcome is None:
            return Row("Reading…", lambda: None)
        try:
            if isinstance(outcome, RecordError):
                raise outcome
            changes = self._evening.roster.preview(outcome.players, outcome.columns)
        except DuelstationError as error:
            cause = _OTHER_WAYS_TO_CHOOSE.sub("in this menu", str(error))
            in_full = self.opener(Pages, [Page("It cannot be imported", cause)])
            return Row("It cannot be imported", in_full, note=cause)
        names = [player.name for player in outcome.players[: _NAMES_SHOWN + 1]]
        if len(names) > _NAMES_SHOWN:
            names[_NAMES_SHOWN] = "…"
        label = f"Import {counted(len(outcome.players), 'player')}"
        return Row(
            label, partial(self._import, outcome), note="\n".join([*names, "", str(changes)])
        )

    def _column_row(self, field: str, layout: Layout) -> Row:
        labels = [heading or f"Column {at}" for at, heading in enumerate(layout.headings, 1)]
        columns = [
            Row(label, partial(self._choose_column, field, [str(at)]), example)
            for at, (label, example) in enumerate(zip(labels, layout.examples, strict=True), 1)
        ]
        if field != "name":
            columns.append(Row("No column", partial(self._choose_column, field, [])))
        taken = " + ".join(labels[at] for at in layout.taken.get(field, [])) or "none"
        choose = self.opener(Pick, f"Which column has the {field}?", columns)
        return Row(field.capitalize(), choose, taken, "Choose another column, if this is wrong.")

    def _choose_sheet(self, name: str) -> None:
        self._sheet, self._chosen = name, {}

    def _choose_column(self, field: str, columns: list[str]) -> None:
        """A column that was chosen for another field is taken from it."""
        others = {other: its for other, its in self._chosen.items() if not its or its != columns}
        self._chosen = others | {field: columns}

    def _import(self, file: RosterFile) -> None:
        roster = self._evening.roster
        merged = roster.merge(file.players, file.columns)
        lines = [f"{merged}. The roster has {len(roster.players)}.", *file.notes]
        starts = range(0, len(lines), _NOTES_A_PAGE)
        self.close()
        pages = [Page("Imported", "\n\n".join(lines[at : at + _NOTES_A_PAGE])) for at in starts]
        self.stack.open(Pages(pages))
