"""Folders in format 1, which has no checksums: sound ones open whole, and damage is still told."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from duelstation.doctor import storage
from duelstation.journal import read_offline
from tests.journal.folders import flip, held, opened, released_folder


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def sound(data):
    released_folder("settings-cut", data)
    shutil.copy(data / "backups" / "settings.toml", data)
    return data


def rows(path):
    with closing(sqlite3.connect(path)) as database:
        tables = "games", "actions", "facts"
        return [database.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


def flip_in(path, text, bit=0):
    flip(path, path.read_bytes().index(text) + len(text) - 1, bit)


def test_the_upgrade_changes_no_row_and_then_checksums_hold(sound):
    journal = sound / "journal.sqlite3"
    before = rows(journal)
    contents, losses = opened(sound)
    assert (len(contents.games), losses, rows(journal)) == (23, [], before)
    assert storage.check_storage(sound).ok
    shutil.rmtree(sound / "backups")
    flip_in(journal, b"dodge")
    assert "That cost game" in opened(sound)[1][0]


@pytest.mark.parametrize(
    ("name", "words", "games"),
    [
        ("wal-one-bit", "it holds 23 games, and the backup 31", 31),
        ("journal-one-bit", "disagree on game 19", 23),
    ],
)
def test_the_loss_is_named_and_the_backup_offered_and_never_replaced(
    start, cli, data, name, words, games
):
    released_folder(name, data)
    newest = max(data.glob("backups/journal-*"))
    backup, whole = newest.read_bytes(), rows(newest)
    assert words in storage.check_storage(data).detail
    history = cli("history", "--evening=all", "--json", "--data", data)
    assert (history.status, len(history.objects)) == (0, 23) and words in history.err

    station = start()
    assert words in station.words and f"It has {games} games" in station.words
    station.press("DODGE")
    assert "Stored data was lost" in station.words
    for turn in range(6):  # each stop makes a backup, and five are kept
        station.session.evening.queue.add("Ada", f"Rider {turn}")
        station = start()
    assert not storage.check_storage(data).ok
    assert (data / "backups" / "before-damage-1" / newest.name).read_bytes() == backup

    station.choose("Station")
    station.choose("Restore the backup")
    station.press("HIT")
    assert "was lost" not in station.words
    station = start()
    assert rows(data / "journal.sqlite3")[:2] == whole[:2] and storage.check_storage(data).ok
    assert station.session.evening.queue.waiting[-1].title == "Ada v Rider 5"


def test_a_restore_at_once_gives_just_what_the_backup_held(data):
    released_folder("wal-one-bit", data)
    whole = rows(data / "backups" / "journal-3.sqlite3")
    opened(data, restore=True)
    assert rows(data / "journal.sqlite3") == whole


def test_an_import_by_command_does_not_hide_the_loss(data, cli):
    released_folder("wal-one-bit", data)
    ran = cli("roster", "import", "-", "--data", data, stdin=b"Newcomer")
    assert ran.status == 0 and "behind its backup" in ran.err
    contents, losses = opened(data, restore=True)
    assert len(losses) == 1 and len(contents.games) == 31 and "newcomer" in contents.facts["player"]


def test_damage_that_the_release_copied_into_its_newest_backup(data):
    released_folder("journal-one-bit", data)
    whole = rows(data / "backups" / "journal-2.sqlite3")
    shutil.copy(data / "journal.sqlite3", data / "backups" / "journal-3.sqlite3")
    assert "game 19" in opened(data, restore=True)[1][0]
    assert rows(data / "journal.sqlite3") == whole


def test_a_damaged_backup_never_spoils_a_sound_journal(sound):
    whole = rows(sound / "journal.sqlite3")
    flip_in(sound / "backups" / "journal-2.sqlite3", b"dodge")
    opened(sound, restore=True)
    assert rows(sound / "journal.sqlite3") == whole


@pytest.mark.parametrize(
    "text",
    [
        b'"seeds',
        b'"name": "Maud',
        b'{"evening": 2',
        b'"order":',
        b"playermaud",
        b"game1958",
        b"1958576de934",
    ],
)
@pytest.mark.parametrize("bit", [0, 7])
def test_a_flipped_fact_or_id_is_told_and_mended(sound, text, bit):
    whole = held(read_offline(sound).contents)
    flip_in(sound / "journal.sqlite3", text, bit)
    contents, losses = opened(sound, restore=True)
    assert losses and held(contents) == whole


def test_settings_cut_short_run_on_the_backup_which_is_kept(start, data):
    released_folder("settings-cut", data)
    backup, cut = (data / "backups" / "settings.toml").read_bytes(), data / "settings.toml"
    assert "is cut short" in storage.check_settings(storage.read_settings(data)).detail
    for _ in range(2):
        station = start()
        assert "is cut short" in station.words and station.session.settings["sound.volume"] == 6
    assert (cut.stat().st_size, (data / "backups" / "settings.toml").read_bytes()) == (1024, backup)
    station.press("NEXT")
    assert "Keep the settings from the newest backup?" in station.words
    station.press("HIT")
    assert start().session.settings.problems == [] and cut.read_bytes() == backup


def test_an_import_that_the_release_made_after_its_last_backup_is_no_damage(sound):
    with closing(sqlite3.connect(sound / "journal.sqlite3")) as database, database:
        for old, new in ('"deck": 52', '"deck": 53'), ("Maud K", "Maud k"):
            query = "UPDATE facts SET body = replace(body, ?, ?) WHERE kind = 'player'"
            database.execute(query, (old, new))
    assert opened(sound)[1] == []
