"""Trades the PIN for a cookie that scripts cannot read and other sites cannot send."""

import math
import re
from collections.abc import Callable

from aiohttp import web

from duelstation.pages.form import Form
from duelstation.pages.guard import read_body
from duelstation.pages.refusal import Refusal
from duelstation.pages.throttle import Throttle
from duelstation.system.keys import Keys

_COOKIE = "duelstation"
_PATH = "/organiser"
_COOKIE_SECONDS = 30 * 24 * 3600
_LIMIT_BYTES = 200
_OUR_COOKIE = re.compile(rf"(?:^|;)\s*{_COOKIE}=([\w-]+)", re.ASCII)


def _tokens(request: web.Request) -> list[str]:
    """The value of each cookie that has our name.

    A browser also sends whatever other programs on this address have set, on any port, and
    aiohttp's own parser gives up on the whole header at one that is malformed.
    """
    return _OUR_COOKIE.findall(";".join(request.headers.getall("Cookie", ())))


class SignIn:
    """The routes that sign a phone in and out, and the check that the others make."""

    def __init__(self, keys: Keys, clock: Callable[[], float]) -> None:
        self._keys = keys
        self._throttle = Throttle(clock)
        self._guessed_at = keys.pin  # a new PIN lifts the limit on guesses

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/organiser/session", self._session),
            web.post("/organiser/sign-in", self._sign_in),
            web.post("/organiser/sign-out", self._sign_out),
        ]

    def admits(self, request: web.Request) -> bool:
        return any(map(self._keys.admits, _tokens(request)))

    def require(self, request: web.Request) -> None:
        if not self.admits(request):
            raise Refusal(401, "Give the PIN that the station shows under Phone pages.")

    async def _session(self, request: web.Request) -> web.Response:
        return web.json_response({"signed_in": self.admits(request)})

    async def _sign_in(self, request: web.Request) -> web.Response:
        pin = Form.read(await read_body(request, _LIMIT_BYTES, "That is not a PIN.")).text("pin")
        # Nothing is awaited from here on, so guesses sent all at once are still counted in turn.
        if self._guessed_at != self._keys.pin:
            self._guessed_at = self._keys.pin
            self._throttle.forgive()
        address = request.remote or ""
        if seconds := math.ceil(self._throttle.wait(address)):
            raise Refusal(429, f"There have been too many wrong PINs; try again in {seconds} s.")
        token = self._keys.sign_in("".join(pin.split()))
        if token is None:
            self._throttle.count(address)
            raise Refusal(401, "That is not the PIN.")
        response = web.json_response({})
        response.set_cookie(
            _COOKIE, token, max_age=_COOKIE_SECONDS, path=_PATH, httponly=True, samesite="Strict"
        )
        return response

    async def _sign_out(self, request: web.Request) -> web.Response:
        self.require(request)
        for token in _tokens(request):
            self._keys.sign_out(token)
        response = web.json_response({})
        response.del_cookie(_COOKIE, path=_PATH)
        return response
