"""The guided duel, from its offer to its verdicts."""

import numpy as np
import pytest

from duelstation.session.huckster.guide import lessons
from tests.station.driver import HeldUp

OFFER = "Press back for a guided duel."
EMPTY = np.full((540, 960, 3), 90, np.uint8)


def reach_the_first_hand(station, hearing="HIT"):
    station.press(f"BACK {hearing} PLUS NEXT")
    station.wait(4.5)
    station.press("NEXT")
    station.wait(2.5)


def follow_the_lessons(station):
    for lesson, buttons in {
        lessons.HIT: "HIT",
        lessons.STEP: "PLUS PLUS MINUS",
        lessons.DODGE: "DODGE",
        lessons.UNDO: "BACK",
        lessons.PAUSE: "back",
        lessons.PAUSED: "NEXT",
        lessons.LAST_THROW: "HIT",
        lessons.ENDING: "NEXT",
    }.items():
        assert lesson.words in station.words and station.ear.last.endswith(lesson.speech)
        station.press(buttons.upper(), held=1 if buttons.islower() else 0.05, pause=4)


def verdicts(station):
    assert station.session.failsafe.faults == 0 and station.ear.unrecorded == set()
    return [finding.verdict.value for finding in station.screen.findings.values()]


def test_it_teaches_checks_and_leaves_nothing(start, monkeypatch, fan):
    monkeypatch.setattr("duelstation.doctor.controls.pins_are_mock", lambda: False)
    camera = HeldUp(EMPTY)
    station = start(cameras=[camera])
    station.wait_for("The camera is ready")
    assert OFFER in station.ear.sentences[0] and "Press BACK" in station.words
    facts = repr(station.journal.contents)
    reach_the_first_hand(station)
    camera.frame = fan("Ks Kh 4d 9c 2s")
    station.wait_for("Pair for 3")
    follow_the_lessons(station)
    assert verdicts(station) == ["good"] * 3 and "All is well." in station.ear.last
    assert repr(station.journal.contents) == facts
    assert station.session.settings["duel.paces"] == 3

    station = start()
    assert "guided" not in station.words
    station.choose("Guided duel")
    assert station.ear.last == "If you can hear me, press hit."


@pytest.mark.slow
def test_it_goes_on_with_no_camera_and_no_sound(start, tmp_path):
    station = start(cameras=[str(tmp_path / "gone")])
    reach_the_first_hand(station, hearing="DODGE")
    assert lessons.DEALT.words in station.words
    station.now += 6
    station.wait_for("at stake")
    follow_the_lessons(station)
    assert verdicts(station)[:2] == ["FAILED", "FAILED"]
    assert "give each hand with PLUS" in station.words and "speaker's power" in station.words


@pytest.mark.slow
def test_next_alone_gets_to_the_end_and_names_the_buttons_that_never_came(start):
    station = start(cameras=[HeldUp(EMPTY)])
    station.wait_for("The camera is ready")
    reach_the_first_hand(station, hearing="NEXT")
    station.press("NEXT " * 8, pause=2.1)
    assert verdicts(station) == ["not checked", "not checked", "FAILED"]
    assert "No press came from HIT" in station.words


@pytest.mark.slow
def test_it_can_be_left_and_offers_nothing_that_is_stored(start):
    station = start()
    reach_the_first_hand(station)
    station.hold("BACK")
    assert not station.has_row("Skill check")
    station.choose("Main menu")
    assert "nobody" in station.words and not station.journal.contents.games


def test_the_offer_takes_no_press_and_ends_with_the_first_stored_game(start):
    station = start()
    station.press("NEXT NEXT NEXT")
    assert station.fight.begun and not station.screen.match.is_practice
    station.session.modes.go_home()
    station.press("BACK")
    assert len(station.session.modes) == 1 and "guided duel" not in station.words
    assert "guided duel" not in start().words
