"""How a command reaches the running station: through files in the data folder, on any system.

A request is `ID.asked` until the station renames it to `ID.taken`, and then gets an `ID.answer`.
Renaming and deleting are atomic, so a request is either taken or withdrawn, and never both.
"""

import logging
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from duelstation.errors import StorageError
from duelstation.system.files import save_text
from duelstation.system.folder import is_claimed
from duelstation.system.threads import StoppableThread, every

_INBOX_NAME = "inbox"
_LOOK_SECONDS = 0.1
_WAIT_SECONDS = 0.01
_PATIENCE_SECONDS = 30
_log = logging.getLogger(__name__)


class Inbox(StoppableThread):
    """The station's end. Its thread gives each request to `answer`."""

    def __init__(self, data: Path, answer: Callable[[str], str]) -> None:
        self._folder = data / _INBOX_NAME
        self._answer = answer
        with suppress(OSError):
            self._folder.mkdir(exist_ok=True)
        super().__init__("inbox", every(_LOOK_SECONDS, self._serve_all), _PATIENCE_SECONDS)

    def _serve_all(self) -> None:
        with suppress(OSError):  # it was withdrawn, or the disk is failing
            for asked in list(self._folder.glob("*.asked")):
                self._serve(asked)

    def _serve(self, asked: Path) -> None:
        taken = asked.rename(asked.with_suffix(".taken"))
        # A command that was killed leaves its request, which must not be done another day.
        if abs(time.time() - taken.stat().st_mtime) < _PATIENCE_SECONDS:
            try:
                save_text(asked.with_suffix(".answer"), self._answer(taken.read_text("utf-8")))
            except Exception:
                _log.exception("A command was not answered")
        taken.unlink()


def ask_station(data: Path, request: str) -> str | None:
    """The station's answer, or None if it stopped without having seen the request."""
    asked = data / _INBOX_NAME / f"{uuid.uuid4().hex}.asked"
    answer = asked.with_suffix(".answer")
    asked.parent.mkdir(exist_ok=True)
    save_text(asked, request)
    deadline = time.monotonic() + _PATIENCE_SECONDS
    try:
        while asked.exists() or asked.with_suffix(".taken").exists():
            if not is_claimed(data) or time.monotonic() > deadline:
                break
            time.sleep(_WAIT_SECONDS)
    finally:
        was_seen = not _withdraw(asked)
    if answer.exists():
        reply = answer.read_text("utf-8")
        answer.unlink()
        return reply
    if was_seen:
        raise StorageError("The station gave no answer; `duelstation changes` shows what it did.")
    if time.monotonic() >= deadline:
        raise StorageError("The running station does not answer, so nothing was changed.")
    return None


def _withdraw(asked: Path) -> bool:
    try:
        asked.unlink()
    except FileNotFoundError:
        return False
    return True
