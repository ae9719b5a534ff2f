"""Speaks what the voice has no recording of, such as a name."""

import subprocess
import unicodedata
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache

from duelstation.devices.system_voice import system_voice

_MOST_LETTERS = 160


def _sayable(text: str) -> str:
    """The text's words, without the signs that a voice would obey or read out.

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
        self._voice = system_voice()
        self._renderer = ThreadPoolExecutor(1, "synthesiser")
        self._job = lru_cache(128)(self._start)

    def can_say(self, text: str) -> bool:
        return bool(self._voice and _sayable(text))

    def prepare(self, text: str) -> None:
        if self.can_say(text):
            self._job(_sayable(text))

    def wave(self, text: str, patience: float) -> bytes | None:
        """A WAV file of the words, or None if there is none within so many seconds."""
        if self.can_say(text):
            with suppress(OSError, subprocess.SubprocessError):  # a TimeoutError is an OSError
                return self._job(_sayable(text)).result(patience)
        return None

    def close(self) -> None:
        self._renderer.shutdown(cancel_futures=True)

    def _start(self, words: str) -> Future[bytes]:
        assert self._voice
        return self._renderer.submit(self._voice, words)
