"""Puts the server together, and runs it on the calling thread."""

import asyncio
import logging
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from threading import Event

from aiohttp import web

from duelstation.pages import assets
from duelstation.pages.connections import ConnectionLimiter
from duelstation.pages.guard import add_headers, guard
from duelstation.pages.hub import Hub
from duelstation.pages.lists import Lists
from duelstation.pages.main_thread import MainThreadQueue
from duelstation.pages.organiser_routes import OrganiserRoutes
from duelstation.pages.publisher import ALL_PARTS, AUDIENCE_PARTS, Publisher
from duelstation.pages.remote import Screen
from duelstation.pages.sign_in import SignIn
from duelstation.pages.stamps import Stamps
from duelstation.session import Remote, Session
from duelstation.system.keys import Keys

BEAT_SECONDS = 1.0
_LONGEST_HEADER = 65_536  # other programs on this address may have left many cookies
# aiohttp would log a traceback for each phone that tries HTTPS first. The guard logs real faults.
_QUIET = logging.Logger("aiohttp", logging.CRITICAL)


@dataclass
class App:
    session: Session
    keys: Keys
    screen: Screen
    queue: MainThreadQueue
    stopping: Event

    def serve(self, place: tuple[str, int], on_serving: Callable[[Publisher], object]) -> None:
        """Serves until `stopping` is set. Raises an OSError if the port cannot be had."""
        family = socket.AF_INET6 if ":" in place[0] else socket.AF_INET
        everywhere = place[0] == "::" and socket.has_dualstack_ipv6()
        with ExitStack() as parts:
            listener = socket.create_server(place, family=family, dualstack_ipv6=everywhere)
            parts.enter_context(listener)
            # Apart, so that a long download holds up neither the live parts nor the lists.
            pools = [ThreadPoolExecutor(size, "pages") for size in (len(ALL_PARTS), 4, 1)]
            for pool in pools:
                parts.callback(pool.shutdown, wait=False, cancel_futures=True)
            asyncio.run(self._serve(listener, pools, on_serving))

    async def _serve(
        self,
        listener: socket.socket,
        pools: list[ThreadPoolExecutor],
        on_serving: Callable[[Publisher], object],
    ) -> None:
        (viewers, readers, exporters), session, clock = pools, self.session, self.session.clock
        stamps, limiter, remote = Stamps(clock), ConnectionLimiter(clock), Remote(session)
        hub, sign_in = Hub(stamps, clock, viewers), SignIn(self.keys, clock)
        lists = Lists(session.evening, session.organiser, self.stopping)
        organiser = OrganiserRoutes(
            session, remote, lists, self.queue, hub, stamps, sign_in, readers, exporters
        )

        async def watch(request: web.Request) -> web.StreamResponse:
            return await hub.serve(request, AUDIENCE_PARTS)

        app = web.Application(middlewares=[guard(limiter)])
        app.on_response_prepare.append(add_headers)
        app.add_routes([*assets.routes(), web.get("/live", watch)])
        app.add_routes([*sign_in.routes(), *organiser.routes()])
        runner = web.AppRunner(
            app,
            access_log=None,
            logger=_QUIET,
            auto_decompress=False,
            shutdown_timeout=0.2,
            max_field_size=_LONGEST_HEADER,
        )
        await runner.setup()
        assert runner.server is not None
        loop = asyncio.get_running_loop()
        server = await loop.create_server(limiter.wrap(runner.server), sock=listener)
        try:
            on_serving(Publisher(session, remote, lists, self.screen, hub))
            while not await asyncio.to_thread(self.stopping.wait, BEAT_SECONDS):
                hub.beat()
                limiter.sweep()
        finally:
            server.close()
            limiter.close()
            await runner.cleanup()
