"""How a phone reaches the pages: the addresses, and the QR codes to scan."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import lru_cache
from typing import NamedTuple

from duelstation.session.background import BackgroundResult
from duelstation.settings import Settings
from duelstation.system import network
from duelstation.system.network import Hotspot, Room

_LOOK_SECONDS = 5  # a network may come or go
Code = tuple[bytes, ...]  # rows of modules, 1 for dark


class Directions(NamedTuple):
    addresses: tuple[str, ...]
    page_code: Code
    hotspot: Hotspot | None
    hotspot_code: Code
    room: Room | None  # known only for the station's own hotspot

    @property
    def advice(self) -> str:
        """Android takes a Wi-Fi with no internet for a fault, and goes round it."""
        return "Android: if the page will not open, turn mobile data off."


class DirectionFinder:
    def __init__(self, settings: Settings, executor: Executor, clock: Callable[[], float]) -> None:
        self._settings = settings
        self._clock = clock
        self._result = BackgroundResult(executor, _directions)

    def latest(self) -> Directions | None:
        """The directions as last found; None at first, and while the pages are off."""
        if not self._settings["web.enabled"]:
            return None
        look = self._clock() // _LOOK_SECONDS
        self._result.get(self._settings["web.listen"], self._settings["web.port"], look)
        return self._result.last


@lru_cache(maxsize=4)
def _code(text: str) -> Code:
    import segno

    return tuple(map(bytes, segno.make_qr(text, error="m", encoding="utf-8").matrix))


def _directions(listen: str, port: int, _round: float) -> Directions:
    hotspot = network.hotspot()
    addresses = network.page_addresses(listen, port, hotspot)
    joining = _code(hotspot.code) if hotspot else ()
    room = network.room() if hotspot and not hotspot.is_router else None
    return Directions(tuple(addresses), _code(addresses[0]), hotspot, joining, room)
