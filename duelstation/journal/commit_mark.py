"""A tiny file beside the journal, with the number of its latest commit.

SQLite drops everything after a spoilt frame of its write-ahead log without a word, as it must
after a power cut. The mark is written only once a commit is safe, so a journal that is behind its
mark has lost something. A mark that is old, spoilt or missing does no harm, so it is never synced.
"""

import os
from contextlib import suppress
from pathlib import Path

from duelstation.journal.checksums import checksum


def write_mark(journal: Path, commits: int) -> None:
    # Written over in place, since emptying a file first makes ext4 flush it.
    flags = os.O_WRONLY | os.O_CREAT
    with suppress(OSError), open(os.open(_path(journal), flags, 0o666), "wb") as file:
        file.write(f"{commits:012} {checksum(commits):010}\n".encode())


def read_mark(journal: Path) -> int:
    with suppress(OSError, ValueError), _path(journal).open("rb") as file:
        commits, stored = map(int, file.readline(100).split())
        if checksum(commits) == stored:
            return commits
    return 0


def _path(journal: Path) -> Path:
    return journal.with_name(f"{journal.name}-mark")
