"""Reads text files however their editor saved them."""

import codecs
from pathlib import Path

from duelstation.errors import RecordError


def encoding_of(data: bytes) -> str:
    """UTF-8 or UTF-16 where it fits, else Windows-1252."""
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if len(data) > 1 and 0 in data[:2] and data.count(0) > len(data) // 4:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes) -> str:
    """Any line ending becomes a newline."""
    text = data.decode(encoding_of(data), "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_text(path: Path, limit_mb: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit_mb * 10**6 + 1)
    except OSError as error:
        raise RecordError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > limit_mb * 10**6:
        raise RecordError(f"{path} is larger than the limit of {limit_mb} MB.")
    text = decode(data)
    if "\0" in text:
        raise RecordError(f"{path} is not a text file.")
    return text
