"""Puts the server together, and runs it on the calling thread."""

import asyncio
import logging
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from threading import Event

from aiohttp import web

from duelstation.pages import assets
from duelstation.pages.adventure_routes import AdventureRoutes
from duelstation.pages.away_routes import AwayRoutes
from duelstation.pages.connections import ConnectionLimiter
from duelstation.pages.desk import Desk
from duelstation.pages.guard import add_headers, guard
from duelstation.pages.hub import Hub
from duelstation.pages.lists import Lists
from duelstation.pages.main_thread import MainThreadQueue
from duelstation.pages.organiser_routes import OrganiserRoutes
from duelstation.pages.player_routes import PlayerRoutes
from duelstation.pages.publisher import ALL_PARTS, AUDIENCE_PARTS, Publisher
from duelstation.pages.remote import Pictured
from duelstation.pages.sign_in import SignIn
from duelstation.session import PhotographReader, Remote, Session
from duelstation.system.keys import Keys

BEAT_SECONDS = 1.0
_LONGEST_HEADER = 65_536  # other programs on this address may have left many cookies
# aiohttp would log a traceback for each phone that tries HTTPS first. The guard logs real faults.
_QUIET = logging.Logger("aiohttp", logging.CRITICAL)


@dataclass
class App:
    """The server. Its workers are apart, so that a long download holds up no list or live part."""

    session: Session
    keys: Keys
    screen: Pictured
    queue: MainThreadQueue
    stopping: Event

    def serve(self, address: str, port: int, on_serving: Callable[[Publisher], object]) -> None:
        """Serves until `stopping` is set. Raises an OSError if the port cannot be had."""
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        everywhere = address == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((address, port), family=family, dualstack_ipv6=everywhere)
        with listener, ExitStack() as workers:
            asyncio.run(self._serve(listener, workers, on_serving))

    async def _serve(
        self, listener: socket.socket, workers: ExitStack, on_serving: Callable[[Publisher], object]
    ) -> None:
        def pool(size: int) -> ThreadPoolExecutor:
            threads = ThreadPoolExecutor(size, "pages")
            workers.callback(threads.shutdown, wait=False, cancel_futures=True)
            return threads

        session = self.session
        limiter = ConnectionLimiter(session.clock)
        remote = Remote(session)
        hub = Hub(session.clock, pool(len(ALL_PARTS)))
        sign_in = SignIn(self.keys, session.clock)
        lists = Lists(session.evening, session.organiser, self.stopping)
        desk = Desk(session, self.queue, hub.stamps, sign_in, readers=pool(4))
        photographs = workers.enter_context(closing(PhotographReader()))
        players = PlayerRoutes(session, self.queue, pool(1))
        routes = [
            *assets.routes(),
            *sign_in.routes(),
            *players.routes(),
            *OrganiserRoutes(desk, remote, lists, hub, exporters=pool(1)).routes(),
            *AdventureRoutes(desk).routes(),
            *AwayRoutes(desk, photographs, darkroom=pool(1)).routes(),
        ]

        app = web.Application(middlewares=[guard(limiter)])
        app.on_response_prepare.append(add_headers)
        app.router.add_get("/live", partial(hub.serve, parts=AUDIENCE_PARTS))
        app.router.add_get("/faces/{id}", partial(assets.send_face, session.evening))
        app.add_routes(routes)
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
            on_serving(Publisher(session, remote, lists, self.screen, hub, players))
            while not await asyncio.to_thread(self.stopping.wait, BEAT_SECONDS):
                hub.beat()
                limiter.sweep()
        finally:
            server.close()
            limiter.close()
            await runner.cleanup()
