"""The journal's SQLite file: its format, opening it, and bringing an older one up to date."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from duelstation.errors import StorageError
from duelstation.journal.checksums import RECORD, SCHEMA, SET_CHECKSUM, checksum
from duelstation.journal.contents import LOSS, Contents, KeptGame
from duelstation.system.files import is_allowed, set_aside

# It rises when an older release would misread the file, or spoil it by writing. A new number
# must be two bits or more from every earlier one, or it would be taken for damage: 4, 8 and 13 are.
FORMAT_VERSION = 3
_APPLICATION_ID = int.from_bytes(b"DUEL")
_WRITE_VERSION_AT = 18  # in SQLite's header; above 2, it takes the file for read-only
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_TABLES = (
    """games (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0
)""",
    """actions (
    game_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (game_id, position)
) WITHOUT ROWID""",
    """facts (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (kind, key)
) WITHOUT ROWID""",
    """checksums (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (kind, key)
) WITHOUT ROWID""",
    "commits (count INTEGER NOT NULL, checksum INTEGER NOT NULL)",
)
# Each game's row, its lines as one text, and the last line's position.
GAMES = """
    SELECT id, game, seq, closed, coalesce((
        SELECT group_concat(line, char(10))
        FROM (SELECT line FROM actions WHERE game_id = id ORDER BY position)
    ), ''), (SELECT coalesce(max(position), -1) FROM actions WHERE game_id = id)
    FROM games
"""


class DamagedError(Exception):
    """A file that is not a sound journal."""


def connect(path: Path, patience: float = 1) -> sqlite3.Connection:
    """Opens the file for writing, or creates it. Raises DamagedError if it is no journal."""
    path.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path, timeout=patience, check_same_thread=False)
    try:
        with noticing_damage():
            format_of(database, path)
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = FULL")
            database.execute("PRAGMA fullfsync = ON")  # a Mac's plain sync stops short of the disk
    except BaseException:
        database.close()
        raise
    return database


def read_only(path: Path, *, leave_no_trace: bool = False) -> closing[sqlite3.Connection]:
    # Even read-only, SQLite leaves a log beside a file that had none, unless it is "immutable".
    is_alone = leave_no_trace and not _has_companion(path, "-wal")
    return closing(_open(path, "immutable=1" if is_alone else "mode=ro"))


def read_on_bad_disk(path: Path) -> closing[sqlite3.Connection]:
    """For a full or read-only disk, where SQLite cannot write its log's index beside the file.

    Copying the file elsewhere would not do: closing it again drops this process's locks on it.
    """
    if not _has_companion(path, "-wal"):
        return closing(_open(path, "immutable=1"))
    if _has_companion(path, "-shm"):
        return closing(_open(path, "mode=ro&readonly_shm=1"))
    # With no index, nobody has the file open, so no lock is needed and none can be lost.
    database = _open(path, f"mode=ro&vfs={'win32' if sys.platform == 'win32' else 'unix'}-none")
    database.execute("PRAGMA locking_mode = EXCLUSIVE")  # which keeps the index in memory
    return closing(database)


def _open(path: Path, access: str) -> sqlite3.Connection:
    # Path.as_uri would name a host for a folder that Windows shares, which SQLite refuses.
    name = quote(os.fsencode(path.absolute()), safe="")
    return sqlite3.connect(f"file:{name}?{access}", uri=True)


def _has_companion(path: Path, ending: str) -> bool:
    return path.with_name(path.name + ending).exists()


def format_of(database: sqlite3.Connection, path: Path) -> int:
    """The journal's format version, or 0 for an empty file. Its tables outweigh a spoilt number."""
    database.text_factory = lambda data: data.decode(errors="replace")
    tables = tables_in(database)
    stated = stated_format(database)
    # Either table will do, so that one flipped bit cannot switch the checksums off.
    possible = (1,) if tables.isdisjoint(("checksums", "commits")) else (2, 3)
    is_a_bit_off = "games" in tables and any((stated ^ one).bit_count() == 1 for one in possible)
    if stated > FORMAT_VERSION and not is_a_bit_off:
        raise StorageError(
            f"{path} was written by a newer Duelstation (format {stated}); "
            "upgrade, or choose another folder with --data."
        )
    if not tables:
        return 0
    if database.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
        raise DamagedError
    return stated if stated in possible else possible[-1]


