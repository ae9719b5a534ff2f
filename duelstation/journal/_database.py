"""The journal's SQLite file: its format, and the checks on it."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from duelstation.errors import StorageError
from duelstation.journal._contents import Contents

# It rises only when an older release would misread the file. A new table is no such change.
FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"DUEL")
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS actions (
    game_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (game_id, position)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS facts (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (kind, key)
) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class DamagedError(Exception):
    """A file that is not a sound journal."""


def connect(path: Path, patience: float = 1) -> sqlite3.Connection:
    """Open or create the journal. Raises DamagedError if the file is not a sound one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path, timeout=patience, check_same_thread=False)
    try:
        with _noticing_damage():
            tables = _check(database, path)
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = FULL")
            if "facts" not in tables:
                database.executescript(_SCHEMA)
            database.execute("SELECT kind, key, body FROM facts LIMIT 0")
    except BaseException:
        database.close()
        raise
    return database


def read_contents(path: Path) -> Contents:
    """Read a journal and change nothing, even on a disk that is full or read-only."""
    try:
        return _read(path, path)
    except sqlite3.OperationalError:
        # To read a WAL file, SQLite must write an index beside it.
        with tempfile.TemporaryDirectory() as folder:
            for source in path, path.with_name(f"{path.name}-wal"):
                if source == path or source.exists():
                    shutil.copyfile(source, Path(folder, source.name))
            return _read(Path(folder, path.name), path)


def count_games(path: Path) -> int | None:
    """How many games a sound journal holds, or None for an empty file. It writes nothing."""
    # Even read-only, SQLite leaves a log beside a file that had none, unless it is "immutable".
    access = "mode=ro" if path.with_name(f"{path.name}-wal").exists() else "immutable=1"
    with read_only(path, access) as database, _noticing_damage():
        if not _check(database, path):
            return None
        return int(database.execute("SELECT count(*) FROM games").fetchone()[0])


def read_only(path: Path, access: str = "mode=ro") -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?{access}", uri=True))


def _read(path: Path, named: Path) -> Contents:
    with read_only(path) as database, _noticing_damage():
        database.execute("BEGIN")  # one moment's view, while the station writes
        return Contents.read(database) if _check(database, named) else Contents()


@contextmanager
def _noticing_damage() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE_CODES or isinstance(error, UnicodeError):
            raise DamagedError from error
        raise


def _check(database: sqlite3.Connection, path: Path) -> set[str]:
    """The file's tables, if it is a sound journal or an empty file."""

    def answer(query: str) -> object:
        return database.execute(query).fetchone()[0]

    database.text_factory = lambda data: data.decode(errors="replace")
    tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    version = answer("PRAGMA user_version")
    assert isinstance(version, int)
    if version > FORMAT_VERSION:
        raise StorageError(
            f"{path} was written by a newer Duelstation (format {version}); "
            "upgrade, or choose another folder with --data."
        )
    if tables:
        is_ours = answer("PRAGMA application_id") == _APPLICATION_ID
        if not is_ours or answer("PRAGMA quick_check") != "ok":
            raise DamagedError
        database.execute("SELECT seq, game, closed, position, line FROM games, actions LIMIT 0")
    return tables
