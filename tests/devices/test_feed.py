import time
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from duelstation.devices import feed as feeds
from duelstation.devices.driver import Optics
from tests.devices.faulty import GREY, NOISE, wait_until


def feed_of(source):
    (feed,) = feeds.open_feeds([str(source)], Optics())
    return closing(feed)


def wait_for_frames(feed, count):
    wait_until(lambda: feed.latest and feed.latest.number >= count)


def test_auto_has_failed_only_once_it_has_worked(webcam):
    webcam.fault = "unplugged"
    with feed_of("auto") as auto, feed_of("usb:0") as named:
        wait_until(lambda: auto.problem and named.problem)
        assert named.has_failed and not auto.has_failed
        webcam.fault = None
        wait_until(lambda: auto.latest and named.latest and not named.has_failed)
        webcam.fault = "unplugged"
        wait_until(lambda: auto.has_failed)


@pytest.mark.parametrize("shade", [0, 12, 255])
def test_a_live_camera_may_repeat_in_pitch_dark_or_glare(webcam, shade):
    webcam.scene = np.full_like(GREY, shade)
    webcam.fault = "repeating"
    with feed_of("usb") as feed:
        wait_for_frames(feed, 25)
    assert webcam.opened == 1


@pytest.mark.parametrize("picture", [GREY, NOISE])
def test_a_picture_file_may_repeat_whatever_it_shows(webcam, tmp_path, picture, caplog):
    cv2.imwrite(str(tmp_path / "still.png"), picture)
    with feed_of(tmp_path) as feed:
        wait_for_frames(feed, 5)
    assert not caplog.records


def test_a_frozen_picture_is_not_taken_back_after_reopening(webcam):
    webcam.fault = "repeating"
    with feed_of("usb") as feed:
        wait_until(lambda: feed.problem)
        frames = feed.frames_taken
        opened = webcam.opened
        wait_until(lambda: webcam.opened >= opened + 2)
        assert feed.frames_taken == frames and "same picture" in feed.problem


def test_an_odd_bad_frame_is_dropped_without_reopening(webcam, monkeypatch):
    good = webcam.read
    monkeypatch.setattr(webcam, "read", lambda: (good(), None, NOISE)[webcam.reads % 3])
    monkeypatch.setattr(feeds, "FROZEN_SECONDS", 60)
    with feed_of("usb") as feed:
        wait_for_frames(feed, 8)
        assert feed.latest.picture.shape == GREY.shape and webcam.opened == 1


def test_a_grainy_picture_is_not_noise(webcam, fan):
    grain = np.random.default_rng(2).normal(0, 25, (540, 960, 3))
    webcam.scene = (fan("As Kd 4c") + grain).clip(0, 255).astype(np.uint8)
    with feed_of("usb") as feed:
        wait_for_frames(feed, 3)
        assert feed.problem is None and webcam.opened == 1


def test_hung_readers_are_few_and_tidy_up_when_they_return(webcam):
    webcam.hang()
    with feed_of("usb") as feed:
        wait_until(lambda: webcam.reads == feeds.MOST_HUNG)
        time.sleep(0.4)  # past the time-out of the last read
        assert webcam.threads() <= feeds.MOST_HUNG + 1 and "hangs" in feed.problem
        webcam.mend()
        webcam.unhang.set()
        assert wait_until(lambda: feed.latest).picture.any()  # not a hung reader's stale frame
        wait_until(lambda: webcam.threads() == 2)
    wait_until(lambda: webcam.threads() == 0 and webcam.closed == webcam.opened)


def test_a_camera_that_hangs_as_it_opens_is_tried_again(webcam, monkeypatch):
    monkeypatch.setattr(feeds, "OPEN_SECONDS", 0.05)
    monkeypatch.setattr(webcam, "open", lambda: webcam.unhang.wait() and None)
    with feed_of("usb") as feed:
        wait_until(lambda: feed.problem)
        monkeypatch.setattr(feeds, "OPEN_SECONDS", 30)
        webcam.unhang.set()
        assert wait_until(lambda: feed.latest)


def test_a_feed_rests_until_it_is_hurried(webcam, monkeypatch):
    monkeypatch.setattr(feeds, "REST_SECONDS", 60)
    monkeypatch.setattr(feeds, "READ_SECONDS", 120)
    monkeypatch.setattr(feeds, "HURRY_SECONDS", 60)
    with feed_of("usb") as feed:
        wait_for_frames(feed, 1)
        time.sleep(0.2)
        assert webcam.reads == 1
        feed.hurry()
        wait_for_frames(feed, 5)
    wait_until(lambda: webcam.closed == 1)


def test_a_resting_feed_closes_without_another_read(webcam, monkeypatch):
    monkeypatch.setattr(feeds, "REST_SECONDS", 60)
    monkeypatch.setattr(feeds, "READ_SECONDS", 120)
    with feed_of("usb") as feed:
        wait_for_frames(feed, 1)
        hurry = feed.hurry

        def hurry_and_let_the_reader_run():
            hurry()
            wait_until(lambda: webcam.closed or webcam.reads > 1)

        monkeypatch.setattr(feed, "hurry", hurry_and_let_the_reader_run)
    assert (webcam.reads, webcam.closed) == (1, 1)


def test_a_camera_from_another_program_needs_only_read_and_close(webcam):
    camera = SimpleNamespace(read=webcam.read, close=webcam.close)
    webcam.fault = "repeating"  # it may be a still picture
    (feed,) = feeds.open_feeds([camera], Optics())
    with closing(feed):
        feed.optics = Optics(exposure=2)
        wait_for_frames(feed, 25)
        assert (feed.identity, feed.knobs, feed.is_live) == ("camera 0", (), False)
        assert webcam.closed == 0
        webcam.fault = "noise"
        wait_until(lambda: feed.has_failed)
    assert webcam.closed > 0