def stated_format(database: sqlite3.Connection) -> int:
    return database.execute("PRAGMA user_version").fetchone()[0] % 2**32


def tables_in(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master")}


def schema_checksum(database: sqlite3.Connection) -> int:
    return checksum(*database.execute("SELECT name, sql FROM sqlite_master ORDER BY name"))


def begin_writing(database: sqlite3.Connection, path: Path) -> int:
    """Begins a transaction in today's format, and returns how many commits the file has had."""
    if not database.in_transaction:
        database.execute("BEGIN IMMEDIATE")
    if format_of(database, path) < 2:
        _add_checksums(database)
    if stated_format(database) != FORMAT_VERSION:  # format 3 only adds kinds of fact
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    return commit_count(database)


def _add_checksums(database: sqlite3.Connection) -> None:
    """Adds the tables that the file lacks, and checksums for what it holds. No row changes."""
    for table in _TABLES:
        database.execute(f"CREATE TABLE IF NOT EXISTS {table}")
    sums = [(*SCHEMA, schema_checksum(database))]
    for game_id, game, number, closed, text, _ in database.execute(GAMES):
        sums.append((RECORD, game_id, KeptGame(game_id, game, number, bool(closed), text).checksum))
    for kind, key, body in database.execute("SELECT kind, key, body FROM facts"):
        sums.append((kind, key, checksum(kind, key, body)))
    database.executemany(SET_CHECKSUM, sums)
    database.execute("INSERT INTO commits VALUES (0, ?)", (checksum(0),))
    database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")


def commit_count(database: sqlite3.Connection) -> int:
    match database.execute("SELECT count, checksum FROM commits").fetchall():
        case [(int(count), stored)] if checksum(count) == stored:
            return count
    raise DamagedError


def set_commit_count(database: sqlite3.Connection, count: int) -> None:
    database.execute("UPDATE commits SET count = ?, checksum = ?", (count, checksum(count)))


def replace_damaged(path: Path, contents: Contents) -> Path:
    """Writes a new journal, and only then sets the damaged one aside. Returns where that is."""
    new = path.with_name(f"{path.stem}.new{path.suffix}")
    new.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(new)) as database, database:
            database.execute("PRAGMA journal_mode = MEMORY")  # one file, and nothing left over
            _fill(database, contents)
        kept = set_aside(path, ("-wal", "-shm"))
        os.replace(new, path)
    finally:
        new.unlink(missing_ok=True)
    return kept


def journal_bytes(contents: Contents) -> bytes:
    """A new journal's file. It is made in memory, so a full or failing card does not stop it."""
    contents = contents.copy()
    contents.facts[LOSS] = {}  # these speak of backups that stay behind
    with closing(sqlite3.connect(":memory:")) as database:
        with database:
            _fill(database, contents)
        return database.serialize()


def _fill(empty: sqlite3.Connection, contents: Contents) -> None:
    begin_writing(empty, Path())
    contents.write(empty)
    set_commit_count(empty, contents.commits)


def claims_to_be_read_only(path: Path) -> bool:
    """Whether a spoilt header is why SQLite will not write."""
    if not is_allowed(path, os.W_OK):
        return False
    with read_only(path) as database:
        return database.serialize()[_WRITE_VERSION_AT] > 2


def is_damage(error: Exception) -> bool:
    """Whether SQLite blames the file's bytes, and not the disk, a lock or a permission."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in _DAMAGE_CODES or isinstance(error, UnicodeError | DamagedError)


@contextmanager
def noticing_damage() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeError) as error:
        if is_damage(error):
            raise DamagedError from error
        raise
