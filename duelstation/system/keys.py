"""The organiser's PIN and the phones that gave it, in a file that only the station can read."""

import hashlib
import json
import re
import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from duelstation.system.files import save_text

KEYS_NAME = "pages-keys.json"
PIN_DIGITS = 6
MOST_PHONES = 32
_LIMIT_BYTES = 10_000


class Keys:
    """The PIN and its phones, for any thread. `failure` says why they are not saved."""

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
        """Reads the PIN, which is None until then. A missing or spoilt file gives a new one."""
        if self.pin:
            return
        self.pin, self._phones = _stored(self._path)
        if self.pin is None:
            self.renew()

    def renew(self) -> None:
        """A new PIN, which signs every phone out."""
        with self._lock:
            self._phones = []
            old = self.pin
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
        """Finishes writing."""
        self._writer.shutdown()

    def _save(self) -> None:
        self._writer.submit(self._write, json.dumps({"pin": self.pin, "phones": self._phones}))

    def _write(self, text: str) -> None:
        try:
            save_text(self._path, text, permissions=0o600)
            self.failure = None
        except OSError as error:
            # The old file would bring back a PIN or a phone that has been turned out.
            with suppress(OSError):
                self._path.unlink()
            self.failure = error.strerror


def stored_pin(path: Path) -> str | None:
    pin, _ = _stored(path)
    return pin


def _stored(path: Path) -> tuple[str | None, list[str]]:
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        with path.open("rb") as file:
            kept = json.loads(file.read(_LIMIT_BYTES))
        if re.fullmatch(f"[0-9]{{{PIN_DIGITS}}}", kept["pin"]):
            return kept["pin"], [*map(str, kept["phones"])]
    return None, []


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
