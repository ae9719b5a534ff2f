"""The manual's commands exist, take its flags, and print what it says."""

import re
import shlex
from contextlib import closing
from pathlib import Path

import cv2
import pytest

from duelstation.games.huckster.house_rules import OPTIONS
from tests.films.packs import picture_face
from tests.manual.pages import PAGES, blocks, flags, keys_in, page, section, spans, table
from tests.pages.phone import Site

COMMANDS = table(section("reference", "Commands"))
# Uses of each row of that table which, between them, give all its fields. They run in this order.
USES = {
    "read IMAGE...": ["read photo.jpg"],
    "watch VIDEO...": ["watch hand.avi"],
    "pack teach NAME FOLDER": ["pack teach old cards"],
    "pack list": ["pack list"],
    "pack remove NAME": ["pack remove old"],
    "score [CARD...]": ["score As Ah"],
    "replay FILE": ["replay duel.txt"],
    "simulate GAME": ["simulate quietus --games 1"],
    "simulate huckster": ["simulate huckster", "simulate huckster --players 2"],
    "doctor": ["doctor --camera none"],
    "roster import FILE": ["roster import players.csv"],
    "roster list": ["roster list"],
    "roster rename NAME NEW_NAME": ["roster rename 'Doc Holow' Doc"],
    "roster merge NAME INTO": ["roster merge Doc Zoë"],
    "roster remove NAME...": ["roster remove Zoë"],
    "adventure import FILE": ["adventure import gulch.toml"],
    "adventure list": ["adventure list"],
    "adventure export": ["adventure export"],
    "changes": ["changes"],
    "undo": ["undo"],
    "history": ["history"],
    "history --showdowns": ["history --showdowns"],
    "history NUMBER": ["history 1", "history 2"],
    "standings": ["standings"],
    "export [KIND]": ["export --out games.csv"],
    "backup DIR": ["backup stick"],
    "restore DIR": ["restore stick"],
}


@pytest.fixture
def after_an_evening(home, start):
    """The data folder has a showdown, a duel and a story, and the station has stopped."""
    with closing(Site(start)) as site:
        site.enrol("Ann", "Bo")
        assert site.organiser().command("draw-showdown", names=["Ann", "Bo"]).status == 200
        site.play("Ann", "Bo")
        site.open_game("quietus", "edition 2; note 'It began at dusk.'")
    site.driver.close()


def commands_and_flags(cli, *words):
    """Each command that begins with these words, and its flags, as `--help` gives them."""
    text = cli(*words, "--help").out
    verbs = re.findall(r"^    (\w+)", text.partition("positional arguments:")[2], re.MULTILINE)
    found = {words: flags(text.partition("\n\n")[0])}
    for verb in verbs:
        found |= commands_and_flags(cli, *words, verb)
    return found


def command_in(line, known):
    words = tuple(line.split())
    return words[:2] if words[:2] in known else words[:1]


def test_the_reference_has_each_command_with_just_its_own_flags(cli):
    known = commands_and_flags(cli)
    introduction = section("reference", "Commands").partition("\n|")[0]
    assert flags(introduction) == known[()] | {"--help", "--json"}

    shown = {}
    for usage, does, _ in COMMANDS:
        command = command_in(usage.strip("`"), known)
        shown.setdefault(command, {"--json"}).update(flags(f"{usage} {does}"))
    del known[()], known["roster",], known["pack",], known["adventure",]
    assert shown == known


def test_every_command_line_in_the_manual_exists(cli):
    known = commands_and_flags(cli)
    for path in PAGES:
        for line in re.findall(r"(?:`|\$ )duelstation ([^`\n]+)", path.read_text("utf-8")):
            assert flags(line) <= known[command_in(line, known)], line


@pytest.mark.parametrize("name", ["games", "organiser", "reference"])
def test_the_shell_examples_run_and_print_what_is_shown(name, after_an_evening, cli):
    examples = "".join(blocks(page(name), "console")).split("$ duelstation ")[1:]
    assert examples
    for example in examples:
        line, _, shown = example.partition("\n")
        ran = cli(*shlex.split(line))
        assert ran.status == 0, ran.err
        assert not shown or ran.out == shown


def test_each_command_gives_its_json_fields(after_an_evening, cli, fan):
    video = cv2.VideoWriter("hand.avi", cv2.VideoWriter.fourcc(*"MJPG"), 15, (960, 540))
    video.write(fan("Ks Kh Kd 4c 4s"))
    video.release()
    Path("cards").mkdir()
    cv2.imwrite("cards/As.png", picture_face("As"))

    fields = {usage.strip("`"): set(spans(cell)) for usage, _, cell in COMMANDS}
    assert list(fields) == list(USES)
    for usage, lines in USES.items():
        printed = [cli(*shlex.split(line), "--json").objects for line in lines]
        assert fields[usage] <= keys_in(printed), usage


def test_the_self_test_has_the_checks_that_are_listed(home, cli, pins):
    listed = table(section("reference", "The self-test's checks"))
    ran = cli("doctor", "--json", "--camera", "missing-left", "--camera", "missing-right")
    checks = {found["check"] for found in ran.objects}
    assert {name for names, _ in listed for name in spans(names)} == checks


def test_the_house_rules_are_all_listed_and_all_taken(cli):
    rules = [spans(rule)[0] for rule, _ in table(section("games", "House rules"))]
    assert {rule.split()[0] for rule in rules} == {"damage", *(rule.name for rule in OPTIONS)}
    rules.remove("damage")  # which needs its numbers
    for rule in rules:
        ran = cli("simulate", "huckster", "--games", 1, "--rule", rule.replace(" ", "="))
        assert ran.status == 0, ran.err
