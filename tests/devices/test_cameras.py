import os
import shutil
import sys
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from duelstation.devices import feed as feeds
from duelstation.devices import usb_camera
from duelstation.devices.cameras import open_camera
from duelstation.devices.driver import Optics
from duelstation.devices.pi_camera import PiCamera
from duelstation.devices.recorded import FolderCamera
from duelstation.devices.webcams import Webcams
from duelstation.errors import CameraError
from tests.devices.faulty import wait_until
from tests.devices.picamera import MODULE_2, MODULE_3


@pytest.mark.parametrize(("modes", "size"), [(MODULE_3, (2304, 1296)), (MODULE_2, (1640, 1232))])
def test_the_pi_camera_uses_the_whole_sensor_and_only_controls_that_it_has(pi, modes, size):
    pi.sensor_modes = modes
    open_camera("auto", Optics(focus_cm=50, mains_hz=60))
    assert pi.configuration["sensor"] == {"output_size": size, "bit_depth": 10}
    assert pi.controls == {
        "AfMode": 0,
        "LensPosition": 2,
        "AeFlickerMode": 1,
        "AeFlickerPeriod": 8333,
    }


@pytest.mark.parametrize(("modes", "size"), [(MODULE_3, (1920, 1080)), (MODULE_2, (1280, 720))])
def test_frames_are_large_only_where_the_sensor_mode_has_the_detail(pi, modes, size):
    pi.sensor_modes = modes
    PiCamera()
    assert pi.configuration["main"]["size"] == size


@pytest.mark.parametrize("given", ["RGB888", "XBGR8888"])
def test_frames_are_bgr_whatever_format_libcamera_chose(pi, given):
    pi.given_format = given
    assert PiCamera().read()[0, 0].tolist() == [0, 0, 255]


def test_a_second_format_is_tried_before_giving_up(pi):
    pi.given_format = "NV12"
    with pytest.raises(CameraError, match="NV12 frames are not supported"):
        PiCamera()
    assert pi.configuration["main"]["format"] == "XBGR8888"


def test_a_loose_ribbon_times_out_and_is_flushed_before_stopping(pi):
    camera = PiCamera()
    pi.frozen = True
    with pytest.raises(CameraError, match="ribbon"):
        camera.read()
    camera.close()
    assert pi.calls == ["start", "cancel_all_and_flush", "stop_preview", "stop", "close"]


def test_a_camera_in_use_gives_the_true_cause_and_keeps_no_pipe(pi, monkeypatch):
    closed = []
    close = os.close
    monkeypatch.setattr(os, "close", lambda number: (closed.append(number), close(number)))
    pi.fault = RuntimeError("Failed to acquire camera: Device or resource busy")
    with pytest.raises(CameraError, match=r"opened: Failed to acquire .* busy\.$"):
        PiCamera()
    assert pi.pipe in closed


def test_a_webcam_that_libcamera_lists_is_not_a_pi_camera(pi):
    pi.listed = [{"Id": "/base/axi/pcie@120000/rp1/usb@200000-1:1.0-046d:0825"}]
    with pytest.raises(CameraError, match="Pi camera 0 is not connected"):
        PiCamera()


class Machine:
    """A /sys and /dev with video nodes, and an OpenCV whose frames are their node's number."""

    def __init__(self, folder, monkeypatch):
        self.folder = folder
        self.troubles = []
        (folder / "dev").mkdir()
        monkeypatch.setattr(sys, "platform", "linux")
        monkeypatch.setattr(usb_camera, "webcams", Webcams(folder))
        monkeypatch.setattr(usb_camera, "NODE_PREFIX", str(folder / "dev/video"))
        monkeypatch.setattr(cv2, "VideoCapture", self._capture)

    def _capture(self, node, backend):
        def read():
            return self.troubles.pop()() if self.troubles else (True, np.full((2, 2, 3), node))

        return SimpleNamespace(
            isOpened=lambda: True, set=lambda *_: True, get=lambda _: 0, read=read
        )

    def be_a_pi(self):
        (self.folder / "firmware/devicetree/base").mkdir(parents=True)
        (self.folder / "firmware/devicetree/base/model").write_bytes(b"Raspberry Pi 5 Model B\0")
        self.plug("csi", 0, 1, bus="platform")

    def plug(self, socket, *nodes, bus="usb"):
        device = self.folder / "devices" / socket
        device.mkdir(parents=True)
        (device / "subsystem").symlink_to(self.folder / "bus" / bus)
        for index, node in enumerate(nodes):
            entry = self.folder / f"class/video4linux/video{node}"
            entry.mkdir(parents=True)
            (entry / "device").symlink_to(device)
            (entry / "index").write_text(f"{index}\n")
            (self.folder / f"dev/video{node}").touch()

    def unplug(self, socket, *nodes):
        shutil.rmtree(self.folder / "devices" / socket)
        for node in nodes:
            shutil.rmtree(self.folder / f"class/video4linux/video{node}")
            (self.folder / f"dev/video{node}").unlink()

    def nodes(self, *sources):
        return [self._node(source) for source in sources]

    def _node(self, source):
        try:
            return open_camera(source).read().max()
        except CameraError as error:
            assert "is not connected" in str(error)


