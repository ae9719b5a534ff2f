"""The settings' backup, and what it can tell about a file that people may also edit."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from duelstation.errors import RecordError
from duelstation.settings.definitions import HEADING
from duelstation.system.files import save_text
from duelstation.system.text import read_text

LIMIT_MB = 1
_LAST_LINE_OF_EVERY_RELEASE = "\nheight"  # `screen.height`; later releases wrote more after it


class _Note(NamedTuple):
    checksum: int  # of the text
    file_time: int
    copy_time: int


class SettingsBackup:
    """A copy of the last good file. A note beside it holds its checksum and the file's time."""

    def __init__(self, original: Path, path: Path | None) -> None:
        self._original = original
        self._path = path

    def read(self) -> str:
        """The copy; empty if there is none, or it has rotted."""
        if self._path is None:
            return ""
        try:
            text = read_text(self._path, LIMIT_MB)
        except RecordError:
            return ""
        note = self._note()
        # A copy that is newer than its note was made by an older release, or put there by hand.
        if note and note.checksum != _checksum(text) and note.copy_time == _time_of(self._path):
            return ""
        return text

    def keep(self, text: str) -> None:
        if self._path is None:
            return
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            save_text(self._path, text)
            note = f"{_checksum(text)} {_time_of(self._original)} {_time_of(self._path)}"
            save_text(self._path.with_suffix(".checksum"), f"{note} {_checksum(note)}\n")

    def give_up(self) -> None:
        """Keeps the copy under another name, since it is about to be replaced by a worse one."""
        if self._path:
            with suppress(OSError):
                self._path.replace(self._path.with_stem("settings-given-up"))

    def damage_in(self, text: str, copy: str) -> str | None:
        """What is wrong with the settings file's text, where no edit would explain it."""
        note = self._note()
        if copy and not text.strip():
            return "is empty"
        if _is_cut_short(text, copy):
            return "is cut short"
        if note and note.checksum != _checksum(text) and note.file_time == _time_of(self._original):
            return "has changed though nobody saved it, so it is damaged"
        return None

    def _note(self) -> _Note | None:
        if self._path is None:
            return None
        path = self._path.with_suffix(".checksum")
        with suppress(OSError, ValueError, TypeError), path.open() as file:
            note, _, own_checksum = file.readline(100).rpartition(" ")
            if _checksum(note) == int(own_checksum):
                return _Note(*map(int, note.split()))
        return None


def _is_cut_short(text: str, copy: str) -> bool:
    is_ours = text.startswith(HEADING)
    ends_in_a_line = not text.endswith("\n")
    if copy.startswith(text) and copy[len(text) :].strip():
        return is_ours or ends_in_a_line
    # It may have been edited too, so its end is looked for.
    has_lost_its_end = is_ours and text != copy and _LAST_LINE_OF_EVERY_RELEASE not in text
    return has_lost_its_end and (ends_in_a_line or _LAST_LINE_OF_EVERY_RELEASE in copy)


def _checksum(text: str) -> int:
    return crc32(text.encode())


def _time_of(path: Path) -> int:
    with suppress(OSError):
        return os.stat(path).st_mtime_ns
    return 0
