"""Settings that are cut short or mistyped never replace their backup, and edits are still free."""

import os
from contextlib import closing

import pytest

from duelstation.settings import Settings


@pytest.fixture
def files(tmp_path):
    path, backup = tmp_path / "settings.toml", tmp_path / "backups" / "settings.toml"
    with closing(Settings(path, backup=backup)) as settings:
        settings["web.port"] = 8123
    return path, backup


def reopened(files):
    with closing(Settings(files[0], backup=files[1])) as settings:
        return settings


def edit(path, text):
    path.write_text(text)
    os.utime(path, (1, 1))  # a time of its own, however fast the test runs


def test_wherever_it_is_cut_it_runs_on_the_backup(files):
    whole = files[0].read_text()
    for size in [*range(0, len(whole) - 1, 199), whole.index("8123") + 3, whole.index("[web]")]:
        edit(files[0], whole[:size])
        settings = reopened(files)
        assert settings.is_on_backup and settings["web.port"] == 8123, size
        assert files[1].read_text() == whole


def test_a_cut_is_named_with_no_backup_too(files):
    edit(files[0], files[0].read_text()[:1024])
    files[1].unlink()
    assert "cut short, and has no backup" in reopened(files).problems[0]


def test_a_file_that_was_shortened_on_purpose_can_be_kept(files):
    edit(files[0], files[0].read_text().partition("[web]")[0])
    with closing(Settings(files[0], backup=files[1])) as settings:
        settings.use_file()
    assert (reopened(files)["web.port"], reopened(files).problems) == (8080, [])


def test_an_edit_is_taken_and_named_once(files):
    edit(files[0], files[0].read_text().replace("paces = 3", "paces = 2"))
    settings = reopened(files)
    assert (settings["duel.paces"], settings.problems) == (2, [])
    assert settings.edits == ["duel.paces is 2"] and reopened(files).edits == []


def test_a_file_with_a_mistake_never_replaces_a_backup_without_one(files):
    whole = files[0].read_text()
    edit(files[0], whole.replace("port =", "pord ="))
    with closing(Settings(files[0], backup=files[1])) as settings:
        settings["duel.paces"] = 5
    assert settings.problems and files[1].read_text() == whole


def test_a_file_that_was_edited_and_then_cut_and_the_backup_that_is_given_up(files):
    whole = files[0].read_text()
    edit(files[0], whole.replace("paces = 3", "paces = 2").partition("[sound]")[0])
    with closing(Settings(files[0], backup=files[1])) as settings:
        assert settings.is_on_backup
        settings.use_defaults()
    assert files[1].with_stem("settings-given-up").read_text() == whole
