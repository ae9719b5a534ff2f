"""Data folders to damage, and all that a folder holds, for comparing."""

import shutil
import zipfile
from contextlib import closing
from pathlib import Path

from duelstation.evening import Player, can_replay, join_evenings
from duelstation.journal import Backups, Journal
from tests.evening.conftest import Lane

RELEASED = Path(__file__).parents[1] / "released" / "damaged-folders.zip"
NAMES = ["Ada", "Zoë", "Bram", "שרה", "Maud", "Ash"]


def released_folder(name, data):
    """One of three folders that format 1's release left, each damaged in its own way."""
    with zipfile.ZipFile(RELEASED) as archive:
        archive.extractall(data.parent, [one for one in archive.namelist() if one.startswith(name)])
    return (data.parent / name).rename(data)


def back_up(lane):
    Backups(lane.journal, lane.data / "backups").close()


def killed_folder(tmp_path):
    """Two evenings, as a kill leaves them. The backup lacks the last two games."""
    with closing(Lane(tmp_path / "running")) as lane:
        lane.evening.roster.put(Player(name, ("Bluff",), 40) for name in NAMES)
        for turn in range(8):
            lane.duel(NAMES[turn % 6], NAMES[turn % 6 - 1], "dodge; " * 9 + "hand royal_flush; hit")
        lane.evening.begin_next()
        lane.queue.draw_showdown(NAMES)
        lane.queue.add("Ada", "Maud")
        lane.restart()  # which empties the write-ahead log into the file
        for turn in range(4):
            if turn == 2:
                back_up(lane)
            lane.duel(*lane.queue.waiting[0][1:3])
            assert lane.journal.flush(30)
        shutil.copytree(lane.data, tmp_path / "killed", ignore=shutil.ignore_patterns("*-shm"))
    return tmp_path / "killed"


def held(contents):
    """The games and facts, leaving out the notes about losses."""
    facts = {
        (kind, key): fact for kind, some in contents.facts.items() for key, fact in some.items()
    }
    return list(contents.games.values()), {key: facts[key] for key in facts if key[0] != "loss"}


def opened(data, restore=False):
    """What a station would hold after starting, and the losses that it would tell."""
    with closing(Journal(data / "journal.sqlite3", join_evenings)) as journal:
        losses = journal.losses
        if restore:
            with closing(Backups(journal, data / "backups", can_replay)) as backups:
                if backups.offer:
                    backups.restore()
        assert journal.flush(30) and journal.failure is None
        return journal.contents, losses


def flip(path, offset, bit):
    with path.open("r+b") as file:
        file.seek(offset)
        byte = file.read(1)[0]
        file.seek(offset)
        file.write(bytes([byte ^ 1 << bit]))
