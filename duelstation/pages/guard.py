"""What every request must pass, and what every answer carries, to keep other sites out."""

import asyncio
import ipaddress
import logging
import re
import socket

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from duelstation.errors import DuelstationError
from duelstation.pages.connections import ConnectionLimiter
from duelstation.pages.refusal import Refusal
from duelstation.session import MovedOn, Unconfirmed

_HOST = re.compile(r"(?:\[(?P<bracketed>[0-9a-f:.]+)\]|(?P<bare>[a-z0-9_.-]+))(?::[0-9]{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "connect-src 'self'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Server": "Duelstation",
}
_BODY_SECONDS = 60
_log = logging.getLogger(__name__)


def is_own_host(host: str) -> bool:
    """Whether it is an address or this machine's name. Any other could be another site's."""
    parts = _HOST.fullmatch(host.lower())
    if not parts:
        return False
    name = (parts["bracketed"] or parts["bare"]).removesuffix(".")
    own = socket.gethostname().lower()
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name in ("localhost", own, f"{own.split('.')[0]}.local")
    return True


def guard(limiter: ConnectionLimiter) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            with limiter.busy(request.transport):
                _check_sender(request)
                return await handler(request)
        except Unconfirmed as error:
            return web.json_response({"error": str(error), "effects": error.effects}, status=409)
        except MovedOn as error:
            return _failure(409, str(error))
        except DuelstationError as error:
            return _failure(error.status if isinstance(error, Refusal) else 400, str(error))
        except web.HTTPException as error:
            return _failure(error.status, f"{error.reason}.")
        except (ConnectionError, TimeoutError, web.RequestPayloadError):
            return _failure(408, "The request did not arrive whole, so nothing was done.")
        except Exception:
            _log.exception("%s failed", request.path)
            return _failure(500, "The station met a fault, which is in its log.")

    return check


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    host = request.headers.get("Host", "")
    # Older Safari does not count a page's own WebSocket as 'self'.
    own_socket = f" ws://{host}" if is_own_host(host) and "[" not in host else ""
    response.headers.update(_HEADERS | {"Content-Security-Policy": _POLICY + own_socket})
    response.headers.setdefault("Cache-Control", "no-store")


async def read_body(request: web.Request, limit: int, too_large: str) -> bytes:
    body = bytearray()
    if (request.content_length or 0) > limit:
        raise Refusal(413, too_large)
    async with asyncio.timeout(_BODY_SECONDS):
        async for chunk in request.content.iter_any():
            body += chunk
            if len(body) > limit:
                raise Refusal(413, too_large)
    return bytes(body)


def _check_sender(request: web.Request) -> None:
    """Refuses other sites. A browser names the page's origin in every post and WebSocket."""
    host = request.headers.get("Host", "")
    origin = request.headers.get("Origin")
    if not is_own_host(host):
        raise Refusal(403, "Open the station by the address that its screen shows.")
    must_name_it = origin is not None or request.method not in ("GET", "HEAD")
    if must_name_it and (origin or "").lower() != f"http://{host.lower()}":
        raise Refusal(403, "Only the station's own pages may ask for this.")


def _failure(status: int, message: str) -> web.Response:
    return web.json_response({"error": message}, status=status)
