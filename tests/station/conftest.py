from tests.devices.conftest import bus, webcam
from tests.station.sockets import sockets

__all__ = ["bus", "sockets", "webcam"]
