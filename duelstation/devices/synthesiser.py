"""Speaks what the voice has no recording of, such as a name, through espeak-ng."""

import shutil
import subprocess
import unicodedata
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

PROGRAM = "espeak-ng"
_OPTIONS = ("-v", "en-us+f3", "-s", "150", "-z", "--stdin", "--stdout")
_MOST_LETTERS = 160
_GIVE_UP_SECONDS = 5


def sayable(text: str) -> str:
    """The text's words, without the signs that espeak-ng would obey or read out.

    It is empty unless the letters are Latin, since an English voice spells any others by name.
    """
    text = unicodedata.normalize("NFC", text)[:_MOST_LETTERS]
    letters = [letter for letter in text if letter.isalpha()]
    if not all(unicodedata.name(letter, "").startswith("LATIN") for letter in letters):
        return ""
    if not any(sign.isalnum() for sign in text):
        return ""
    kept = (sign if sign.isalnum() or sign in "',." else " " for sign in text.replace("’", "'"))
    return " ".join("".join(kept).split())


class Synthesiser:
    """Renders on a thread of its own, and remembers what it has rendered."""

    def __init__(self) -> None:
        self.program = shutil.which(PROGRAM)
        self._renderer = ThreadPoolExecutor(1, "synthesiser")
        self._job = lru_cache(maxsize=128)(self._start)

    def can_say(self, text: str) -> bool:
        return bool(self.program and sayable(text))

    def prepare(self, text: str) -> None:
        if self.can_say(text):
            self._job(sayable(text))

    def wave(self, text: str, patience: float) -> bytes | None:
        """A WAV file of the words, or None if there is none within so many seconds."""
        if not self.can_say(text):
            return None
        try:
            return self._job(sayable(text)).result(patience)
        except (OSError, subprocess.SubprocessError):  # a TimeoutError is an OSError
            return None

    def close(self) -> None:
        self._renderer.shutdown(cancel_futures=True)

    def _start(self, words: str) -> Future[bytes]:
        return self._renderer.submit(self._render, words)

    def _render(self, words: str) -> bytes:
        assert self.program is not None
        command = self.program, *_OPTIONS
        return subprocess.run(
            command, input=words.encode(), capture_output=True, check=True, timeout=_GIVE_UP_SECONDS
        ).stdout
