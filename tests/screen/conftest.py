from tests.station.sockets import sockets

__all__ = ["sockets"]
