"""The settings' backup, and what it can tell about a file that people may also edit."""

import os
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from duelstation.errors import RecordError
from duelstation.settings.definitions import HEADING
from duelstation.system.files import save_text
from duelstation.system.text import read_text

LIMIT_MB = 1
_LAST_LINE_OF_EVERY_RELEASE = "\nheight"  # `screen.height`; later releases wrote more after it


class SettingsBackup:
    """A copy of the last good file. A note beside it holds its checksum and the file's time."""

    def __init__(self, original: Path, path: Path | None) -> None:
        self._original, self._path = original, path

    def read(self) -> str:
        """The copy; empty if there is none, or it has rotted."""
        if self._path is None:
            return ""
        try:
            text = read_text(self._path, LIMIT_MB)
        except RecordError:
            return ""
        noted = self._noted()
        # A copy that is newer than its note was made by an older release, or put there by hand.
        has_rotted = noted and noted[0] != _checksum(text) and noted[2] == _time_of(self._path)
        return "" if has_rotted else text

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
        noted = self._noted()
        if copy and not text.strip():
            return "is empty"
        if _is_cut_short(text, copy):
            return "is cut short"
        if noted and noted[0] != _checksum(text) and noted[1] == _time_of(self._original):
            return "has changed though nobody saved it, so it is damaged"
        return None

    def _noted(self) -> list[int] | None:
        """The text's checksum, and the times at which the file and the copy were written."""
        if self._path is None:
            return None
        with suppress(OSError, ValueError), self._path.with_suffix(".checksum").open() as file:
            note, _, own_checksum = file.readline(100).rpartition(" ")
            if _checksum(note) == int(own_checksum):
                return [int(number) for number in note.split()]
        return None


def _is_cut_short(text: str, copy: str) -> bool:
    is_ours, ends_in_a_line = text.startswith(HEADING), not text.endswith("\n")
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
