import sys
from types import SimpleNamespace

import pytest

from duelstation.devices import pi_camera
from tests.devices.faulty import Webcam
from tests.devices.picamera import FakePicamera2
from tests.devices.usb_bus import Bus


@pytest.fixture
def webcam(monkeypatch):
    webcam = Webcam(monkeypatch)
    yield webcam
    webcam.unhang.set()


@pytest.fixture
def bus(tmp_path_factory, monkeypatch):
    return Bus(tmp_path_factory.mktemp("sys"), monkeypatch)


@pytest.fixture
def pi(monkeypatch):
    fake = type("Picamera2", (FakePicamera2,), {})
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=fake))
    monkeypatch.setattr(pi_camera, "ribbons", pi_camera.Ribbons())
    return fake
