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
class _Connection:
    address: str
    idle_since: float | None


class ConnectionLimiter:
    """Counts the open connections, refuses those past the limits, and drops idle ones."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._connections: dict[asyncio.Transport, _Connection] = {}

    def wrap(self, handler: Callable[[], asyncio.Protocol]) -> Callable[[], asyncio.Protocol]:
        """A protocol factory that passes on only the connections that are let in."""
        admit = self._admit

        class Gate(asyncio.Protocol):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                admit(cast(asyncio.Transport, transport), handler)

        return Gate

    @contextmanager
    def busy(self, transport: asyncio.Transport | None) -> Iterator[None]:
        """A block in which a request is answered, so that its connection is not idle."""
        connection = (transport and self._connections.get(transport)) or _Connection("", None)
        connection.idle_since = None
        try:
            yield
        finally:
            connection.idle_since = self._clock()

    def sweep(self) -> None:
        now = self._clock()
        for transport, connection in list(self._connections.items()):
            if connection.idle_since is not None and now - connection.idle_since > IDLE_SECONDS:
                transport.abort()
            if _is_gone(transport):
                del self._connections[transport]

    def close(self) -> None:
        for transport in self._connections:
            transport.abort()

    def _has_room_for(self, address: str) -> bool:
        here = [one.address for link, one in self._connections.items() if not _is_gone(link)]
        has_its_share = here.count(address) >= MOST_FROM_ONE_ADDRESS
        return len(here) < MOST_CONNECTIONS and (not has_its_share or is_this_machine(address))

    def _admit(self, transport: asyncio.Transport, handler: Callable[[], asyncio.Protocol]) -> None:
        peer = transport.get_extra_info("peername")
        if not peer or not self._has_room_for(peer[0]):
            transport.abort()
            return
        self._connections[transport] = _Connection(peer[0], self._clock())
        protocol = handler()
        transport.set_protocol(protocol)
        protocol.connection_made(transport)


def _is_gone(transport: asyncio.Transport) -> bool:
    """Whether its socket is free: a closing one is kept until the other end has read all."""
    return transport.is_closing() and not transport.get_write_buffer_size()


def is_this_machine(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback
