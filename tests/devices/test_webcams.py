"""A webcam's controls, its JPEGs, its queue of frames and its share of the bus."""

import random
import time
from contextlib import ExitStack, closing, suppress

import cv2
import numpy as np
import pytest

from duelstation.cards import Wanted, format_cards
from duelstation.devices import feed as feeds
from duelstation.devices import pi_camera, usb_camera, webcam_jpeg
from duelstation.devices.cameras import open_camera
from duelstation.devices.driver import Optics
from duelstation.errors import CameraError
from duelstation.session.camera.cameras import CameraRequest, Cameras
from duelstation.vision import LiveReader
from tests.devices.faulty import NOISE, wait_until
from tests.devices.usb_bus import CONTROLS, MJPG, YUYV, Webcam


@pytest.fixture
def open_feeds(bus):
    with ExitStack() as opened:
        yield lambda *sources: [
            opened.enter_context(closing(feed)) for feed in feeds.open_feeds(sources, Optics())
        ]


def test_by_default_it_filters_flicker_keeps_its_rate_and_is_otherwise_automatic(bus):
    webcam = bus.plug(1)
    webcam.values |= {"auto_exposure": 1, "auto_focus": 0, "brightness": 9}  # from another night
    open_camera("usb")
    wanted = {"mains": 1, "dynamic_framerate": 0, "auto_exposure": 3, "auto_focus": 1}
    assert webcam.values.items() >= (wanted | {"brightness": 128}).items()


@pytest.mark.parametrize(
    ("optics", "values"),
    [
        (Optics(mains_hz=60), {"mains": 2}),
        (Optics(mains_hz=0), {"mains": 0}),
        (Optics(exposure=4), {"auto_exposure": 3, "brightness": 192}),
        (Optics(exposure=-1), {"auto_exposure": 1, "exposure_time": 200, "gain": 128}),
        (Optics(exposure=-2, mains_hz=60), {"exposure_time": 83, "brightness": 128}),
        (Optics(webcam_focus=7), {"auto_focus": 0, "focus": 40}),
        (Optics(webcam_focus=40), {"focus": 250}),
    ],
)
def test_optics_become_controls_within_its_ranges(bus, optics, values):
    webcam = bus.plug(1)
    open_camera("auto", optics)
    assert webcam.values.items() >= values.items()


@pytest.mark.parametrize("name", CONTROLS)
@pytest.mark.parametrize("is_missing", [True, False])
def test_a_control_that_is_missing_or_refuses_costs_only_itself(bus, name, is_missing):
    webcam = bus.plug(1)
    if is_missing:
        del webcam.ranges[name], webcam.values[name]
    webcam.refused.add(name)
    assert open_camera("usb", Optics(exposure=-2, webcam_focus=7)).read().shape == (120, 160, 3)
    assert name == "mains" or webcam.values["mains"] == 1
    assert "focus" in name or webcam.values["focus"] == 40
    if name == "exposure_time":
        assert (webcam.values["auto_exposure"], webcam.values["brightness"]) == (3, 96)


def padded(jpeg):
    return jpeg.replace(b"\xff\xd3", bytes(20) + b"\xff\xd3")


def without_huffman_tables(jpeg):
    while (start := jpeg.find(b"\xff\xc4")) >= 0:
        jpeg = jpeg[:start] + jpeg[start + 2 + int.from_bytes(jpeg[start + 2 : start + 4]) :]
    return jpeg


@pytest.mark.parametrize("spoil", [padded, without_huffman_tables])
def test_a_webcams_odd_jpegs_are_read_in_silence(bus, fan, capfd, spoil):
    webcam = bus.plug(1)
    webcam.scene = fan("Kh 4s")
    webcam.spoil = spoil
    camera = open_camera("usb")
    assert cv2.absdiff(camera.read(), webcam.scene).mean() < 3
    assert capfd.readouterr().err == ""
    webcam.capture.set(cv2.CAP_PROP_CONVERT_RGB, 1)  # OpenCV's own decoding
    camera.read()
    assert ("extraneous bytes" in capfd.readouterr().err) == (spoil is padded)


