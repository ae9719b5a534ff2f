"""The routes behind the PIN."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from duelstation.errors import StorageError, quoted
from duelstation.evening.changes import Proposal, Receipt
from duelstation.evening.sign_up import LayoutError
from duelstation.pages.commands import COMMANDS
from duelstation.pages.form import Form
from duelstation.pages.guard import read_body
from duelstation.pages.hub import Hub
from duelstation.pages.lists import Lists
from duelstation.pages.main_thread import NOT_ANSWERING, MainThreadQueue
from duelstation.pages.publisher import ORGANISER_PARTS, REMOTE_PARTS
from duelstation.pages.refusal import Refusal
from duelstation.pages.remote import TAPS
from duelstation.pages.sign_in import SignIn
from duelstation.pages.upload import layout_json, preview_json, read_upload
from duelstation.session import Remote, Session, Unconfirmed

LIMIT_KB = 128  # room for a full showdown of the longest names
TAP_SECONDS = 3  # how old a stamp may be
COMMAND_SECONDS = 15
ANSWER_SECONDS = 5  # how long the main thread is waited for
_SAVE_SECONDS = 3
_DOWNLOAD_SECONDS = 300
_DOWNLOAD_TYPES = {"csv": "text/csv", "txt": "text/plain", "html": "text/html"}
_COMMANDS_REMEMBERED = 500
T = TypeVar("T")


@dataclass
class OrganiserRoutes:
    """The handlers. They leave the session to the main thread, and slow work to the workers."""

    session: Session
    remote: Remote
    lists: Lists
    queue: MainThreadQueue
    hub: Hub
    sign_in: SignIn
    readers: Executor
    exporters: Executor
    _done: dict[str, Future[Receipt]] = field(default_factory=dict)

    def routes(self) -> list[web.RouteDef]:
        return [
            self._behind_the_pin("GET", "live", self._watch),
            self._behind_the_pin("GET", "list/{name}", self._list),
            self._behind_the_pin("GET", "download/{kind}", self._download),
            self._behind_the_pin("POST", "do/{name}", self._command),
            self._behind_the_pin("POST", "remote/{name}", self._tap),
            self._behind_the_pin("POST", "upload", self._upload),
            self._behind_the_pin("POST", "preview", self._preview),
        ]

    def _behind_the_pin(self, method: str, path: str, handler: Handler) -> web.RouteDef:
        async def locked(request: web.Request) -> web.StreamResponse:
            self.sign_in.require(request)
            return await handler(request)

        return web.route(method, f"/organiser/{path}", locked)

    async def _watch(self, request: web.Request) -> web.StreamResponse:
        parts = REMOTE_PARTS if "remote" in request.query else ORGANISER_PARTS
        return await self.hub.serve(request, parts, partial(self.sign_in.admits, request))

    async def _list(self, request: web.Request) -> web.Response:
        look_up = _named(request, self.lists.by_name)
        finish = await self._look(partial(look_up, Form(request.query)))
        return web.json_response(await asyncio.wrap_future(self.readers.submit(finish)))

    async def _download(self, request: web.Request) -> web.StreamResponse:
        prepare = partial(self.lists.download, request.match_info["kind"], Form(request.query))
        name, write = await self._look(prepare)
        body = await asyncio.wrap_future(self.exporters.submit(write))
        kind = _DOWNLOAD_TYPES[name.rpartition(".")[2]]
        response = web.Response(body=body, content_type=kind, charset="utf-8")
        response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
        # Sent from here, so that a slow phone's connection does not count as idle.
        async with asyncio.timeout(_DOWNLOAD_SECONDS):
            await response.prepare(request)
            await response.write_eof()
        return response

    async def _command(self, request: web.Request) -> web.Response:
        """Makes a change. One that is sent again with the same `id` is not made twice."""
        read_change = _named(request, COMMANDS)
        form = await _form(request)
        key = form.exact("id")
        stamp = form.exact("stamp")
        change = read_change(form)
        seen = form.exact_texts("seen") if form.has("seen") else None

        def work() -> Receipt:
            self.sign_in.require(request)
            self.hub.stamps.check(stamp, COMMAND_SECONDS)
            return self.session.organiser.do(change, confirmed=form.switch("confirm"), seen=seen)

        if form.switch("preview"):
            effects = await self._look(lambda: self.session.organiser.propose(change).effects)
            return web.json_response({"effects": effects})
        if key not in self._done or _came_to_nothing(self._done[key]):
            self._done[key] = self.queue.submit(work, changes=True)
        if len(self._done) > _COMMANDS_REMEMBERED:
            del self._done[next(iter(self._done))]
        receipt = await _answer(self._done[key])
        message = await self._message_once_saved(receipt)
        return web.json_response({"message": message, "effects": receipt.effects})

    async def _message_once_saved(self, receipt: Receipt) -> str:
        """Waits for the disk, so that no phone is told "done" of what a power cut would lose."""
        try:
            await asyncio.to_thread(self.session.organiser.wait_until_saved, receipt, _SAVE_SECONDS)
        except StorageError as error:
            return f"{receipt} {error}"
        return str(receipt)

    async def _look(self, look: Callable[[], T]) -> T:
        """Has the main thread look at the session, without changing it."""
        return await _answer(self.queue.submit(look, changes=False))

    async def _tap(self, request: web.Request) -> web.Response:
        act = _named(request, TAPS)
        form = await _form(request)

        def work() -> None:
            self.sign_in.require(request)
            self.hub.stamps.check(form.exact("stamp"), TAP_SECONDS)
            if not self.remote.claim(form.exact("moment")):
                raise Refusal(409, "The station had moved on, so nothing was done. Look again.")
            act(self.remote, form)

        await _answer(self.queue.submit(work, changes=True))
        return web.json_response({})

    async def _upload(self, request: web.Request) -> web.Response:
        """Imports a roster. It needs no stamp or id, since doing so again changes nothing."""
        file, change = await read_upload(request, self.readers)

        def work() -> Receipt:
            self.sign_in.require(request)
            return self.session.organiser.do(change)

        receipt = await _answer(self.queue.submit(work, changes=True))
        message = await self._message_once_saved(receipt)
        return web.json_response({"message": message, "notes": file.notes})

    async def _preview(self, request: web.Request) -> web.Response:
        """Says what an upload would import, and from which columns. It stores nothing."""
        try:
            file, change = await read_upload(request, self.readers)
        except LayoutError as error:
            refusal = {"error": str(error), "layout": layout_json(error.layout)}
            return web.json_response(refusal, status=400)
        evening = await self._look(self.session.evening.copy)
        trial = self.readers.submit(Proposal, change, evening)
        return web.json_response(preview_json(file, await asyncio.wrap_future(trial)))


def _named(request: web.Request, choices: Mapping[str, T]) -> T:
    name = request.match_info["name"]
    if name not in choices:
        raise Refusal(404, f"{quoted(name)} is not one of {', '.join(choices)}.")
    return choices[name]


def _came_to_nothing(job: Future[Receipt]) -> bool:
    return job.cancelled() or (job.done() and isinstance(job.exception(), Unconfirmed))


async def _form(request: web.Request) -> Form:
    too_large = f"The request is larger than the limit of {LIMIT_KB} kB."
    return Form.read(await read_body(request, LIMIT_KB * 1000, too_large))


async def _answer(job: Future[T]) -> T:
    """Waits for a job. If the main thread is stuck it is called off, and cannot happen later."""
    answer = asyncio.wrap_future(job)
    await asyncio.wait([answer], timeout=ANSWER_SECONDS)
    if job.cancel():
        raise Refusal(503, NOT_ANSWERING)
    return await answer
