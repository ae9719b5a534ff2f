import tomllib
from contextlib import closing

import pytest

from duelstation.settings import Settings, default_text


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def read(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    with closing(Settings(path)) as settings:
        return settings


def test_a_first_start_writes_a_commented_file_that_reads_clean(path):
    Settings(path).close()
    assert path.read_text("utf-8") == default_text()
    assert tomllib.loads(default_text())["duel"]["paces"] == 3
    assert read(path, default_text()).problems == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_ordinary_editors_file_just_works(path, encoding):
    text = '\r\n[Duel]\r\nPaces = "4"\r\nleft = "Zoë"'
    text += '\r\ncall_advances = "Yes"\r\n[rules]\r\njokers = "WILD"'
    settings = read(path, text, encoding)
    assert (settings["duel.paces"], settings["duel.left"], settings["duel.call_advances"]) == (
        4,
        "Zoë",
        True,
    )
    assert settings.house_rules.has("jokers") and not settings.problems


@pytest.mark.parametrize(
    ("text", "named", "key", "default"),
    [
        ("[duel]\npaces = 9", "duel.paces", "duel.paces", 3),
        ("[duel]\npaces = true", "duel.paces", "duel.paces", 3),
        ("[duel]\npaces = four", "line 2: 'paces'", "duel.paces", 3),
        ("[duel]\npaces = 4\npaces = 5", "duel.paces is set twice", "duel.paces", 4),
        ("[duel]\npases = 4", "did you mean duel.paces", "duel.paces", 3),
        ("[duel]\nleft = []", "duel.left", "duel.left", "Left"),
        ("[rules]\ndamage = [1]", "rules.damage", "rules.damage", [2, 3, 4, 5, 6, 7, 8, 9, 10, 10]),
        ("[pins]\nhit = 27", "pins.hit", "pins.hit", 17),
    ],
)
def test_a_bad_setting_is_named_and_costs_only_itself(path, text, named, key, default):
    settings = read(path, f"{text}\n[sound]\nvolume = 2\n")
    (problem,) = settings.problems
    assert named in problem and str(path) in problem
    assert (settings[key], settings["sound.volume"]) == (default, 2)


def test_a_change_keeps_the_comments(path):
    path.write_text("# my barn\n[Duel]\nPaces = 2 # novices\n")
    with closing(Settings(path)) as settings:
        settings["duel.paces"], settings["sound.voice"] = 4, False
    assert path.read_text().startswith("# my barn\n[Duel]\nPaces = 4 # novices\n")
    assert Settings(path)["sound.voice"] is False


def test_an_unreadable_file_is_kept_when_a_new_one_is_written(path):
    path.write_text("[[[")
    with closing(Settings(path)) as settings:
        assert "not valid TOML" in settings.problems[0]
        settings["duel.paces"] = 4
    assert path.with_name("settings.damaged-1.toml").read_text() == "[[["
    assert Settings(path)["duel.paces"] == 4
