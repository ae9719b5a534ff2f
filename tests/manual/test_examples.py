"""The reference's Python, record and settings examples work as it says."""

import re
import tomllib
from contextlib import closing
from threading import Event

import pytest

from duelstation.cards import parse_cards
from duelstation.games import SPECS
from duelstation.poker import Hand
from duelstation.settings import Settings
from duelstation.station import Station
from tests.manual.pages import PAGES, blocks, keys_in, section, spans, table

RECORDS = section("reference", "Records")
SHORT_GAMES = {
    "check": "game check\ndifficulty ten_high\nhand pair\n",
    "healing": "game healing\nheal Ada\n",
}


def test_the_python_example_gives_what_its_comments_say(home, fan):
    (example,) = blocks(section("reference", "Python"), "python")
    names = {"frames": [fan("")] * 3 + [fan("2h 5h 8h Jh 9h")] * 9}
    exec(example, names)

    promised = dict(re.findall(r"^(\w+) = .*  # (.*)", example, re.MULTILINE))
    assert f"Hand.{names['hand'].name}" == promised["hand"]
    assert f'"{names["summary"]}"' == promised["summary"]
    assert list(names["hands"]) == [Hand.PAIR, Hand.HIGH_CARD]
    assert names["cards"] == parse_cards("Ks Kh Kd 4c 4s")
    assert set(names["locked"].cards) == set(parse_cards("2h 5h 8h Jh 9h"))


def test_a_station_takes_a_camera_that_only_reads_and_closes(tmp_path, pins, fan):
    frame = fan("")
    was_read = Event()

    class Camera:
        def read(self):
            was_read.set()
            return frame

        def close(self):
            pass

    with Station(tmp_path, cameras=[Camera()]) as station:
        station.step()
        assert was_read.wait(30)


def test_the_record_ends_on_the_counts_in_its_comment(home, cli):
    counts = cli("replay", "duel.txt", "--json").objects[-1]["counts"]
    comment = (home / "duel.txt").read_text("utf-8").partition("# ")[2].strip()
    assert ", ".join(f"{name} {cards}" for name, cards in counts.items()) == comment


@pytest.mark.parametrize("game", SPECS)
def test_replay_gives_each_games_fields(game, cli, tmp_path):
    fields = {name.strip("`"): set(spans(cell)) for name, cell in table(RECORDS)}
    record = SHORT_GAMES.get(game)
    if record is None:
        record = cli("simulate", game, "--games", 1, "--seed", 1, "--record").out
    (tmp_path / "game.txt").write_text(record, "utf-8")
    ran = cli("replay", tmp_path / "game.txt", "--json")
    assert ran.status == 0
    assert fields[game] <= keys_in(ran.objects[-1])


def test_the_settings_example_reads_clean(tmp_path):
    (example,) = blocks(section("reference", "Settings"), "toml")
    (tmp_path / "settings.toml").write_text(example)
    with closing(Settings(tmp_path / "settings.toml")) as settings:
        assert settings.problems == []
        for name, values in tomllib.loads(example).items():
            assert {key: settings[f"{name}.{key}"] for key in values} == values


def test_the_settings_that_are_named_exist(tmp_path):
    settings = Settings(tmp_path / "settings.toml")
    settings.close()  # which finishes writing a first file
    tables = set(tomllib.loads(settings.path.read_text("utf-8")))
    assert set(re.findall(r"`\[(\w+)\]`", section("reference", "Settings"))) == tables
    for path in PAGES:
        for span in spans(path.read_text("utf-8")):
            if re.fullmatch(r"\w+\.\w+", span) and span.partition(".")[0] in tables:
                assert settings[span] is not None
