"""Any one flipped bit in a data folder is harmless or reported, and never changes a game."""

import os
import random
import shutil
from collections import Counter
from contextlib import closing

import pytest

from duelstation.doctor.storage import check_storage
from duelstation.errors import StorageError
from duelstation.evening import KINDS, Evening, ResultCache, export
from duelstation.journal import read_offline
from duelstation.settings import Settings
from tests.journal.folders import flip, held, killed_folder, opened

# After a kill, the log stands in for most of the journal's pages; after a clean stop there is none.
FILES = [("stopped", "journal.sqlite3")] * 6 + [("killed", "journal.sqlite3-wal")] * 2
FILES += [
    ("killed", name) for name in ("journal.sqlite3", "*-mark", "backups/*", "cache/*/*-1.txt")
]


def exports(data, only_tonight=False):
    store = read_offline(data, only_tonight=only_tonight)
    evening = Evening(store, ResultCache(data))
    number = evening.number if only_tonight else None
    entries, showdowns = evening.history.entries(number), evening.showdowns(number)
    files = [export(kind, entries, evening, showdowns) for kind in KINDS]
    evening.results.save()
    return files, store.warning


def a_byte_in_use(path, chance):
    """Most of a small database is zeros that nothing reads, where a flip would prove little."""
    data = path.read_bytes()
    while not any(data[max(0, (offset := chance.randrange(len(data))) - 2) : offset + 3]):
        pass
    return offset


class Trial:
    """A sound folder, as a kill and as a clean stop leave it, and what it holds."""

    def __init__(self, tmp_path):
        self.root, killed = tmp_path, killed_folder(tmp_path)
        self._whole = {tonight: exports(killed, tonight) for tonight in (False, True)}
        self._held = held(read_offline(killed).contents)
        (killed / "journal.sqlite3-shm").unlink()
        opened(shutil.copytree(killed, tmp_path / "stopped"))

    def outcome(self, folder, path, offset, bit):
        data = self.root / "data"
        shutil.rmtree(data, ignore_errors=True)
        flip(shutil.copytree(self.root / folder, data) / path, offset, bit)
        passes = check_storage(data).ok
        try:
            for only_tonight in (True, False):
                files, warning = exports(data, only_tonight)
                assert warning or (files, warning) == self._whole[only_tonight]
        except StorageError:  # the file's header or its schema
            assert not passes
        contents, losses = opened(data, restore=True)
        assert passes == (not losses)
        self._check_what_is_left(data, contents)
        if held(contents) == self._held:
            return "mended" if losses else "harmless"
        assert losses
        return "reported"

    def _check_what_is_left(self, data, contents):
        """It is true, it has all that the backup held, and it is stored."""
        games, facts = self._held
        assert held(opened(data)[0]) == held(contents)
        originals = {kept.id: kept.text for kept in games}
        sound = [kept for kept in contents.games.values() if not kept.is_damaged]
        assert all(originals[kept.id].startswith(kept.text) for kept in sound)
        assert {kept.id for kept in games[:-2]} <= {kept.id for kept in sound}
        assert contents.facts["player"] == {
            k: facts[kind, k] for kind, k in facts if kind == "player"
        }


@pytest.mark.parametrize("flips", [60, pytest.param(6000, marks=pytest.mark.slow)])
def test_in_the_journal_its_log_its_backup_and_its_cache(tmp_path, flips):
    trial, chance, outcomes = Trial(tmp_path), random.Random(14), Counter()
    for _ in range(flips):
        folder, pattern = chance.choice(FILES)
        (path,) = (tmp_path / folder).glob(pattern)
        where = (
            path.relative_to(tmp_path / folder),
            a_byte_in_use(path, chance),
            chance.randrange(8),
        )
        print(folder, *where)
        outcomes[trial.outcome(folder, *where)] += 1
    print(outcomes)
    assert min(outcomes[one] for one in ("harmless", "mended", "reported")) > flips / 15


def test_in_the_header_where_it_makes_the_file_read_only(tmp_path):
    assert Trial(tmp_path).outcome("stopped", "journal.sqlite3", 18, 4) == "harmless"


def test_in_the_number_of_the_format(tmp_path):
    trial = Trial(tmp_path)
    bits = [(63, bit) for bit in range(8)] + [(62, 0), (61, 3), (60, 7)]
    outcomes = [trial.outcome("stopped", "journal.sqlite3", *where) for where in bits]
    assert outcomes == ["harmless", *["mended"] * 10]  # the first gives format 2, which is upgraded


@pytest.mark.parametrize("flips", [25, pytest.param(1500, marks=pytest.mark.slow)])
def test_in_the_settings_and_their_backup(tmp_path, flips):
    path, backup = tmp_path / "settings.toml", tmp_path / "backups" / "settings.toml"
    with closing(Settings(path, backup=backup)) as settings:
        settings["duel.paces"] = 5
    chance = random.Random(14)
    for _ in range(flips):
        file = chance.choice([path, path, backup, backup.with_suffix(".checksum")])
        where = chance.randrange(file.stat().st_size), chance.randrange(8)
        times = file.stat().st_atime_ns, file.stat().st_mtime_ns
        flip(file, *where)
        os.utime(file, ns=times)  # rot, unlike an editor, leaves the file's time alone
        with closing(Settings(path, backup=backup, read_only=True)) as found:
            assert (found["duel.paces"], found.house_rules) == (5, settings.house_rules)
            assert found.is_on_backup == bool(found.problems) == (file == path), (file, where)
        flip(file, *where)
        os.utime(file, ns=times)
