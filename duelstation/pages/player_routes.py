"""The routes of the players' page, which needs no PIN."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from aiohttp import web

from duelstation.errors import quoted
from duelstation.evening import Challenge, Player, Standing, name_key
from duelstation.pages.evening_json import standing_json
from duelstation.pages.form import Form
from duelstation.pages.guard import read_body
from duelstation.pages.lists import PAGE, plain
from duelstation.pages.main_thread import MainThreadQueue, answer_of
from duelstation.pages.refusal import Refusal
from duelstation.pages.throttle import Rate, Throttle
from duelstation.session import Request, Session

_EACH = Rate(5, 60)
_ALL = Rate(40, 3)
_LIMIT_BYTES = 2000


@dataclass
class Noticeboard:
    """One moment of the evening, which any thread may read."""

    players: tuple[Player, ...] = ()
    queue: tuple[Challenge, ...] = ()
    wounds: Counter[str] | None = None  # None unless they carry
    table: Callable[[], list[Standing]] = list

    @cached_property
    def _by_key(self) -> dict[str, Player]:
        return {name_key(player.name): player for player in self.players}

    @cached_property
    def _searchable(self) -> list[tuple[str, str]]:
        return [(plain(player.name), player.name) for player in self.players]

    def names(self, search: str) -> object:
        wanted = plain(search)
        found = (name for words, name in self._searchable if wanted in words)
        return {"names": [*islice(found, PAGE)], "total": len(self.players)}

    def sheet(self, name: str, requests: tuple[Request, ...]) -> object:
        key = name_key(name)
        player = self._by_key.get(key)
        if player is None:
            raise Refusal(404, f"Nobody on the roster is called {quoted(name)}.")
        ranked = (row for row in enumerate(self.table(), 1) if name_key(row[1].name) == key)
        standing = next(ranked, None)
        wounds = (cards for who, cards in (self.wounds or {}).items() if name_key(who) == key)
        due = [(place, one) for place, one in enumerate(self.queue) if one.has_any_of([name])]
        return {
            "name": player.name,
            "specialties": player.specialties,
            "record": standing and standing_json(*standing),
            "wounds": None if self.wounds is None else sum(wounds),
            "queue": [challenge._asdict() | {"place": place} for place, challenge in due],
            "asks": [(one.left, one.right) for one in requests if player.name in one[:2]],
        }


class PlayerRoutes:
    """Looking never waits for the main thread, so a crowd cannot hold up the organiser."""

    def __init__(self, session: Session, queue: MainThreadQueue, reader: Executor) -> None:
        self.board = Noticeboard()
        self.requests: tuple[Request, ...] = ()
        self._session = session
        self._queue = queue
        self._reader = reader
        self._throttle = Throttle(session.clock, _EACH, _ALL)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/player/names", self._names),
            web.get("/player/sheet", self._sheet),
            web.post("/player/ask", self._ask),
        ]

    async def _names(self, request: web.Request) -> web.Response:
        return await self._read(partial(self.board.names, Form(request.query).text("search", "")))

    async def _sheet(self, request: web.Request) -> web.Response:
        name = Form(request.query).text("name")
        return await self._read(partial(self.board.sheet, name, self.requests))

    async def _read(self, look_up: Callable[[], object]) -> web.Response:
        return web.json_response(await asyncio.wrap_future(self._reader.submit(look_up)))

    async def _ask(self, request: web.Request) -> web.Response:
        form = Form.read(
            await read_body(request, _LIMIT_BYTES, "That is not a request for a duel.")
        )
        ask = partial(self._session.requests.ask, form.text("name"), form.text("opponent"))
        address = request.remote or ""
        if seconds := math.ceil(self._throttle.wait(address)):
            raise Refusal(429, f"There have been too many requests; try again in {seconds} s.")
        self._throttle.count(address)
        await answer_of(self._queue.submit(ask, changes=False))
        return web.json_response({"message": "The organiser has your request."})
