"""Reads a phone's photograph, in a process that gives way to the lane's camera and screen.

It goes there through a pipe, and is never written to a file.
"""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

from duelstation.cards import Card, Wanted
from duelstation.errors import DuelstationError, ImageError, counted
from duelstation.vision import CardReader, Pack, load_image

_GIVE_UP_SECONDS = 40
_ADVICE = "Try again, or tap the hand."


class PhotographRequest(NamedTuple):
    wanted: Wanted
    pack: Pack
    is_secret: bool  # the number of cards that are due


class PhotographReader:
    """For one worker's thread. The process starts with the first photograph."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def read(self, photograph: bytes, request: PhotographRequest) -> tuple[Card, ...]:
        self._process = process = self._process or _start()
        assert process.stdin and process.stdout
        patience = threading.Timer(_GIVE_UP_SECONDS, process.kill)
        patience.start()
        try:
            pickle.dump((photograph, request), process.stdin)
            process.stdin.flush()
            result = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):  # it has ended
            self.close()
            raise ImageError(f"The photograph could not be read. {_ADVICE}") from None
        finally:
            patience.cancel()
        if isinstance(result, DuelstationError):
            raise result
        return result

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _start() -> "subprocess.Popen[bytes]":
    program = f"import sys; sys.path[:] = {sys.path!r}; from {__name__} import answer; answer()"
    command = [sys.executable, "-c", program]
    # In a group of its own, Ctrl+C misses it; it ends when its input does.
    pipe = subprocess.PIPE
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=flags)
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, process_group=0)
    with suppress(PermissionError):  # the station itself is lower still
        os.setpriority(os.PRIO_PROCESS, process.pid, 10)
    return process


def answer() -> None:
    """The other process: answers each request on its input with the cards, or a refusal."""
    import cv2

    cv2.setNumThreads(1)
    reader = CardReader()
    with suppress(EOFError):
        while True:
            result: object
            try:
                result = cards_in(reader, *pickle.load(sys.stdin.buffer))
            except DuelstationError as error:
                result = error
            pickle.dump(result, sys.stdout.buffer)
            sys.stdout.buffer.flush()


def cards_in(reader: CardReader, photograph: bytes, request: PhotographRequest) -> tuple[Card, ...]:
    """Just the cards that are due, each read beyond doubt; or else it says what is wrong."""
    wanted, pack, is_secret = request
    reading = reader.read(load_image(BytesIO(photograph), "The photograph"), wanted.decks, pack)
    cards = reading.cards
    if reading.aside:
        raise ImageError("One of those cards is not in play; set it aside and draw another.")
    if any(stray.is_foreign for stray in reading.strays):
        raise ImageError(f"Those cards are of another pack. {_ADVICE}")
    if len(cards) != wanted.cards:
        count = f"{counted(len(cards), 'card')} could be read, and the hand has {wanted.cards}"
        raise ImageError(f"{'Count the cards' if is_secret else count}. {_ADVICE}")
    if not reading.sure:
        raise ImageError(f"A card is not clear enough. {_ADVICE}")
    return cards
