import pytest

from duelstation.doctor import camera, controls, examination
from tests.devices.conftest import webcam

__all__ = ["webcam"]


@pytest.fixture(autouse=True)
def short_camera_probes(monkeypatch):
    monkeypatch.setattr(camera, "SETTLE_SECONDS", 0.01)
    monkeypatch.setattr(camera, "COUNT_SECONDS", 0.1)
    monkeypatch.setattr(camera, "LEAST_RATE", 0)  # the machine may be busy


@pytest.fixture
def real_pins(pins, monkeypatch):
    """Mock pins that pass for real ones."""
    for module in (controls, examination):
        monkeypatch.setattr(module, "pins_are_mock", lambda: False)
    return pins
