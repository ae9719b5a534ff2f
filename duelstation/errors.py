"""Errors whose message is one plain sentence, fit to show to a user."""

from collections.abc import Iterable


class DuelstationError(Exception):
    """The base of every error that bad input or a missing device can cause."""


class CardError(DuelstationError, ValueError):
    """An unknown card, or cards that cannot be in one hand."""


class RuleError(DuelstationError, ValueError):
    """An action that the rules do not allow now."""


class RecordError(DuelstationError, ValueError):
    """A record, or a line of one, that cannot be read."""


class ImageError(DuelstationError, ValueError):
    """A picture that cannot be read."""


class CameraError(DuelstationError):
    """A camera that gives no frames."""


class StorageError(DuelstationError):
    """A data folder that this station must not use."""


def quoted(text: str) -> str:
    """A user's word, short and free of control characters, for use in a message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")


def counted(number: int, noun: str) -> str:
    """Like "1 game" or "2,000 games", for use in a message."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def in_a_row(words: Iterable[str]) -> str:
    """Like "Ann, Bo and Cy", for use in a message."""
    *firsts, last = [*words] or [""]
    return f"{', '.join(firsts)} and {last}" if firsts else last
