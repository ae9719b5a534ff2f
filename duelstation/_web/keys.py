"""The organiser's PIN and the phones that gave it, in a file that only the station can read."""

import hashlib
import json
import os
import re
import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

KEYS_NAME = "pages-keys.json"
PIN_DIGITS = 6
MOST_PHONES = 32
_LIMIT_BYTES = 10_000


class Keys:
    """Any thread may use it. `pin` is None until `load`; `failure` says why it is not saved."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.pin: str | None = None
        self.failure: str | None = None
        self._phones: list[str] = []  # digests, so that a copy of the file is no one's cookie
        self._lock = threading.RLock()
        self._writer = ThreadPoolExecutor(1, "keys")

    @property
    def phones(self) -> int:
        return len(self._phones)

    def load(self) -> None:
        """It waits for the disk. A missing or spoilt file gives a new PIN."""
        if self.pin:
            return
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            with self._path.open("rb") as file:
                kept = json.loads(file.read(_LIMIT_BYTES))
            if re.fullmatch(f"[0-9]{{{PIN_DIGITS}}}", kept["pin"]):
                self._phones, self.pin = [*map(str, kept["phones"])], kept["pin"]
                return
        self.renew()

    def renew(self) -> None:
        """A new PIN, which signs every phone out."""
        with self._lock:
            self._phones, old = [], self.pin
            while self.pin == old:
                self.pin = f"{secrets.randbelow(10**PIN_DIGITS):0{PIN_DIGITS}}"
            self._save()

    def sign_in(self, pin: str) -> str | None:
        """A token for the right PIN. Past the most phones, the earliest is signed out."""
        with self._lock:
            if not (self.pin and secrets.compare_digest(_digest(pin), _digest(self.pin))):
                return None
            token = secrets.token_urlsafe(32)
            self._phones = [*self._phones, _digest(token)][-MOST_PHONES:]
            self._save()
            return token

    def sign_out(self, token: str) -> None:
        with self._lock:
            self._phones = [phone for phone in self._phones if phone != _digest(token)]
            self._save()

    def admits(self, token: str) -> bool:
        return _digest(token) in self._phones

    def close(self) -> None:
        """Finish writing."""
        self._writer.shutdown()

    def _save(self) -> None:
        self._writer.submit(self._write, json.dumps({"pin": self.pin, "phones": self._phones}))

    def _write(self, text: str) -> None:
        partial = self._path.with_suffix(".partial")
        try:
            partial.unlink(missing_ok=True)
            with open(partial, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(self._path)
            self.failure = None
        except OSError as error:
            # The old file would bring back a PIN or a phone that has been turned out.
            with suppress(OSError):
                self._path.unlink()
            self.failure = error.strerror


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
