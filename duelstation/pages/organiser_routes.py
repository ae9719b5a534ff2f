"""The routes behind the PIN for the evening: its lists, its changes, the roster and the remote."""

import asyncio
from collections.abc import Mapping
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from aiohttp import web

from duelstation.errors import quoted
from duelstation.evening.changes import Proposal, Receipt
from duelstation.evening.sign_up import LayoutError
from duelstation.pages.commands import COMMANDS
from duelstation.pages.desk import COMMAND_SECONDS, TAP_SECONDS, Desk, read_form
from duelstation.pages.form import Form
from duelstation.pages.hub import Hub
from duelstation.pages.lists import Lists
from duelstation.pages.main_thread import answer_of
from duelstation.pages.publisher import AWAY_PARTS, ORGANISER_PARTS, REMOTE_PARTS
from duelstation.pages.refusal import Refusal
from duelstation.pages.remote import TAPS
from duelstation.pages.upload import layout_json, preview_json, read_upload
from duelstation.session import Remote, Unconfirmed

_DOWNLOAD_SECONDS = 300
_DOWNLOAD_TYPES = {
    "csv": "text/csv",
    "txt": "text/plain",
    "html": "text/html",
    "toml": "text/plain",
}
_COMMANDS_REMEMBERED = 500
T = TypeVar("T")


@dataclass
class OrganiserRoutes:
    desk: Desk
    remote: Remote
    lists: Lists
    hub: Hub
    exporters: Executor
    _done: dict[str, Future[Receipt]] = field(default_factory=dict)

    def routes(self) -> list[web.RouteDef]:
        return [
            self.desk.route("GET", "live", self._watch),
            self.desk.route("GET", "list/{name}", self._list),
            self.desk.route("GET", "download/{kind}", self._download),
            self.desk.route("POST", "do/{name}", self._command),
            self.desk.route("POST", "remote/{name}", self._tap),
            self.desk.route("POST", "decline", self._decline),
            self.desk.route("POST", "say", self._say),
            self.desk.route("POST", "upload", self._upload),
            self.desk.route("POST", "preview", self._preview),
        ]

    async def _watch(self, request: web.Request) -> web.StreamResponse:
        parts = REMOTE_PARTS if "remote" in request.query else ORGANISER_PARTS
        if "away" in request.query:
            parts = AWAY_PARTS
        return await self.hub.serve(request, parts, partial(self.desk.sign_in.admits, request))

    async def _list(self, request: web.Request) -> web.Response:
        look_up = _named(request, self.lists.by_name)
        finish = await self.desk.look(partial(look_up, Form(request.query)))
        return web.json_response(await self.desk.read(finish))

    async def _download(self, request: web.Request) -> web.StreamResponse:
        prepare = partial(self.lists.download, request.match_info["kind"], Form(request.query))
        name, write = await self.desk.look(prepare)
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
        form = await read_form(request)
        key = form.exact("id")
        stamp = form.exact("stamp")
        change = await self.desk.read(partial(read_change, form))  # it may hold a picture
        seen = form.exact_texts("seen") if form.has("seen") else None

        def work() -> Receipt:
            self.desk.sign_in.require(request)
            self.desk.stamps.check(stamp, COMMAND_SECONDS)
            return self.desk.session.organiser.do(
                change, confirmed=form.switch("confirm"), seen=seen
            )

        if form.switch("preview"):
            effects = await self.desk.look(
                lambda: self.desk.session.organiser.propose(change).effects
            )
            return web.json_response({"effects": effects})
        if key not in self._done or _came_to_nothing(self._done[key]):
            self._done[key] = self.desk.queue.submit(work, changes=True)
        if len(self._done) > _COMMANDS_REMEMBERED:
            del self._done[next(iter(self._done))]
        receipt = await answer_of(self._done[key])
        message = await self.desk.message_once_saved(receipt)
        return web.json_response({"message": message, "effects": receipt.effects})

    async def _tap(self, request: web.Request) -> web.Response:
        act = _named(request, TAPS)
        form = await read_form(request)

        def work() -> None:
            self.desk.sign_in.require(request)
            self.desk.stamps.check(form.exact("stamp"), TAP_SECONDS)
            if not self.remote.claim(form.exact("moment")):
                raise Refusal(409, "The station had moved on, so nothing was done. Look again.")
            act(self.remote, form)

        await answer_of(self.desk.queue.submit(work, changes=True))
        return web.json_response({})

    async def _decline(self, request: web.Request) -> web.Response:
        name = (await read_form(request)).exact("name")
        await self.desk.look(partial(self.desk.session.requests.decline, name))
        return web.json_response({})

    async def _say(self, request: web.Request) -> web.Response:
        name = (await read_form(request)).exact("name")
        await self.desk.look(partial(self.desk.session.say_name, name))
        return web.json_response({})

    async def _upload(self, request: web.Request) -> web.Response:
        file, change = await read_upload(request, self.desk.readers)
        message = await self.desk.import_file(request, change, confirmed=True)
        return web.json_response({"message": message, "notes": file.notes})

    async def _preview(self, request: web.Request) -> web.Response:
        """Says what an upload would import, and from which columns. It stores nothing."""
        try:
            file, change = await read_upload(request, self.desk.readers)
        except LayoutError as error:
            refusal = {"error": str(error), "layout": layout_json(error.layout)}
            return web.json_response(refusal, status=400)
        evening = await self.desk.look(self.desk.session.evening.copy)
        trial = self.desk.readers.submit(Proposal, change, evening)
        return web.json_response(preview_json(file, await asyncio.wrap_future(trial)))


def _named(request: web.Request, choices: Mapping[str, T]) -> T:
    name = request.match_info["name"]
    if name not in choices:
        raise Refusal(404, f"{quoted(name)} is not one of {', '.join(choices)}.")
    return choices[name]


def _came_to_nothing(job: Future[Receipt]) -> bool:
    return job.cancelled() or (job.done() and isinstance(job.exception(), Unconfirmed))
