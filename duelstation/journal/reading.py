"""Reads one journal file, keeping all that is sound and listing the rest. It writes nothing."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from duelstation.journal import sqlite_file
from duelstation.journal.checksums import RECORD, SCHEMA, Key, checksum
from duelstation.journal.contents import EVENING, GAME, Contents, KeptGame
from duelstation.journal.format_1 import has_its_shape
from duelstation.journal.row_reader import Rows


@dataclass
class Salvage:
    """What a file gave. A game in `lost` is marked as damaged in `contents`, or is absent."""

    contents: Contents = field(default_factory=Contents)
    version: int = 0  # 0 for an empty file
    lost: set[Key] = field(default_factory=set)
    checksums: dict[Key, int] = field(default_factory=dict)  # what the lost ones should have had
    is_spoilt: bool = False  # it must not be written to, even if nothing is lost


def read_file(path: Path, *, leave_no_trace: bool = False) -> Salvage:
    """Works on a full or read-only disk too. Raises DamagedError if nothing can be read."""
    try:
        return _read(sqlite_file.read_only(path, leave_no_trace=leave_no_trace), path)
    except sqlite3.OperationalError:
        return _read(sqlite_file.read_on_bad_disk(path), path)


def _read(opened: closing[sqlite3.Connection], path: Path) -> Salvage:
    with opened as database, sqlite_file.noticing_damage():
        database.execute("BEGIN")  # one moment's view, while the station writes
        reading = Salvage(version=sqlite_file.format_of(database, path))
        if not reading.version:
            return reading
        rows = Rows(database)
        games = rows.games()
        has_facts = reading.version > 1 or "facts" in sqlite_file.tables_in(database)
        bodies = rows.facts() if has_facts else {}
        if reading.version == 1:
            reading.lost = _misshapen(rows, games, bodies)
        else:
            _check_sums(reading, database, rows, games, bodies)
        reading.is_spoilt |= bool(reading.lost or rows.with_gaps) or not rows.is_well_built()
        reading.is_spoilt |= rows.has_failed
        reading.is_spoilt |= sqlite_file.stated_format(database) != reading.version
    _take_games(reading, games)
    _take_facts(reading.contents, {k: body for k, body in bodies.items() if k not in reading.lost})
    if reading.lost:
        _stand_in_for_lost_facts(reading)
    return reading


def _check_sums(
    reading: Salvage,
    database: sqlite3.Connection,
    rows: Rows,
    games: dict[str, KeptGame],
    bodies: dict[Key, str],
) -> None:
    """Notes what fails its checksum or is missing, and looks again for rows that a scan missed."""
    stored = rows.checksums()
    reading.is_spoilt = stored.pop(SCHEMA, None) != sqlite_file.schema_checksum(database)
    try:
        with sqlite_file.noticing_damage():
            reading.contents.commits = sqlite_file.commit_count(database)
    except sqlite_file.DamagedError:
        reading.is_spoilt = True
        reading.contents.commits = -1  # unknown
    found = {key: checksum(*key, body) for key, body in bodies.items()}
    found |= {(RECORD, game_id): kept.checksum for game_id, kept in games.items()}
    if found == stored:
        return
    reading.is_spoilt = True
    for kind, name in stored.keys() - found.keys():
        if kind == RECORD and (kept := rows.game(name)):
            games[name] = kept
            found[kind, name] = kept.checksum
        elif body := rows.fact((kind, name)):
            bodies[kind, name] = body
            found[kind, name] = checksum(kind, name, body)
    reading.lost = {key for key in stored.keys() & found.keys() if stored[key] != found[key]}
    missing = {stored[key]: key for key in stored.keys() - found.keys()}
    for kind, name in found.keys() - stored.keys():
        if missing.pop(found[kind, name], None):
            continue  # it is sound, and its checksum's key is what was spoilt
        # A row with no checksum has a spoilt key, unless nothing is missing that it could be.
        if kind == RECORD and not games[name].text:
            del games[name]
        elif kind != RECORD and (missing or not _is_an_object(bodies[kind, name])):
            del bodies[kind, name]
    reading.lost |= set(missing.values())
    reading.checksums = {key: stored[key] for key in reading.lost}


def _misshapen(rows: Rows, games: dict[str, KeptGame], bodies: dict[Key, str]) -> set[Key]:
    """All that a file without checksums can show by itself to be wrong."""
    rowless = rows.ids_with_actions() - games.keys()
    if rowless:  # a game's id may be spoilt in its row, and still whole in the index
        rows.has_failed = True
        for stray in [kept.id for kept in games.values() if not kept.text]:
            del games[stray]
        games |= {kept.id: kept for kept in map(rows.game, rowless) if kept}
    lost = {key for key, body in bodies.items() if not has_its_shape(*key, body)}
    lost |= {(kind, name) for kind, name in bodies if kind == GAME and name not in games}
    return lost | {(RECORD, game_id) for game_id in rows.with_gaps | (rowless - games.keys())}


def _is_an_object(body: str) -> bool:
    try:
        return isinstance(json.loads(body), dict)
    except ValueError:
        return False


def _take_games(reading: Salvage, games: dict[str, KeptGame]) -> None:
    if not reading.is_spoilt:
        reading.contents.games = games
        return
    last = 0
    for kept in sorted(games.values(), key=lambda kept: kept.number):
        last = max(last + 1, kept.number)  # a spoilt number may be another game's
        kept = kept.as_damaged() if (RECORD, kept.id) in reading.lost else kept
        reading.contents.games[kept.id] = kept._replace(number=last)


def _take_facts(contents: Contents, bodies: dict[Key, str]) -> None:
    # One call, since a season has tens of thousands.
    values = json.loads(f"[{','.join(bodies.values())}]")
    for (kind, key), value in zip(bodies, values, strict=True):
        contents.facts[kind][key] = value


def _stand_in_for_lost_facts(reading: Salvage) -> None:
    """Keeps a game whose fact is lost in the evening of the game before, and that evening known."""
    facts = reading.contents.facts
    evening = 1
    for game_id in reading.contents.games:
        if (GAME, game_id) in reading.lost:
            facts[GAME][game_id] = {"evening": evening}
        evening = facts[GAME].get(game_id, {}).get("evening", evening)
    for kind, key in reading.lost:
        if kind == EVENING and key.isdecimal() and int(key) <= evening + 1:
            facts[EVENING][key] = {}
