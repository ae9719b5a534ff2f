"""What all the organiser's routes share: the PIN, and handing work to the main thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from duelstation.errors import StorageError
from duelstation.evening.changes import Change, Receipt
from duelstation.pages.form import Form
from duelstation.pages.guard import read_body
from duelstation.pages.main_thread import MainThreadQueue, answer_of
from duelstation.pages.sign_in import SignIn
from duelstation.pages.stamps import Stamps
from duelstation.session import Session

LIMIT_KB = 128  # room for a full showdown of the longest names
TAP_SECONDS = 3  # how old a stamp may be
COMMAND_SECONDS = 15
_SAVE_SECONDS = 3
T = TypeVar("T")


@dataclass
class Desk:
    """Handlers leave the session to the main thread, and slow work to the `readers`."""

    session: Session
    queue: MainThreadQueue
    stamps: Stamps
    sign_in: SignIn
    readers: Executor

    def route(self, method: str, path: str, handler: Handler) -> web.RouteDef:
        async def locked(request: web.Request) -> web.StreamResponse:
            self.sign_in.require(request)
            return await handler(request)

        return web.route(method, f"/organiser/{path}", locked)

    async def look(self, work: Callable[[], T]) -> T:
        """Has the main thread do something that leaves the lane as it is."""
        return await answer_of(self.queue.submit(work, changes=False))

    async def read(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self.readers.submit(work))

    async def import_file(self, request: web.Request, change: Change, confirmed: bool) -> str:
        """It needs no stamp or id, since doing so again changes nothing. Says what was done."""

        def work() -> Receipt:
            self.sign_in.require(request)
            return self.session.organiser.do(change, confirmed=confirmed)

        return await self.message_once_saved(await answer_of(self.queue.submit(work, changes=True)))

    async def message_once_saved(self, receipt: Receipt) -> str:
        """Waits for the disk, so that no phone is told "done" of what a power cut would lose."""
        try:
            await asyncio.to_thread(self.session.organiser.wait_until_saved, receipt, _SAVE_SECONDS)
        except StorageError as error:
            return f"{receipt} {error}"
        return str(receipt)


async def read_form(request: web.Request) -> Form:
    too_large = f"The request is larger than the limit of {LIMIT_KB} kB."
    return Form.read(await read_body(request, LIMIT_KB * 1000, too_large))
