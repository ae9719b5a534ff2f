"""The one place that remembers games' results. Its folder can be deleted at any time.

Each evening has a file, with a line for each game: its id, a checksum, and its result as JSON.
The checksum covers the game as well as the result, so a line that is out of date, cut short or
rotten is passed over, and that game is replayed.
"""

import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from zlib import crc32

import msgspec

from duelstation.games.results import Result
from duelstation.journal import KeptGame

_CACHE_NAME = "cache"
_PACKAGE = Path(__file__).parents[1]
_RULES = "games/**/*.py games/**/*.toml poker/*.py cards.py record.py evening/entry.py".split()


class ResultCache:
    """For any thread. With no data folder, results are kept in memory alone."""

    def __init__(self, data: Path | None = None) -> None:
        self._data = data
        # By evening, and then by id. A draft's correction adds a line, and pushes none out.
        self._lines: dict[int, dict[bytes, tuple[bytes, ...]]] = {}
        # A game that is still open changes with each move, so only its latest is kept, unsaved.
        self._open_games: dict[str, tuple[int, Result]] = {}
        self._unsaved: list[tuple[int, bytes]] = []
        self._lock = threading.Lock()
        self._decoder = msgspec.json.Decoder(Result)

    def result(
        self, evening: int, kept: KeptGame, source: int, replay: Callable[[], Result]
    ) -> Result:
        """The result for a game whose checksum is `source`. Only if it is new is it replayed."""
        if not kept.closed:
            known_source, result = self._open_games.get(kept.id, (None, None))
            if result is None or known_source != source:
                result = replay()
                self._open_games[kept.id] = source, result
            return result
        key = kept.id.encode()
        for line in self.load(evening).get(key, ()):
            checksum, _, body = line.partition(b" ")
            if checksum == b"%d" % crc32(body, source):
                return self._decoder.decode(body)
        self._open_games.pop(kept.id, None)
        result = replay()
        self._add(evening, key, source, msgspec.json.encode(result))
        return result

    def has(self, evening: int, game_id: str) -> bool:
        """Whether it has a result for the closed game, which may be out of date."""
        return game_id.encode() in self.load(evening)

    def load(self, evening: int) -> dict[bytes, tuple[bytes, ...]]:
        """An evening's lines by their ids, newest first. The file is read the first time."""
        if evening not in self._lines:
            found: dict[bytes, tuple[bytes, ...]] = {}
            with suppress(OSError):
                stored = self._file(evening).read_bytes() if self._data else b""
                for row in stored.split(b"\n"):
                    key, _, line = row.partition(b" ")
                    found[key] = line, *found.get(key, ())
            self._lines.setdefault(evening, found)
        return self._lines[evening]

    def save(self) -> None:
        """Adds the new results to their files. A disk that refuses them costs only time."""
        with self._lock:
            unsaved = self._unsaved
            self._unsaved = []
        with suppress(OSError):
            if unsaved and not self._folder.exists():
                shutil.rmtree(self._folder.parent, ignore_errors=True)  # other releases' results
                self._folder.mkdir(parents=True)
            for evening in {evening for evening, _ in unsaved}:
                with self._file(evening).open("ab") as file:
                    file.write(b"".join(b"\n" + line for one, line in unsaved if one == evening))

    def _add(self, evening: int, key: bytes, source: int, body: bytes) -> None:
        line = b"%d %s" % (crc32(body, source), body)
        lines = self.load(evening)
        lines[key] = line, *lines.get(key, ())
        if self._data:
            with self._lock:
                self._unsaved.append((evening, b"%s %s" % (key, line)))

    def _file(self, evening: int) -> Path:
        return self._folder / f"evening-{evening}.txt"

    @cached_property
    def _folder(self) -> Path:
        """Named after the rules' source, so that a release that corrects a result shows it."""
        assert self._data is not None
        checksum = 0
        for path in sorted(path for pattern in _RULES for path in _PACKAGE.glob(pattern)):
            checksum = crc32(path.read_bytes(), checksum)
        return self._data / _CACHE_NAME / f"results-{checksum:08x}"
