"""Puts the server together, and runs it on the calling thread."""

import asyncio
import logging
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from aiohttp import web

from duelstation._web import assets
from duelstation._web.doorway import Doorway
from duelstation._web.guard import add_headers, guard
from duelstation._web.hub import Hub
from duelstation._web.organiser import Organiser
from duelstation._web.publisher import ALL_PARTS, AUDIENCE_PARTS, Publisher
from duelstation._web.remote import Remote
from duelstation._web.service import Service
from duelstation._web.sign_in import SignIn
from duelstation._web.stamps import Stamps

_BEAT_SECONDS = 1.0
# aiohttp would log a traceback for each phone that tries HTTPS first. The guard logs real faults.
_QUIET = logging.Logger("aiohttp", logging.CRITICAL)


def serve(service: Service) -> None:
    """Until the service is stopping. Raises an OSError if its port cannot be had."""
    family = socket.AF_INET6 if ":" in service.place[0] else socket.AF_INET
    everywhere = service.place[0] == "::" and socket.has_dualstack_ipv6()
    with ExitStack() as parts:
        listener = socket.create_server(service.place, family=family, dualstack_ipv6=everywhere)
        parts.enter_context(listener)
        # Apart, so that a long download holds up neither the live parts nor the lists.
        viewers, readers, exporters = (
            ThreadPoolExecutor(size, "pages") for size in (len(ALL_PARTS), 4, 1)
        )
        for workers in (viewers, readers, exporters):
            parts.callback(workers.shutdown, wait=False, cancel_futures=True)
        asyncio.run(_serve(service, listener, viewers, readers, exporters))


async def _serve(
    service: Service,
    listener: socket.socket,
    viewers: ThreadPoolExecutor,
    readers: ThreadPoolExecutor,
    exporters: ThreadPoolExecutor,
) -> None:
    stamps, doorway = Stamps(service.clock), Doorway(service.clock)
    hub, remote = Hub(stamps, service.clock, viewers), Remote(stamps.run)
    sign_in = SignIn(service.keys, service.clock)
    organiser = Organiser(service, hub, stamps, remote, sign_in, readers, exporters)

    async def watch(request: web.Request) -> web.StreamResponse:
        return await hub.serve(request, AUDIENCE_PARTS)

    app = web.Application(middlewares=[guard(doorway)])
    app.on_response_prepare.append(add_headers)
    app.add_routes(
        [*assets.routes(), web.get("/live", watch), *sign_in.routes(), *organiser.routes()]
    )
    runner = web.AppRunner(
        app, access_log=None, logger=_QUIET, auto_decompress=False, shutdown_timeout=0.2
    )
    await runner.setup()
    assert runner.server is not None
    loop = asyncio.get_running_loop()
    server = await loop.create_server(doorway.before(runner.server), sock=listener)
    try:
        service.publisher, service.problem = Publisher(hub, remote, service.stopping), None
        while not await asyncio.to_thread(service.stopping.wait, _BEAT_SECONDS):
            hub.beat()
            doorway.sweep()
    finally:
        service.publisher = None
        server.close()
        doorway.close()
        await runner.cleanup()
