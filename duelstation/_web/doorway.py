"""Limits connections, so that phones cannot use up the station's files or memory."""

import asyncio
import ipaddress
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import cast

MOST_CONNECTIONS = 500  # a process may usually hold 1,024 files
MOST_FROM_ONE_ADDRESS = 32
IDLE_SECONDS = 20


@dataclass
class _Visit:
    address: str
    idle_since: float | None


class Doorway:
    """`before` wraps a protocol factory, which then meets only the connections let in."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._visits: dict[asyncio.Transport, _Visit] = {}

    def before(self, handler: Callable[[], asyncio.Protocol]) -> Callable[[], asyncio.Protocol]:
        admit = self._admit

        class Door(asyncio.Protocol):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                admit(cast(asyncio.Transport, transport), handler)

        return Door

    @contextmanager
    def busy(self, transport: asyncio.Transport | None) -> Iterator[None]:
        """While a request is being answered, its connection is not idle."""
        visit = (transport and self._visits.get(transport)) or _Visit("", None)
        visit.idle_since = None
        try:
            yield
        finally:
            visit.idle_since = self._clock()

    def sweep(self) -> None:
        now = self._clock()
        for transport, visit in list(self._visits.items()):
            if visit.idle_since is not None and now - visit.idle_since > IDLE_SECONDS:
                transport.abort()
            if _is_gone(transport):
                del self._visits[transport]

    def close(self) -> None:
        for transport in self._visits:
            transport.abort()

    def _admit(self, transport: asyncio.Transport, handler: Callable[[], asyncio.Protocol]) -> None:
        peer = transport.get_extra_info("peername")
        here = [visit.address for one, visit in self._visits.items() if not _is_gone(one)]
        if (
            not peer
            or len(here) >= MOST_CONNECTIONS
            or (here.count(peer[0]) >= MOST_FROM_ONE_ADDRESS and not _is_this_machine(peer[0]))
        ):
            transport.abort()
            return
        self._visits[transport] = _Visit(peer[0], self._clock())
        protocol = handler()
        transport.set_protocol(protocol)
        protocol.connection_made(transport)


def _is_gone(transport: asyncio.Transport) -> bool:
    """One that is closing keeps its socket until the other end has read everything."""
    return transport.is_closing() and not transport.get_write_buffer_size()


def _is_this_machine(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback
