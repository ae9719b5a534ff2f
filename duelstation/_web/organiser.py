"""The routes behind the PIN."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from duelstation._ui.screen import Desk
from duelstation._web import lists
from duelstation._web.commands import COMMANDS
from duelstation._web.errands import Console, Refusal
from duelstation._web.form import Form
from duelstation._web.guard import read_body
from duelstation._web.hub import Hub
from duelstation._web.publisher import ORGANISER_PARTS, REMOTE_PARTS
from duelstation._web.remote import Remote
from duelstation._web.service import Service
from duelstation._web.sign_in import SignIn
from duelstation._web.stamps import Stamps
from duelstation.errors import quoted
from duelstation.evening import LIMIT_MB, read_roster

LIMIT_KB = 128  # room for a full showdown of the longest names
TAP_SECONDS, COMMAND_SECONDS = 3, 15
_ANSWER_SECONDS = 5
_DOWNLOAD_SECONDS = 300
_COMMANDS_REMEMBERED = 500
T = TypeVar("T")


class Organiser:
    def __init__(
        self,
        service: Service,
        hub: Hub,
        stamps: Stamps,
        remote: Remote,
        sign_in: SignIn,
        readers: Executor,
        exporters: Executor,
    ) -> None:
        self._errands, self._stopping = service.errands, service.stopping
        self._hub, self._stamps, self._remote, self._sign_in = hub, stamps, remote, sign_in
        self._readers, self._exporters = readers, exporters
        self._done: dict[str, Future[str]] = {}

    def routes(self) -> list[web.RouteDef]:
        routes = [
            ("GET", "live", self._watch),
            ("GET", "list/{name}", self._list),
            ("GET", "download/{kind}", self._download),
            ("POST", "do/{name}", self._command),
            ("POST", "remote/{name}", self._tap),
            ("POST", "upload", self._upload),
        ]
        return [web.route(verb, f"/organiser/{path}", self._lock(to)) for verb, path, to in routes]

    def _lock(self, handler: Handler) -> Handler:
        async def locked(request: web.Request) -> web.StreamResponse:
            self._sign_in.require(request)
            return await handler(request)

        return locked

    async def _watch(self, request: web.Request) -> web.StreamResponse:
        parts = REMOTE_PARTS if "remote" in request.query else ORGANISER_PARTS
        return await self._hub.serve(request, parts, partial(self._sign_in.admits, request))

    async def _list(self, request: web.Request) -> web.Response:
        take, form = _named(request, lists.LISTS), Form(request.query)
        view = await self._read(lambda desk: take(desk, form, self._stopping))
        return web.json_response(await asyncio.wrap_future(self._readers.submit(view)))

    async def _download(self, request: web.Request) -> web.StreamResponse:
        kind, form = request.match_info["kind"], Form(request.query)
        name, write = await self._read(
            lambda desk: lists.download(desk, kind, form, self._stopping)
        )
        body = await asyncio.wrap_future(self._exporters.submit(write))
        response = web.Response(
            body=body,
            content_type="text/csv" if name.endswith(".csv") else "text/plain",
            charset="utf-8",
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )
        # Sent from here, so that a slow phone's connection does not count as idle.
        async with asyncio.timeout(_DOWNLOAD_SECONDS):
            await response.prepare(request)
            await response.write_eof()
        return response

    async def _command(self, request: web.Request) -> web.Response:
        """One that is sent again under the same `id` gets its first answer, and is not redone."""
        command, form = _named(request, COMMANDS), await _form(request)
        key, stamp = form.exact("id"), form.exact("stamp")

        def work(console: Console) -> str:
            self._sign_in.require(request)
            self._stamps.check(stamp, COMMAND_SECONDS)
            return command(console.desk, form)

        if key not in self._done or self._done[key].cancelled():
            self._done[key] = self._errands.send(work, changes=True)
        if len(self._done) > _COMMANDS_REMEMBERED:
            del self._done[next(iter(self._done))]
        return web.json_response({"message": await _answer(self._done[key])})

    async def _tap(self, request: web.Request) -> web.Response:
        act, form = _named(request, self._remote.acts), await _form(request)

        def work(console: Console) -> None:
            self._sign_in.require(request)
            self._stamps.check(form.exact("stamp"), TAP_SECONDS)
            self._remote.claim(console.desk, form.exact("moment"))
            act(console, form)

        await _answer(self._errands.send(work, changes=True))
        return web.json_response({})

    async def _upload(self, request: web.Request) -> web.Response:
        """It needs no stamp or id, since importing a file again changes nothing."""
        name = Form(request.query).text("name", "") or "The file"
        too_large = f"{name} is larger than the limit of {LIMIT_MB} MB."
        data = await read_body(request, LIMIT_MB * 10**6, too_large)
        file = await asyncio.wrap_future(self._readers.submit(read_roster, data, name))

        def work(console: Console) -> str:
            self._sign_in.require(request)
            return f"{console.desk.library.evening.roster.merge(file.players, file.columns)}."

        merged = await _answer(self._errands.send(work, changes=True))
        return web.json_response({"message": merged, "notes": file.notes})

    async def _read(self, take: Callable[[Desk], T]) -> T:
        return await _answer(self._errands.send(lambda console: take(console.desk), changes=False))


def _named(request: web.Request, choices: dict[str, T]) -> T:
    name = request.match_info["name"]
    if name not in choices:
        raise Refusal(404, f"{quoted(name)} is not one of {', '.join(choices)}.")
    return choices[name]


async def _form(request: web.Request) -> Form:
    too_large = f"The request is larger than the limit of {LIMIT_KB} kB."
    return Form.read(await read_body(request, LIMIT_KB * 1000, too_large))


async def _answer(errand: Future[T]) -> T:
    """If the station's loop is stuck the errand is called off, so that it cannot happen later."""
    answer = asyncio.wrap_future(errand)
    await asyncio.wait([answer], timeout=_ANSWER_SECONDS)
    if errand.cancel():
        raise Refusal(503, "The station is not answering, so nothing was done.")
    return await answer
