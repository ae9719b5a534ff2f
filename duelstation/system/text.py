"""Reads text files however their editor saved them, and counts letters as a reader would."""

import logging
import sys
from pathlib import Path

from duelstation.errors import RecordError

logging.getLogger("bs4.dammit").disabled = True  # a bad letter is reported where it is used


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, with a newline for any line ending, and the encoding that it was in."""
    from bs4.dammit import UnicodeDammit  # slow to import

    if not data:  # Debian 13's Beautiful Soup would give the text "b''"
        return "", None
    found = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = (found.unicode_markup or "").replace("\r\n", "\n").replace("\r", "\n")
    return text.rstrip("\x1a"), found.original_encoding


def letters_of(text: str) -> list[str]:
    """The letters as a reader counts them: one with its accents is one, and so is any emoji."""
    if text.isascii():
        return list(text)
    import regex  # slow to import

    return regex.findall(r"\X", text)


def source_name(path: Path | str) -> str:
    """What a message calls a file. A command's argument of `-` stands for standard input."""
    return "Standard input" if path == "-" else str(path)


def read_bytes(path: Path | str, most: int) -> bytes:
    try:
        if path == "-":
            return sys.stdin.buffer.read(most) if sys.stdin else b""
        with open(path, "rb") as file:
            return file.read(most)
    except OSError as error:
        raise RecordError(f"{source_name(path)} cannot be read: {error.strerror}.") from None


def read_text(path: Path | str, limit_mb: int) -> str:
    data = read_bytes(path, limit_mb * 10**6 + 1)
    if len(data) > limit_mb * 10**6:
        raise RecordError(f"{source_name(path)} is larger than the limit of {limit_mb} MB.")
    text, _ = decode(data)
    if "\0" in text:
        raise RecordError(f"{source_name(path)} is not a text file.")
    return text