@pytest.fixture
def machine(tmp_path, monkeypatch, pi):
    pi.listed = []
    return Machine(tmp_path, monkeypatch)


def test_on_a_pi_webcams_are_counted_by_socket_past_its_own_video_nodes(machine):
    machine.be_a_pi()
    assert machine.nodes("auto", "usb:0", "usb:1") == [None] * 3
    machine.plug("1-2:1.0", 8, 9)
    machine.plug("1-1:1.0", 10, 11)
    assert machine.nodes("auto", "usb:0", "usb:1", "usb:2") == [10, 10, 8, None]
    assert machine.nodes("usb:8", "usb:9") == [8, None]
    assert machine.nodes("/dev/video0", "8") == [0, 8]


@pytest.mark.parametrize("socket", ["1-1:1.0", "3-1:1.0"])
def test_left_and_right_keep_their_cameras_when_one_is_plugged_in_again(machine, socket):
    machine.be_a_pi()
    machine.plug("1-1:1.0", 2, 3)
    machine.plug("1-2:1.0", 4, 5)
    assert machine.nodes("usb:0", "usb:1") == [2, 4]
    machine.unplug("1-1:1.0", 2, 3)
    assert machine.nodes("usb:0", "usb:1") == [None, 4]
    machine.plug(socket, 6, 7)
    assert machine.nodes("usb:0", "usb:1") == [6, 4]


def test_on_a_laptop_a_number_is_the_node_that_the_camera_first_had(machine):
    machine.plug("1-5:1.0", 0, 1)
    machine.plug("1-1:1.0", 2, 3)
    machine.plug("loopback", 9, bus="platform")
    assert machine.nodes("auto", "usb:2", "usb:9") == [0, 2, 9]
    machine.unplug("1-1:1.0", 2, 3)
    assert machine.nodes("usb:2") == [None]
    machine.plug("1-1:1.0", 3, 4)
    assert machine.nodes("usb:0", "usb:2") == [0, 3]


def test_a_webcam_gets_over_a_torn_frame_but_not_over_silence(machine):
    def torn():
        raise cv2.error

    machine.plug("1-1:1.0", 0)
    camera = open_camera("usb")
    machine.troubles = [torn, lambda: (False, None)] * 10
    assert camera.read().max() == 0
    machine.troubles = [lambda: (False, None)] * 100
    with pytest.raises(CameraError, match="no frames"):
        camera.read()
    assert len(machine.troubles) >= 40


@pytest.mark.parametrize(
    ("source", "cause"),
    [("pi:1", "not connected"), ("usb:987", "USB camera 987"), ("nowhere.mp4", "does not exist")],
)
def test_a_missing_camera_is_named(pi, source, cause):
    with pytest.raises(CameraError, match=cause):
        open_camera(source)


def test_a_video_plays_round_and_round(tmp_path):
    writer = cv2.VideoWriter(
        str(tmp_path / "lane.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 100, (64, 48)
    )
    for shade in (40, 200):
        writer.write(np.full((48, 64, 3), shade, np.uint8))
    writer.release()
    # Not UTF-8, as on a stick from an old computer.
    camera = open_camera(str((tmp_path / "lane.avi").rename(tmp_path / "caf\udce9.avi")))
    assert [camera.read().mean() > 100 for _ in range(4)] == [False, True, False, True]


def test_a_folder_plays_in_number_order_and_skips_what_is_broken(tmp_path):
    with pytest.raises(CameraError, match="no pictures"):
        FolderCamera(tmp_path)
    for number in (10, 2):
        cv2.imwrite(str(tmp_path / f"{number}.PNG"), np.full((4, 4, 3), number, np.uint8))
    (tmp_path / "5.jpg").write_text("broken")
    camera = FolderCamera(tmp_path, seconds=0, gap=0)
    assert [camera.read()[0, 0, 0] for _ in range(3)] == [10, 2, 10]


def test_a_feed_reports_a_failure_and_reconnects(pi, monkeypatch):
    monkeypatch.setattr(feeds, "RETRY_SECONDS", 0.01)
    pi.frozen = True
    feed = feeds.Feed("pi", lambda optics: PiCamera(0, optics), Optics())
    wait_until(lambda: feed.problem)
    assert feed.latest is None
    pi.frozen = False
    wait_until(lambda: feed.latest)
    feed.optics = Optics(focus_cm=25)
    wait_until(lambda: pi.controls["LensPosition"] == 4)
    feed.close()
    assert feed.problem is None
