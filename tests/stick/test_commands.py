"""`backup` and `restore`."""

import errno
import os
import random
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from duelstation.journal import Journal
from duelstation.stick import backup as backups
from tests.station.driver import actions
from tests.stick.conftest import DUEL, everything_in, play

RELEASED = Path(__file__).parents[1] / "released"


def store(data, *winners):
    with closing(Journal(data / "journal.sqlite3")) as journal:
        for winner in winners:
            game, _ = journal.begin("huckster", actions(DUEL.format(winner, "Bo", winner)))
            journal.close_game(game)


@pytest.fixture
def data(tmp_path, cli):
    data = tmp_path / "data"
    store(data, "Zoë")
    cli("roster", "import", "-", "--data", data, stdin="Zoë\nBo\n".encode())
    (data / "settings.toml").write_text("# ours\n[duel]\npaces = 4\n")
    return data


@pytest.fixture
def winners(cli):
    def winners(data):
        ran = cli("history", "--json", "--data", data)
        assert ran.err == ""
        return [game["winners"][0] for game in ran.objects]

    return winners


def test_the_newest_backup_comes_back_whole_on_another_station(cli, data, stick, tmp_path, winners):
    for _ in range(9):
        cli("backup", stick, "--data", data)
    store(data, "Cy")
    (made,) = cli("backup", stick, "--data", data, "--json").objects
    assert made == {"folder": str(stick / "duelstation-backup-10"), "games": 2, "players": 2}
    other = tmp_path / "other"
    assert cli("restore", stick, "--data", other).status == 0
    assert winners(other) == ["Zoë", "Cy"]
    assert (other / "settings.toml").read_text() == "# ours\n[duel]\npaces = 4\n"
    for command in ("roster", "list"), ("export", "records"):
        assert cli(*command, "--data", other) == cli(*command, "--data", data)


def test_what_a_restore_replaces_is_kept_and_is_not_taken_for_a_loss(cli, stick, start, winners):
    station = start()
    play(station, "Ann", "Bo")
    assert cli("backup", stick, "--data", station.data).status == 0  # while it runs
    play(station, "Cy", "Bo")
    assert "is running" in cli("restore", stick, "--data", station.data).err
    station.close()
    (done,) = cli("restore", stick, "--data", station.data, "--json").objects
    assert winners(station.data) == ["Ann"]
    assert winners(done["replaced"]) == ["Ann", "Cy"]
    station = start()
    assert (station.screen.title, station.session.view.warning) == ("Duelstation", "")
    station.close()
    cli("restore", done["replaced"], "--data", station.data)
    assert winners(station.data) == ["Ann", "Cy"]


@pytest.mark.parametrize("dump", ["journal-1.sql", "journal-1-facts.sql"])
def test_a_released_journal_is_backed_up_whole(cli, tmp_path, stick, dump):
    (old := tmp_path / "old").mkdir()
    with closing(sqlite3.connect(old / "journal.sqlite3")) as database:
        database.executescript((RELEASED / dump).read_text("utf-8"))
    assert cli("backup", stick, "--data", old).status == 0
    assert cli("restore", stick, "--data", tmp_path / "new").status == 0
    records = "export", "records", "--evening", "all", "--data"
    assert cli(*records, tmp_path / "new") == cli(*records, old)


