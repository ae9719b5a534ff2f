"""Games' results, kept so that no game is replayed twice. Its folder can be deleted at any time.

Each evening has a file, with a line for each game: its id, a checksum, and its result as JSON.
The checksum covers the game as well as the result, so a line that is out of date, cut short or
rotten is passed over, and that game is replayed.
"""

import shutil
import threading
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from zlib import crc32

import msgspec

from duelstation.games.results import Result

_CACHE_NAME = "cache"
_PACKAGE = Path(__file__).parents[1]
_RULES = "games/**/*.py games/**/*.toml poker/*.py cards.py record.py evening/entry.py".split()


class ResultCache:
    """For any thread. With no data folder, results are kept in memory alone."""

    def __init__(self, data: Path | None = None) -> None:
        self._data, self._lock = data, threading.Lock()
        self._lines: dict[int, dict[bytes, bytes]] = {}  # by evening, and then by id
        self._unsaved: list[tuple[int, bytes]] = []
        self._decoder = msgspec.json.Decoder(Result)

    def get(self, evening: int, game_id: str, source: int) -> Result | None:
        """The result, if it was worked out from the game whose checksum is `source`."""
        checksum, _, body = self.load(evening).get(game_id.encode(), b"").partition(b" ")
        if checksum != b"%d" % crc32(body, source):
            return None
        return self._decoder.decode(body)

    def has(self, evening: int, game_id: str) -> bool:
        """Whether it has a result for the game, which may be out of date."""
        return game_id.encode() in self.load(evening)

    def put(self, evening: int, game_id: str, source: int, result: Result) -> None:
        key, body = game_id.encode(), msgspec.json.encode(result)
        self.load(evening)[key] = line = b"%d %s" % (crc32(body, source), body)
        if self._data:
            with self._lock:
                self._unsaved.append((evening, b"%s %s" % (key, line)))

    def load(self, evening: int) -> dict[bytes, bytes]:
        """An evening's lines by their ids. The file is read the first time."""
        if evening not in self._lines:
            lines = []
            with suppress(OSError):
                lines = self._file(evening).read_bytes().split(b"\n") if self._data else []
            found = {key: rest for key, _, rest in (line.partition(b" ") for line in lines)}
            self._lines.setdefault(evening, found)
        return self._lines[evening]

    def save(self) -> None:
        """Adds the new results to their files. A disk that refuses them costs only time."""
        with self._lock:
            unsaved, self._unsaved = self._unsaved, []
        with suppress(OSError):
            if unsaved and not self._folder.exists():
                shutil.rmtree(self._folder.parent, ignore_errors=True)  # other releases' results
                self._folder.mkdir(parents=True)
            for evening in {evening for evening, _ in unsaved}:
                with self._file(evening).open("ab") as file:
                    file.write(b"".join(b"\n" + line for one, line in unsaved if one == evening))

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
