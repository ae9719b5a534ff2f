import random
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from duelstation.devices.buttons import Button, Press
from duelstation.evening.changes import AddChallenge
from duelstation.games.events import Event, EventKind
from tests.session.lane import Lane

ROOT = Path(__file__).parents[2]


def test_a_whole_duel_needs_no_pygame(tmp_path, fan):
    cv2.imwrite(str(tmp_path / "empty.png"), fan(""))
    cv2.imwrite(str(tmp_path / "hand.png"), fan("Ks Kh Kd 4c 4s"))
    command = [sys.executable, "-m", "tests.session.whole_duel", tmp_path]
    modules = subprocess.check_output(command, cwd=ROOT, text=True).split()
    assert "duelstation.session" in modules
    assert not {"pygame", "aiohttp", "duelstation.screen", "duelstation.pages"} & set(modules)


@pytest.mark.parametrize("button", ["PLUS", "MINUS"])
def test_the_first_step_either_way_is_to_the_lowest_hand(lane, button):
    lane.begin("fighter A 52", "fighter B 52", "first A")
    lane.press(button)
    assert lane.game.hand.label == "High Card"
    lane.begin("difficulty pair", game="check")
    lane.press(button)
    assert lane.game.result == "High Card"


def test_a_step_is_shown_and_announced_only_once_it_is_saved(lane):
    lane.begin("fighter A 52", "fighter B 52", "first A")
    with lane.journal.together():  # which holds the writer up
        lane.session.press(Press(Button.PLUS))
        lane.session.update()
        assert lane.game.hand is None and lane.take_events() == []
    lane.settle()
    assert lane.game.hand.label == "High Card" and lane.take_events() == ["HAND_SHOWN"]


def test_a_refusal_is_an_event_and_a_notice(lane):
    lane.session.attempt(lambda: lane.session.organiser.do(AddChallenge("Doc", "doc")))
    lane.settle()
    assert lane.session.modes.notice == "A challenge needs two different players."
    assert lane.take_events() == ["REFUSED"]


def test_with_no_screen_a_chime_brings_no_words(lane):
    lane.session.modes.is_unseen = True
    lane.settle()
    said = len(lane.ear.sentences)
    lane.session.modes.announce(Event(EventKind.FOUND))
    lane.settle()
    assert len(lane.ear.sentences) == said > 0


def all_that_shows(lane):
    session, mode = lane.session, lane.session.modes.top
    labels = [control.label for control in mode.controls().values()]
    rows = [row._replace(action=None) for row in mode.list.rows()] if hasattr(mode, "list") else []
    if session.view.show.paces_counted is not None:
        lane.wait_until(lambda: session.view.show.records)  # they are counted on another thread
    view = session.view._replace(evening=None)
    return view, list(lane.events), session.modes.notice, mode.title, labels, rows


@pytest.mark.parametrize("seed", range(6))
def test_two_fights_that_differ_only_in_secrets_look_and_sound_the_same(tmp_path, seed):
    chance = random.Random(seed)
    with Lane(tmp_path / "one") as one, Lane(tmp_path / "other") as other:
        for lane, name, cards in (one, "Wendigo", 400), (other, "Ghoul", 333):
            lane.settings["duel.odds_bar"] = True
            party = ["rule flourish", "fighter A 30", "fighter B 30"]
            secrets = [f"hide {name} name", f"hide {name} count"]
            lane.begin(*party, f"boss {name} {cards} decks=8", *secrets, "paces 3", "first A")
        for _ in range(150):
            button = chance.choice("HIT HIT DODGE dodge NEXT next PLUS PLUS MINUS BACK".split())
            for lane in one, other:
                lane.press(button)
            assert all_that_shows(one) == all_that_shows(other)
            if one.game is None:
                break
        assert {"HIT", "DODGE"} <= set(one.take_events())