END = b"\xff\xd9"
ENDINGS = {
    "no end marker": lambda jpeg: jpeg.removesuffix(END),
    "zeros in its place": lambda jpeg: jpeg.removesuffix(END) + bytes(3000),
    "an older frame after it": lambda jpeg: jpeg + jpeg[2000:],
}
TEARS = {
    "empty": lambda jpeg: b"",
    "junk": lambda jpeg: b"junk",
    "no start": lambda jpeg: jpeg[900:],
    "cut short": lambda jpeg: jpeg[:-200],
    "cut short, but ended": lambda jpeg: jpeg[: len(jpeg) // 2] + END,
    "cut short, and padded": lambda jpeg: jpeg[: len(jpeg) // 2] + bytes(len(jpeg)),
    "a packet lost": lambda jpeg: jpeg[: len(jpeg) // 2] + jpeg[len(jpeg) // 2 + 1012 :],
    "run into the next": lambda jpeg: jpeg[: len(jpeg) // 2] + jpeg,
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_whole_jpeg_is_read_however_it_ends(bus, fan, ending):
    webcam = bus.plug(1)
    webcam.scene = fan("Kh 4s")
    webcam.spoil = ENDINGS[ending]
    assert cv2.absdiff(open_camera("usb").read(), webcam.scene).mean() < 3


@pytest.mark.parametrize("restart_interval", [0, 10])
@pytest.mark.parametrize("tear", TEARS)
def test_a_torn_jpeg_is_never_a_picture(fan, tear, restart_interval):
    options = [cv2.IMWRITE_JPEG_RST_INTERVAL, restart_interval]
    jpeg = cv2.imencode(".jpg", fan("Kh 4s 9d 9c 2h"), options)[1].tobytes()
    with pytest.raises(OSError):
        webcam_jpeg.decode(TEARS[tear](jpeg))


def test_a_run_of_torn_frames_is_passed_over(bus):
    webcam = bus.plug(1)
    spoilers = [padded, *TEARS.values()]
    webcam.spoil = lambda jpeg: spoilers.pop()(jpeg)
    webcam.scene = cv2.resize(NOISE[:60, :80], (320, 240))
    assert open_camera("usb").read().shape == (240, 320, 3) and spoilers == []


def test_a_webcam_that_sends_only_rubbish_is_reported_and_the_bus_is_not_blamed(bus, monkeypatch):
    monkeypatch.setattr(usb_camera, "_MOST_LOST_FRAMES", 5)
    bus.plug(1).spoil = TEARS["junk"]
    bus.plug(2)
    with pytest.raises(CameraError, match="only torn frames"):
        open_camera("usb").read()


@pytest.mark.slow
@pytest.mark.parametrize("extra", ["", " 2d"])
def test_tears_that_still_decode_make_no_wrong_hand(fan, extra):
    """Two frames that are run together can be as long as one, with the lower part shifted."""
    chance = random.Random(1)
    jpeg = cv2.imencode(".jpg", fan(f"Ks Kh 9d 4c 4s{extra}"))[1].tobytes()
    live = LiveReader()
    locked = set()
    for _ in range(150):
        end, start = (chance.randrange(700, len(jpeg)) for _ in range(2))
        with suppress(OSError):
            frame = webcam_jpeg.decode(chance.choice([jpeg, jpeg[:end] + jpeg[start:]]))
            if read := live.see(frame, Wanted(5)):
                locked.add(format_cards(read.cards))
    assert locked == (set() if extra else {"Ks Kh 9d 4c 4s"})


def test_a_webcam_without_jpegs_is_left_to_opencv(bus):
    bus.plug(1).has_jpeg = False
    assert open_camera("usb").read().shape == (120, 160, 3)


@pytest.mark.parametrize("has_stamps", [True, False])
def test_frames_that_queued_during_a_rest_are_dropped(bus, has_stamps):
    webcam = bus.plug(1)
    webcam.has_stamps = has_stamps
    camera = open_camera("usb")
    camera.read()
    webcam.capture.fill_queue()
    time.sleep(0.15)
    webcam.scene = webcam.scene + 100
    assert camera.read().mean() > 200


@pytest.mark.parametrize("has_stamps", [True, False])
@pytest.mark.parametrize("rest", [0, 0.15])
def test_no_frame_from_before_a_turn_is_read_for_it(bus, open_feeds, monkeypatch, has_stamps, rest):
    shades = []
    monkeypatch.setattr(LiveReader, "see", lambda _, frame, *__: shades.append(frame.mean()))
    monkeypatch.setattr(feeds, "REST_SECONDS", 60)
    monkeypatch.setattr(feeds, "READ_SECONDS", 120)
    webcam = bus.plug(1)
    webcam.has_stamps = has_stamps
    (feed,) = open_feeds("usb")
    with closing(Cameras([feed])) as cameras:
        wait_until(lambda: feed.latest)
        webcam.capture.fill_queue()
        time.sleep(rest)
        webcam.scene = webcam.scene + 100
        cameras.request = CameraRequest(feed, "a turn")
        wait_until(lambda: len(shades) > 2)
    assert min(shades) > 200


@pytest.mark.parametrize(
    ("fits", "mode"),
    [
        (lambda format, width: width < 1280, (MJPG, 960)),
        (lambda format, width: format == YUYV, (YUYV, 640)),
    ],
)
def test_a_webcam_with_no_room_on_the_bus_takes_a_smaller_mode(bus, open_feeds, fits, mode):
    bus.plug(1)
    webcam = bus.plug(2)
    webcam.fits = fits
    left, right = open_feeds("auto", "second")
    wait_until(lambda: left.latest and right.latest)
    assert tuple(map(webcam.capture.get, [cv2.CAP_PROP_FOURCC, cv2.CAP_PROP_FRAME_WIDTH])) == mode
    assert left.advice == "" and "another make" in right.advice


def test_the_bus_is_blamed_only_when_it_has_two_webcams(bus):
    bus.plug(1).fits = lambda format, width: False
    with pytest.raises(CameraError, match="check its cable"):
        open_camera("usb").read()
    bus.plug(2)
    with pytest.raises(CameraError, match="too much for one USB bus: try another"):
        open_camera("usb").read()


def test_a_pi_camera_and_a_webcam_serve_a_side_each(bus, pi, open_feeds):
    bus.plug(1)
    left, right = open_feeds("auto", "second")
    wait_until(lambda: left.latest and right.latest)
    assert (left.identity, right.identity) == ("pi:0", "046d:0825:01 @ xhci-hcd.0-1")


def test_a_pi_camera_that_fails_leaves_the_webcam_to_the_other_side(bus, pi, open_feeds):
    bus.plug(1)
    pi.fault = RuntimeError("Device or resource busy")
    left, right = open_feeds("auto", "second")
    wait_until(lambda: left.problem and right.latest)
    assert "busy" in left.problem


def test_pi_cameras_are_listed_once_but_a_late_webcam_is_found(bus, pi, open_feeds, monkeypatch):
    monkeypatch.setattr(pi_camera, "BOOT_SECONDS", 0)
    listings = []
    pi.global_camera_info = lambda: listings.append(1) or []
    first, second = open_feeds("auto", "second")
    wait_until(lambda: first.problem and second.problem)
    bus.plug(1)
    bus.plug(2)
    wait_until(lambda: first.latest and second.latest)
    assert len(listings) == 1


def test_a_pi_camera_that_the_kernel_finds_late_in_the_boot_is_used(pi, monkeypatch):
    monkeypatch.setattr(pi_camera, "BOOT_SECONDS", float("inf"))
    listed, pi.listed = pi.listed, []
    assert pi_camera.count_pi_cameras() == 0
    pi.listed = listed
    assert open_camera("auto").identity == "pi:0"


def test_a_pi_camera_that_drops_off_the_list_keeps_its_side(bus, pi, open_feeds, monkeypatch):
    monkeypatch.setattr(pi_camera, "BOOT_SECONDS", 0)
    bus.plug(1)
    left, right = open_feeds("auto", "second")
    wait_until(lambda: left.latest and right.latest)
    listed, pi.listed = pi.listed, []
    pi.frozen = True
    wait_until(lambda: left.problem == "Pi camera 0 is not connected.")
    pi.frozen = False
    pi.listed = listed
    wait_until(lambda: left.latest)
    assert left.identity == "pi:0"


def test_a_pi_camera_prefers_a_short_exposure(pi):
    pi.camera_controls = {"AeExposureMode": None}
    open_camera("pi")
    assert pi.controls == {"AeExposureMode": 1}


def test_a_second_part_of_one_webcam_is_no_second_camera(bus, open_feeds):
    bus.plug(1)
    bus.plug(1, Webcam(), part=2)
    first, second = open_feeds("auto", "second")
    wait_until(lambda: first.latest and second.problem)
    assert second.is_absent and not second.has_failed


def test_a_second_camera_is_looked_for_only_beside_auto(open_feeds, tmp_path):
    cv2.imwrite(str(tmp_path / "a.png"), np.zeros((4, 4, 3), np.uint8))
    assert open_feeds("none", "second") == []
    assert len(open_feeds(str(tmp_path), "second")) == 1
