"""The one place that remembers games' results. Its folder can be deleted at any time.

Each evening has a file, with a line for each game: its id, a checksum, and its result as JSON.
The checksum covers the game as well as the result, so a line that is out of date, cut short or
rotten is passed over, and that game is replayed.
"""

import shutil
import threading
from collections import defaultdict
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
        # Open games' and the latest evening's results are also kept ready, each with its game.
        # With a whole season's, collecting garbage would stall the screen.
        self._ready: dict[str, tuple[object, Result]] = {}
        self._latest_evening = 1
        self._unsaved: dict[int, bytearray] = defaultdict(bytearray)  # new lines, by evening
        self._lock = threading.Lock()
        self._decoder = msgspec.json.Decoder(Result)

    def result(
        self, evening: int, kept: KeptGame, corrections: object, replay: Callable[[], Result]
    ) -> Result:
        """The result of the game with these corrections. It is replayed only if that is new."""
        if evening > self._latest_evening:
            self._latest_evening = evening
            self._ready = {}
        game, result = self._ready.get(kept.id, (None, None))
        if result is None or game != (kept, corrections):
            if kept.closed:
                result = self._from_line(evening, kept, corrections, replay)
            else:  # it changes with each move, so it gets no line
                result = replay()
            if evening == self._latest_evening or not kept.closed:
                self._ready[kept.id] = (kept, corrections), result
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
            self._unsaved = defaultdict(bytearray)
        with suppress(OSError):
            if unsaved and not self._folder.exists():
                shutil.rmtree(self._folder.parent, ignore_errors=True)  # other releases' results
                self._folder.mkdir(parents=True)
            for evening, lines in unsaved.items():
                with self._file(evening).open("ab") as file:
                    file.write(lines)

    def _from_line(
        self, evening: int, kept: KeptGame, corrections: object, replay: Callable[[], Result]
    ) -> Result:
        """The result in the line whose checksum holds. If none does, a line is added."""
        lines = self.load(evening)
        key = kept.id.encode()
        source = crc32(repr(corrections).encode(), kept.checksum)
        for line in lines.get(key, ()):
            checksum, _, body = line.partition(b" ")
            if checksum == b"%d" % crc32(body, source):
                return self._decoder.decode(body)
        result = replay()
        body = msgspec.json.encode(result)
        line = b"%d %s" % (crc32(body, source), body)
        lines[key] = line, *lines.get(key, ())
        if self._data:
            with self._lock:
                self._unsaved[evening] += b"\n%s %s" % (key, line)
        return result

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
