import errno
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from duelstation.doctor import storage
from duelstation.journal import Journal
from duelstation.system.folder import JOURNAL_NAME

RELEASED = Path(__file__).parents[1] / "released"


def contents(data):
    """All but SQLite's shared memory, which holds no data and which any reader rebuilds."""
    return {p: p.name.endswith("-shm") or p.read_bytes() for p in data.rglob("*") if p.is_file()}


def check(data):
    before = contents(data)
    findings = storage.check_storage(data), storage.check_settings(storage.read_settings(data))
    assert contents(data) == before
    return findings


@pytest.fixture
def journal(tmp_path):
    path = tmp_path / "odd ?#% name" / JOURNAL_NAME
    with closing(Journal(path)) as journal:
        journal.begin("huckster", [])
    return path


def test_a_folder_that_is_not_there_yet_is_not_made(tmp_path):
    assert all(finding.ok for finding in check(tmp_path / "new" / "data"))
    assert list(tmp_path.iterdir()) == []


def test_a_sound_journal(journal):
    saving, _ = check(journal.parent)
    assert saving.ok and "with 1 game." in saving.detail


def test_a_journal_of_the_first_format_is_sound_and_not_upgraded(tmp_path):
    with closing(sqlite3.connect(tmp_path / JOURNAL_NAME)) as database:
        database.executescript((RELEASED / "journal-1.sql").read_text("utf-8"))
    saving, _ = check(tmp_path)
    assert saving.ok and "is sound" in saving.detail


def test_games_that_a_power_cut_left_in_the_log_are_counted(journal, tmp_path):
    with closing(Journal(journal)) as running:
        running.begin("huckster", [])
        assert running.flush(30)
        shutil.copytree(journal.parent, tmp_path / "cut")
    assert "with 2 games" in check(tmp_path / "cut")[0].detail


@pytest.mark.parametrize(
    "spoil",
    [lambda old: b"not a database" * 99, lambda old: old[:5000], lambda old: old[:4096] * 9],
)
def test_a_damaged_journal_is_named_and_left(journal, spoil):
    journal.write_bytes(spoil(journal.read_bytes()))
    saving, _ = check(journal.parent)
    assert not saving.ok and "damaged" in saving.detail


def test_a_newer_journal_is_named_and_left(journal):
    with closing(sqlite3.connect(journal)) as database:
        database.execute("PRAGMA user_version = 99")
    saving, _ = check(journal.parent)
    assert not saving.ok and "newer Duelstation" in saving.detail


@pytest.mark.parametrize(("code", "fix"), [(errno.ENOSPC, "Delete"), (errno.EROFS, "failing")])
def test_a_write_that_does_not_reach_the_disk(tmp_path, monkeypatch, code, fix):
    def fsync(_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fsync)
    saving, _ = check(tmp_path)
    assert not saving.ok and os.strerror(code) in saving.detail and fix in saving.detail


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[sound]\nvolume = 11", "sound.volume must be"),
        ("[[[", "not valid TOML"),
        ("".join(f"odd{n} = 1\n" for n in range(9)), "And 6 more"),
    ],
)
def test_mistakes_in_the_settings_are_named_and_left(tmp_path, text, words):
    (tmp_path / "settings.toml").write_text(text)
    _, settings = check(tmp_path)
    assert not settings.ok and words in settings.detail


@pytest.mark.parametrize(("text", "volume"), [("[[[", 3), ("[sound]\nvolume = 5", 5)])
def test_the_settings_backup_is_used_as_a_station_would_but_not_written(tmp_path, text, volume):
    (tmp_path / "backups").mkdir()
    (tmp_path / "backups" / "settings.toml").write_text("[sound]\nvolume = 3")
    (tmp_path / "settings.toml").write_text(text)
    assert check(tmp_path)[1].ok == (volume == 5)
    assert storage.read_settings(tmp_path)["sound.volume"] == volume