def test_any_damage_to_a_backup_is_refused_and_changes_nothing(cli, data, stick):
    cli("backup", stick, "--data", data)
    cli("backup", stick, "--data", data)
    before, chance = everything_in(data), random.Random(1)
    for path in (stick / "duelstation-backup-2").iterdir():
        whole = path.read_bytes()
        for trial in range(12):
            spoilt = bytearray(whole)
            spoilt[chance.randrange(len(whole) - 1)] ^= 1 << chance.randrange(8)
            path.write_bytes(spoilt if trial > 2 else whole[: trial * len(whole) // 3])
            if trial == 2:
                path.unlink()
            ran = cli("restore", stick, "--data", data)
            assert ran.status == 1 and ran.err.startswith("duelstation-backup-2 is damaged")
            assert ran.err.endswith(f"restore {stick / 'duelstation-backup-1'}.\n")
        path.write_bytes(whole)
    assert everything_in(data) == before
    assert cli("restore", stick / "duelstation-backup-1", "--data", data).status == 0


@pytest.mark.parametrize(
    ("code", "words"),
    [(errno.ENOSPC, "is full"), (errno.EROFS, "is read-only"), (errno.EIO, "was pulled out")],
)
@pytest.mark.parametrize("nth", [1, 2, 3, 4])
def test_a_stick_that_fails_keeps_what_it_had(cli, data, stick, failing_sync, code, words, nth):
    cli("backup", stick, "--data", data)
    before = everything_in(stick)
    failing_sync(stick, nth, code)
    ran = cli("backup", stick, "--data", data)
    assert ran.status == 1 and words in ran.err and ran.err.count("\n") == 1
    assert everything_in(stick) == before


def test_half_a_backup_is_never_restored_and_is_cleared_by_the_next(cli, data, stick):
    cli("backup", stick, "--data", data)
    (stick / "duelstation-backup-2.part").mkdir()
    (stick / "duelstation-backup-2.part" / "journal.sqlite3").write_bytes(b"SQLite")
    assert "backup-1" in cli("restore", stick, "--data", data).out
    cli("backup", stick, "--data", data)
    assert sorted(os.listdir(stick)) == ["duelstation-backup-1", "duelstation-backup-2"]


def test_a_stick_that_does_not_keep_what_is_written_is_caught(cli, data, stick, monkeypatch):
    monkeypatch.setattr(os, "posix_fadvise", lambda file, *_: os.ftruncate(file, 10))
    assert "came back changed" in cli("backup", stick, "--data", data).err
    assert everything_in(stick) == {}


def test_a_full_card_stops_a_restore_before_anything_moves(cli, data, stick, failing_sync):
    cli("backup", stick, "--data", data)
    before = everything_in(data)
    failing_sync(data, 2, errno.ENOSPC)
    assert f"{data} is full" in cli("restore", stick, "--data", data).err
    assert everything_in(data) == before


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("renames", range(8))
@pytest.mark.parametrize("is_command_first", [False, True])
def test_a_restore_cut_off_at_any_step_loses_nothing(
    cli, data, stick, start, monkeypatch, winners, renames, is_command_first
):
    cli("backup", stick, "--data", data)
    store(data, "Cy")
    done, rename = [], Path.rename

    def rename_until_cut(path, target):
        if len(done) == renames:
            raise PowerCut
        done.append(rename(path, target))

    with monkeypatch.context() as patch, suppress(PowerCut):
        patch.setattr(Path, "rename", rename_until_cut)
        cli("restore", stick, "--data", data)
    if is_command_first:
        ran = cli("roster", "list", "--json", "--data", data)
        assert len(ran.objects) == 2 and ("cut off" in ran.err) == (0 < renames < 7)
    station = start()
    assert (station.screen.title, station.session.settings["duel.paces"]) == ("Duelstation", 4)
    assert winners(data) == (["Zoë"] if renames else ["Zoë", "Cy"])
    assert not renames or winners(data / "replaced-1") == ["Zoë", "Cy"]


def test_a_damaged_station_is_not_backed_up_over_a_whole_copy_but_can_be_restored(
    cli, data, stick, winners
):
    cli("backup", stick, "--data", data)
    journal = data / "journal.sqlite3"
    journal.write_bytes(journal.read_bytes().replace(b"royal_flush", b"royal_flash"))
    assert "Nothing was copied" in cli("backup", stick, "--data", data).err
    assert cli("restore", stick, "--data", data).status == 0
    assert winners(data) == ["Zoë"]


def test_a_newer_release_and_an_oversized_file_are_named(cli, data, stick):
    copy = shutil.copytree(data, stick / "by hand")
    with closing(sqlite3.connect(copy / "journal.sqlite3")) as database:
        database.execute("PRAGMA user_version = 99")
    assert "newer Duelstation" in cli("restore", copy, "--data", data).err
    cli("backup", stick, "--data", data)
    os.truncate(backups.backups_in(stick)[0] / "journal.sqlite3", 10**10)
    assert "limit of 200 MB" in cli("restore", stick, "--data", data).err


def test_places_that_will_not_do_are_named(cli, data, stick, tmp_path):
    (stick / "file").touch()
    refusals = {
        ("backup", stick / "file", "--data", data): "is a file",
        ("backup", stick / "no" / "such", "--data", data): "There is no folder",
        ("backup", stick, "--data", tmp_path / "new"): "nothing to back up",
        ("restore", stick, "--data", data): "There is no backup in",
        ("restore", stick / "gone", "--data", data): "There is no folder",
    }
    for command, words in refusals.items():
        ran = cli(*command)
        assert ran.status == 1 and words in ran.err
    assert os.listdir(stick) == ["file"]


def test_undoing_a_restore_brings_back_a_damaged_station_with_its_own_backups(cli, stick, start):
    station = start()
    play(station, "Ann", "Bo")
    cli("backup", stick, "--data", station.data)
    play(station, "Cy", "Bo")
    station.close()
    (station.data / "journal.sqlite3").write_bytes(b"rubbish" * 1000)
    cli("restore", stick, "--data", station.data)
    assert cli("restore", station.data / "replaced-1", "--data", station.data).status == 0
    station = start()
    assert station.backups.offer.holdings[0] == "2 games"


def test_a_folder_copied_by_hand_is_taken_only_if_nothing_is_missing(cli, data, tmp_path, winners):
    copy = shutil.copytree(data, tmp_path / "duelstation-backup-old")
    (done,) = cli("restore", copy, "--data", tmp_path / "new", "--json").objects
    assert (done["replaced"], winners(tmp_path / "new")) == (None, ["Zoë"])
    store(data, "Cy")
    shutil.copy(data / "journal.sqlite3-mark", copy)  # it says that the copy is behind
    assert "is damaged" in cli("restore", copy, "--data", data).err


def test_a_backup_is_checked_even_from_inside_it(cli, data, stick, monkeypatch):
    cli("backup", stick, "--data", data)
    monkeypatch.chdir(stick / "duelstation-backup-1")
    os.remove("checksums.txt")
    assert "duelstation-backup-1 is damaged" in cli("restore", ".", "--data", data).err


def test_settings_that_cannot_be_read_are_named_as_they_are_copied(cli, data, stick):
    (data / "settings.toml").write_bytes(bytes(500))
    ran = cli("backup", stick, "--data", data)
    assert ran.status == 0 and "is not a text file" in ran.err


def test_a_first_format_folder_whose_games_no_longer_replay_is_refused(
    cli, data, tmp_path, winners
):
    old = tmp_path / "old"
    old.mkdir()
    with closing(sqlite3.connect(old / "journal.sqlite3")) as database, database:
        database.executescript((RELEASED / "journal-1-facts.sql").read_text("utf-8"))
        database.execute("UPDATE actions SET line = 'hat' WHERE line = 'hit'")
    ran = cli("restore", old, "--data", data)
    assert ran.status == 1 and "game 1 cannot be replayed" in ran.err
    assert winners(data) == ["Zoë"]
