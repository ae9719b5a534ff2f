import sqlite3
from contextlib import closing
from functools import partial

import pytest

ROSTER = 'Name;Specialties;Skill\nZoë;"Lockpicking, Bluff";expert\nAnn;;beginner\n'


@pytest.fixture
def run(cli, tmp_path):
    return lambda *args, **options: cli(*args, "--data", tmp_path / "data", **options)


@pytest.fixture
def load(run):
    return lambda text, *more: run("roster", "import", "-", *more, stdin=text.encode("cp1252"))


def listed(run):
    return {p["name"]: p["specialties"] for p in run("roster", "list", "--json").objects}


def test_importing_again_updates_and_keeps_what_the_file_does_not_mention(run, load):
    assert [player["name"] for player in load(ROSTER, "--json").objects] == ["Zoë", "Ann"]
    assert "0 added, 0 updated, 2 unchanged" in load(ROSTER).out
    assert "1 added, 1 updated" in load("ZOË\nÉmile\n").out
    assert listed(run) == {"Ann": [], "Émile": [], "ZOË": ["Lockpicking", "Bluff"]}
    load("name,specialties\nZoë,\n")
    assert listed(run)["Zoë"] == ["Lockpicking", "Bluff"]


def test_a_bad_row_imports_nothing(run, load):
    ran = load("name,talent\nAnn,wild\n,tough\n", "--json")
    assert ran.status == 1 and "row 3" in ran.objects[0]["error"]
    assert listed(run) == {}


TWO_NAMES = "Player,Character,Skill\nAda,Calamity,some\n"


def test_columns_can_be_chosen(run, load):
    assert "--column name=2" in load(TWO_NAMES).err
    assert "FIELD=HEADING" in load(TWO_NAMES, "--column", "name").err
    assert listed(run) == {}
    ran = load(TWO_NAMES, "--column", "name=character", "--column", "Name=1", "--column", "skill=")
    assert "name from 'Character' (column 2) + 'Player' (column 1)." in ran.err
    assert list(listed(run)) == ["Calamity Ada"]
    assert "Columns taken" not in load(ROSTER).err


def test_a_dry_run_shows_the_columns_and_stores_nothing(load, tmp_path):
    ran = load(ROSTER, "--dry-run")
    assert ran.status == 0 and "skill from 'Skill'" in ran.out and "Zoë" in ran.out
    assert [one["name"] for one in load(ROSTER, "--dry-run", "--json").objects] == ["Zoë", "Ann"]
    assert "has no sheets" in load(ROSTER, "--dry-run", "--sheet", "Sunday").err
    assert not (tmp_path / "data").exists()


def test_the_limit_holds_across_imports(run, load):
    assert load("".join(f"Rider {n}\n" for n in range(5000))).status == 0
    ran = load("Rider 1\nAnn\n")
    assert ran.status == 1 and "5,000" in ran.err
    assert len(listed(run)) == 5000


def test_players_can_be_removed(run, load):
    load(ROSTER)
    assert "Nobody" in run("roster", "remove", "Ann", "Cy").err
    assert run("roster", "remove", "ann").status == 0
    assert list(listed(run)) == ["Zoë"]
    run("roster", "remove", "--all")
    assert listed(run) == {}


def test_flags_may_stand_anywhere(cli, load, tmp_path):
    load(ROSTER)
    data = "--data", tmp_path / "data"
    for args in [(*data, "roster", "--json", "list"), ("roster", *data, "list", "--json")]:
        assert len(cli(*args).objects) == 2


def test_looking_creates_nothing(run, tmp_path):
    assert [run(*args).status for args in (["roster", "list"], ["history"], ["standings"])] == [
        0
    ] * 3
    assert "no games" in run("export").err
    assert "cannot be read" in run("roster", "import", tmp_path / "absent.csv").err
    assert not (tmp_path / "data").exists()


def test_a_running_station_takes_up_an_import(start, load):
    station = start()
    load(ROSTER)
    station.wait_for(lambda: len(station.session.evening.roster.players) == 2)
    assert station.session.evening.roster.find("zoë").skill == "expert"


@pytest.mark.parametrize("cause", ["damaged", "newer"])
def test_commands_leave_an_unusable_journal_untouched(run, load, tmp_path, cause):
    path = tmp_path / "data" / "journal.sqlite3"
    load(ROSTER)
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    if cause == "damaged":
        path.write_bytes(b"cards" * 999)
    before = path.read_bytes()
    for command in (partial(load, ROSTER), partial(run, "history"), partial(run, "export")):
        ran = command()
        assert ran.status == 1 and cause in ran.err
    assert path.read_bytes() == before


def test_history_standings_and_export_read_the_evening(lane, run, tmp_path):
    lane.duel("Ann", "Bob")
    lane.evening.begin_next()
    lane.duel("Cy", "Ann", "hit; undo; hand royal_flush; hit")
    lane.journal.flush()
    assert [game["winners"] for game in run("history", "--json").objects] == [["Cy"]]
    assert "x 1. Cy, no hand shown: hit, Ann discards 2" in run("history", 2).out
    assert "no game 3" in run("history", 3).err
    wins = {row["name"]: row["wins"] for row in run("standings", "--evening=all", "--json").objects}
    assert wins == {"Ann": 1, "Cy": 1, "Bob": 0}
    assert "no evening 3" in run("standings", "--evening", 3).err

    out = tmp_path / "games.csv"
    assert run("export", "--evening", 1, "--out", out).status == 0
    assert "already exists" in run("export", "--out", out).err
    assert '"Ann, Bob","Ann"' in out.read_text("utf-8-sig")
    assert "game huckster\nfighter Cy 52\n" in run("export", "records").out
