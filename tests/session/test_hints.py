"""What the voice says as cameras come and go."""

from duelstation.devices.feed import Frame
from tests.session.lane import Lane
from tests.session.stand_in_feed import StandInFeed


def test_a_camera_that_stops_or_comes_back_is_spoken_of(tmp_path, fan):
    seeing = Frame(1, fan(""))
    left, right = feeds = [StandInFeed(seeing), StandInFeed(seeing, side=1)]
    with Lane(tmp_path, feeds) as lane:
        lane.begin("fighter Doc 52", "fighter Zoë 52", "first Doc")
        for feed, latest, words in (
            (left, None, "The camera has stopped. Show cards at the other stand."),
            (right, None, "The camera has stopped. Step to it with plus."),
            (left, seeing, "The camera is back."),
        ):
            feed.latest = latest
            lane.settle()
            assert lane.ear.last == f"{words} Doc to throw."
