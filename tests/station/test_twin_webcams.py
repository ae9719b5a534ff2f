"""Two identical webcams, which only the place where a hand comes up can tell apart."""

import pytest

from duelstation.devices import feed as feeds
from duelstation.session.camera import other_stand
from tests.devices.usb_bus import Webcam
from tests.station.test_two_stands import DUEL, boot, ports

__all__ = ["boot"]

FLUSH = "2h 5h 8h Jh 9h"
PAIR = "6s Th Qc Qd 3d"
CROSSED = "Cards are at the other stand"
GLANCES = 20  # far more than a hand needs


@pytest.fixture
def lane(bus, boot, fan, monkeypatch):
    """Starts a duel with the left stand's webcam in this port, and the right's in the other."""
    monkeypatch.setattr(feeds, "REST_SECONDS", 0.02)
    monkeypatch.setattr(other_stand, "HELD_GLANCES", 3)

    def lane(left_port, right_model="0825", scenes=("", "")):
        left, right = bus.plug(left_port), bus.plug(3 - left_port, Webcam(right_model))
        left.scene, right.scene = map(fan, scenes)
        station = boot(2)
        station.open_game(DUEL)
        return station, left, right

    return lane


def glance(station, count=GLANCES):
    """Lets recognition go through so many frames."""
    for _ in range(count):
        sight = station.session.cameras.sight
        station.wait_for(lambda sight=sight: station.session.cameras.sight is not sight)


def show_at_other_stand(station, webcam, hand):
    glance(station, 4)
    webcam.scene = hand
    station.wait_for(lambda: CROSSED in station.session.view.warning)
    assert station.fight.throw is None


def step_and_call(station, fan, *webcams):
    station.press("PLUS")
    for webcam in webcams:
        webcam.scene = fan("")
    glance(station, 4)
    station.press("DODGE")


@pytest.mark.slow
def test_twins_in_each_others_sockets_are_put_right_for_good(lane, boot, fan):
    station, left, right = lane(left_port=2)
    show_at_other_stand(station, left, fan(FLUSH))
    assert ports(station) == [1, 2]
    step_and_call(station, fan, left)
    glance(station, 4)
    right.scene = fan(PAIR)
    station.wait_for(lambda: station.fight.throw)
    assert (station.fight.turn, station.fight.throw.hand.label) == ("Zoë", "Pair")
    assert any("The cameras were swapped." in words for words in station.ear.sentences)
    assert "left and right are corrected" in station.session.view.warning
    assert ports(boot(2)) == [2, 1]


@pytest.mark.slow
def test_idle_duellists_who_show_cards_on_every_turn_change_nothing(lane, fan):
    station, left, right = lane(left_port=1)
    for thrower, idler, hand in (left, right, FLUSH), (right, left, "Ks Kh Kd 4c 4s"):
        show_at_other_stand(station, idler, fan(PAIR))
        idler.scene = fan("")
        thrower.scene = fan(hand)
        station.wait_for(lambda: station.fight.throw)
        assert station.fight.throw.hand.label != "Pair"
        thrower.scene = fan("")
        station.press("DODGE")
    glance(station, 2)
    assert ports(station) == [1, 2]
    assert station.session.cameras.other_stand is None  # the sides are proved, and cost no more


@pytest.mark.slow
def test_a_thrower_who_keeps_walking_to_the_other_stand_changes_nothing(lane, fan):
    station, _, right = lane(left_port=1)
    for _ in range(2):
        show_at_other_stand(station, right, fan(FLUSH))
        step_and_call(station, fan, right)
        step_and_call(station, fan)  # and the other's hand is never shown
    station.wait(5)
    assert ports(station) == [1, 2]


@pytest.mark.slow
def test_cards_that_lie_at_the_other_stand_are_no_hand(lane, fan):
    station, left, right = lane(left_port=1, scenes=("", PAIR))
    glance(station)
    assert station.session.view.warning == ""
    left.scene = fan(FLUSH)
    station.wait_for("Flush")


@pytest.mark.slow
def test_the_next_hand_that_comes_up_while_a_call_waits_proves_nothing(lane, fan):
    station, _, right = lane(left_port=1)
    station.press("HIT")
    glance(station, 4)
    right.scene = fan(PAIR)
    glance(station)
    assert "What was the hand?" in station.words and station.session.view.warning == ""


@pytest.mark.slow
def test_twins_that_have_both_moved_need_no_set_up_once_each_has_read_a_hand(lane, bus, boot, fan):
    station, left, right = lane(left_port=1)
    for ports_now in (1, 2), (3, 4):
        for webcam, hand in (left, FLUSH), (right, PAIR):
            webcam.scene = fan(hand)
            station.wait_for(lambda station=station: station.fight.throw)
            webcam.scene = fan("")
            station.press("DODGE")
        assert tuple(ports(station)) == ports_now and station.session.view.warning == ""
        station.screen.abandon()
        if ports_now == (1, 2):
            bus.unplug(left, right)
            bus.plug(3, left)
            bus.plug(4, right)
            station = boot(2)
            assert "Cameras moved" in station.session.view.warning
            station.open_game(DUEL)


def test_unlike_webcams_are_never_glanced_at(lane):
    station, *_ = lane(left_port=2, right_model="085c")
    glance(station, 2)
    assert station.session.cameras.other_stand is None


@pytest.mark.slow
def test_a_hand_at_its_own_stand_counts_even_if_it_cannot_be_read(lane, fan):
    station, left, right = lane(left_port=1)
    show_at_other_stand(station, right, fan(PAIR))
    step_and_call(station, fan, right)
    right.scene = fan("Ks Ks 9d 4c 2h")
    station.wait_for(lambda: station.session.cameras.sight.hint == "same card twice")
    station.wait(2)
    right.scene = fan("")
    show_at_other_stand(station, left, fan(FLUSH))
    station.wait(5)
    assert ports(station) == [1, 2]
