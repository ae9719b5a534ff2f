"""Sends each viewer the latest of the parts that it may see, and nothing that has been outdated."""

import asyncio
import json
import logging
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from typing import NamedTuple

from aiohttp import web

from duelstation.pages.refusal import Refusal
from duelstation.pages.stamps import Stamps

MOST_VIEWERS = 200
MOST_ORGANISERS = 32
STUCK_SECONDS = 3.0
SEND_SECONDS = 10
_PING_SECONDS = 20
_log = logging.getLogger(__name__)
View = Callable[[], object]


class _Viewer(NamedTuple):
    parts: tuple[str, ...]
    is_organiser: bool
    has_news: asyncio.Event


class Hub:
    """The viewers' sockets. Only `post`, `pulse` and `is_watched` are for the main thread."""

    def __init__(self, clock: Callable[[], float], workers: Executor) -> None:
        self.stamps = Stamps(clock)
        self._clock = clock
        self._workers = workers
        self._loop = asyncio.get_running_loop()
        self._parts: dict[str, str] = {}  # each as JSON
        self._due: dict[str, View] = {}  # posted, and not yet made
        self._makers: dict[str, asyncio.Task[None]] = {}
        self.viewers: frozenset[_Viewer] = frozenset()  # replaced, since two threads read it
        self._pulse = clock()

    def post(self, part: str, view: View) -> None:
        """Replaces a part. A worker calls `view` for it, unless a newer one has come by then."""
        with suppress(RuntimeError):  # the server has just stopped
            self._loop.call_soon_threadsafe(self._take, part, view)

    def pulse(self) -> None:
        """Notes that the station's loop is turning, and has posted all that it shows."""
        self._pulse = self._clock()

    def is_watched(self, part: str) -> bool:
        return any(part in viewer.parts for viewer in self.viewers)

    def beat(self) -> None:
        """Sends every viewer a word, so that a page that hears none knows that it is stale."""
        for viewer in self.viewers:
            viewer.has_news.set()

    async def serve(
        self,
        request: web.Request,
        parts: tuple[str, ...],
        is_signed_in: Callable[[], bool] | None = None,
    ) -> web.StreamResponse:
        """Feeds one viewer. Organisers are counted apart, so a full house cannot keep them out."""
        viewer = _Viewer(parts, is_signed_in is not None, asyncio.Event())
        most = MOST_ORGANISERS if viewer.is_organiser else MOST_VIEWERS
        if sum(other.is_organiser == viewer.is_organiser for other in self.viewers) >= most:
            raise Refusal(503, f"The station already has its limit of {most} viewers.")
        socket = web.WebSocketResponse(compress=False, max_msg_size=128, heartbeat=_PING_SECONDS)
        transport = request.transport
        self.viewers |= {viewer}
        try:
            await socket.prepare(request)
            # A viewer has nothing to say, so anything but a pong ends its visit.
            ends = [
                asyncio.create_task(socket.receive()),
                asyncio.create_task(self._feed(socket, viewer, is_signed_in or (lambda: True))),
            ]
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            if transport:
                transport.abort()  # a polite close would wait for a viewer that has stalled
            for task in ends:
                task.cancel()
            await asyncio.gather(*ends, return_exceptions=True)
        finally:
            self.viewers -= {viewer}
        return socket

    async def _feed(
        self, socket: web.WebSocketResponse, viewer: _Viewer, is_allowed: Callable[[], bool]
    ) -> None:
        sent: dict[str, str] = {}
        while is_allowed():
            viewer.has_news.clear()
            latest = {part: self._parts[part] for part in viewer.parts if part in self._parts}
            changed = (part for part in latest if latest[part] is not sent.get(part))
            news = "".join(f',"{part}":{latest[part]}' for part in changed)
            stuck = "true" if self._clock() - self._pulse > STUCK_SECONDS else "false"
            async with asyncio.timeout(SEND_SECONDS):
                await socket.send_str(f'{{"stamp":"{self.stamps.now()}","stuck":{stuck}{news}}}')
            sent = latest
            await viewer.has_news.wait()

    def _take(self, part: str, view: View) -> None:
        self._due[part] = view
        if part not in self._makers:
            self._makers[part] = asyncio.create_task(self._make(part))

    async def _make(self, part: str) -> None:
        while view := self._due.pop(part, None):
            text = await self._loop.run_in_executor(self._workers, _encode, view)
            if text != self._parts.get(part):
                self._parts[part] = text
                for viewer in self.viewers:
                    if part in viewer.parts:
                        viewer.has_news.set()
        del self._makers[part]


def _encode(view: View) -> str:
    try:
        return json.dumps(view(), separators=(",", ":"))
    except Refusal:  # the server is stopping
        return "null"
    except Exception:  # showing nothing is better than showing an old state as if it were new
        _log.exception("A part of the pages could not be made")
        return "null"
