"""`doctor --report`: all that helps, and nothing about the players."""

import json
import logging
import random
import tomllib
import zipfile

import pytest

from duelstation.doctor.privacy import MASK, Censor
from duelstation.evening.changes import AddChallenge, AddPlayer
from duelstation.settings import SETTINGS
from duelstation.system import network
from duelstation.system.log import logging_to
from tests.stick.conftest import play


@pytest.fixture
def report(cli, tmp_path, pins):
    def report():
        path = tmp_path / "report.zip"
        ran = cli(
            "doctor", "--json", "--camera", "none", "--data", tmp_path / "data", "--report", path
        )
        with zipfile.ZipFile(path) as zipped:
            return ran, {name: zipped.read(name).decode() for name in zipped.namelist()}

    return report


def test_it_has_the_checks_timings_versions_and_settings(report):
    ran, files = report()
    checks = json.loads(files["checks.json"])
    assert [(c["check"], c["ok"]) for c in checks] == [(c["check"], c["ok"]) for c in ran.objects]
    timings = json.loads(files["timings.json"])
    assert timings["read_ms"] > 0 and min(timings["frame_ms"].values()) > 0
    assert json.loads(files["versions.json"])["opencv"][0] in "45"
    tables = tomllib.loads(files["settings.toml"])
    assert {f"{table}.{key}" for table in tables for key in tables[table]} == set(SETTINGS)


def test_it_has_no_name_pin_or_password(report, start, tmp_path, monkeypatch):
    settings = """# Ask Marigold
[duel]
left = "Zoë O'Hara"
names = ["Quillon", "张伟"]
Fenwick = 3
paces = 5
[camera]
source = "/home/quillon/lane.avi"
"""
    station = start(settings)
    play(station, "Tallow", "Ysolde")
    station.session.organiser.do(AddPlayer({"name": "Calamity Jones"}))
    station.session.organiser.do(AddChallenge("Brannock", "Perpetua"))
    station.close()
    (station.data / "pages-keys.json").write_text('{"pin": "493817", "phones": ["f00dfeed"]}')
    hotspot = tmp_path / "hotspot.toml"
    hotspot.write_text('ssid = "Barn"\npassword = "aces and eights"\naddress = "10.42.0.1"')
    monkeypatch.setattr(network, "HOTSPOT_FILE", hotspot)
    log = logging.getLogger("duelstation")
    with logging_to(station.data / "station.log"):
        log.warning(
            "No camera for TALLOW, ysolde, Calamity, Brannock or 张伟: 493817aces and eights"
        )
        log.warning('Changed outside the station: duel.right is "Forgotten".')
        log.warning("Stored game 3 is kept, but cannot be replayed. Forgotten is out.")
        try:
            raise ValueError("Forgotten\nForgotten: too")
        except ValueError:
            log.exception("A fault in FightMode.")

    _, files = report()
    whole = " ".join(files.values()).lower()
    private = "marigold zoë hara quillon 张伟 fenwick tallow ysolde calamity brannock forgotten"
    assert [word for word in [*private.split(), "493817", "f00d", "eights"] if word in whole] == []
    for kept in (
        "No camera for",
        "duel.right is",
        "A fault in FightMode",
        "ValueError",
        "test_report.py",
    ):
        assert kept in files["station.log"]
    assert tomllib.loads(files["settings.toml"])["duel"]["paces"] == 5


def test_it_is_written_when_the_journal_is_ruined(report, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "journal.sqlite3").write_bytes(b"rubbish" * 1000)
    _, files = report()
    assert "damaged" in files["checks.json"]


@pytest.mark.parametrize(
    ("name", "words"), [("taken", "already exists"), ("no/r.zip", "no folder")]
)
def test_a_bad_place_is_refused_before_the_checks(cli, tmp_path, name, words):
    (tmp_path / "taken").write_text("mine")
    ran = cli("doctor", "--data", tmp_path, "--report", tmp_path / name)
    assert (ran.status, ran.out) == (1, "") and words in ran.err
    assert (tmp_path / "taken").read_text() == "mine"


def test_any_name_is_masked_as_a_word_and_the_words_around_it_are_left():
    chance = random.Random(3)
    for _ in range(300):
        name = "Q" + "".join(chance.choices("aé .*+(['\"\\$-张😀", k=chance.randrange(6))) + "z"
        assert Censor([name], []).text(f"see ({name}), then") == f"see ({MASK}), then"
    assert Censor(["Al", "Left"], []).text("Left: all of al") == f"Left: all of {MASK}"
