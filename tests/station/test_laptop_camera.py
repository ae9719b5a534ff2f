"""A Windows or macOS laptop's camera, behind a stand-in for OpenCV's back ends there."""

import os
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from duelstation.devices import feed as feeds
from duelstation.devices import laptop_camera
from duelstation.devices.cameras import open_camera
from duelstation.devices.driver import Optics
from duelstation.errors import CameraError
from tests.devices.faulty import wait_until


class Laptop:
    """Each of its `cameras` sees one dark shade: ten times its number."""

    def __init__(self):
        self.platform = "win32"
        self.cameras = [0]
        self.back_ends = [cv2.CAP_DSHOW, cv2.CAP_MSMF, cv2.CAP_ANY]
        self.is_busy = False
        self.tried = []
        self.properties = []

    def capture(self, number, back_end):
        def read():
            time.sleep(0.01)
            return not self.is_busy, np.full((48, 64, 3), 10 * number, np.uint8)

        self.tried.append((number, back_end, threading.current_thread()))
        return SimpleNamespace(
            isOpened=lambda: number in self.cameras and back_end in self.back_ends,
            set=lambda name, _: self.properties.append(name),
            get=lambda _: -1,
            read=read,
            release=lambda: None,
        )


@pytest.fixture
def laptop(bus, monkeypatch):
    laptop = Laptop()
    monkeypatch.setattr(laptop_camera, "sys", laptop)
    monkeypatch.setattr(cv2, "VideoCapture", laptop.capture)
    monkeypatch.setattr(feeds, "GUARD_SECONDS", 0.01)
    monkeypatch.setenv("OPENCV_AVFOUNDATION_SKIP_AUTH", "0")
    return laptop


def test_windows_takes_the_quick_back_end_and_asks_for_jpegs_last(laptop):
    camera = open_camera("auto", Optics(exposure=-2))
    assert camera.read().shape == (48, 64, 3) and camera.knobs == ()
    assert [back_end for _, back_end, _ in laptop.tried] == [cv2.CAP_DSHOW]
    size = [cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT]
    assert laptop.properties == [*size, cv2.CAP_PROP_FOURCC]
    laptop.back_ends = [cv2.CAP_MSMF]
    assert open_camera("auto").read().shape == (48, 64, 3)


def test_macos_is_asked_for_leave_on_the_main_thread_if_a_camera_is_wanted(laptop):
    laptop.platform = "darwin"
    assert feeds.open_feeds(["none", "second"], Optics()) == laptop.tried == []
    laptop.cameras = []
    with closing(*feeds.open_feeds(["auto"], Optics())) as feed:
        number, _, thread = laptop.tried[0]
        assert number > 9 and thread is threading.main_thread()
        assert os.environ["OPENCV_AVFOUNDATION_SKIP_AUTH"] == "1"
        wait_until(lambda: feed.problem)
        laptop.cameras = [0]  # the user has said yes
        wait_until(lambda: feed.latest)


@pytest.mark.parametrize("cameras", [[], [0]], ids=["will not open", "sends nothing"])
@pytest.mark.parametrize(("platform", "who"), [("win32", "desktop apps"), ("darwin", "Terminal")])
def test_a_camera_that_is_refused_says_where_to_allow_it(laptop, platform, who, cameras):
    laptop.platform = platform
    laptop.cameras = cameras
    laptop.is_busy = True
    with pytest.raises(CameraError, match=rf"^Camera 0 gives no picture: .* allow {who} in"):
        open_camera("auto").read()


def test_a_missing_camera_is_soon_tried_only_seldom(laptop, monkeypatch):
    monkeypatch.setattr(feeds, "RETRY_SECONDS", 0)
    laptop.platform = "darwin"
    laptop.cameras = []
    with closing(*feeds.open_feeds(["auto"], Optics())):
        wait_until(lambda: len(laptop.tried) > 20)
        time.sleep(0.05)
        assert len(laptop.tried) < 25


def test_a_second_camera_is_left_alone_until_set_up_chooses_it(laptop, start):
    laptop.cameras = [0, 1]
    station = start(cameras=None)
    feed, second = station.devices.feeds
    station.wait_for(lambda: feed.latest and second.problem)
    assert {number for number, *_ in laptop.tried} == {0}
    station.choose("Camera set-up")
    station.press("HIT")
    station.wait_for(lambda: feed.latest and feed.latest.picture.max() == 10)
    assert station.session.settings["camera.source"] == "usb:1"
    station.press("HIT")
    station.wait_for("Camera 2 gives no picture")
    station.press("HIT")
    station.wait_for(lambda: feed.latest and feed.latest.picture.max() == 0)
    assert station.session.settings["camera.source"] == "auto"
