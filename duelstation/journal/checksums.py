"""The checksum of each game and fact. They have a table of their own, so a lost row shows too."""

import zlib

Key = tuple[str, str]  # a kind of fact, or RECORD, and a key under it
Statement = tuple[str, tuple[object, ...]]
RECORD = "record"  # the kind that a game's row and actions are filed under, by its id
SCHEMA: Key = "schema", ""
SET_CHECKSUM = "INSERT OR REPLACE INTO checksums VALUES (?, ?, ?)"


def checksum(*parts: object) -> int:
    return zlib.crc32("\0".join(map(str, parts)).encode())
