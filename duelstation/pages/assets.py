"""The pages' files, held in memory so that no request waits for the SD card."""

import hashlib
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from duelstation.evening import Evening
from duelstation.look import css, foes, theme
from duelstation.look.looks import LOOKS

_STATIC = Path(__file__).with_name("static")
_PAGES = {
    "audience.html": ("/",),
    "player.html": ("/player", "/player/", "/players"),
    "organiser.html": ("/organiser", "/organiser/", "/organizer"),
}
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff": "font/woff",
    ".otf": "font/otf",
}


def routes() -> list[web.RouteDef]:
    files = [*_STATIC.iterdir(), *theme.FONT_FOLDER.iterdir()]
    bodies = {file.name: file.read_bytes() for file in files if file.suffix in _TYPES}
    bodies |= {f"foe-{number}.svg": foes.svg(number).encode() for number in range(foes.FIGURES)}
    return [
        web.get(path, _sender(body, _TYPES[Path(name).suffix]))
        for name, body in (bodies | {"colours.css": _colours()}).items()
        for path in _PAGES.get(name, [f"/static/{name}"])
    ]


async def send_face(evening: Evening, request: web.Request) -> web.Response:
    """A taught card's or a foe's picture, by an id that tells nothing of whose it is."""
    jpeg = evening.pictures.jpeg(request.match_info["id"])
    if jpeg is None:
        raise web.HTTPNotFound
    headers = {"Cache-Control": "max-age=86400, immutable"}
    return web.Response(body=jpeg, content_type="image/jpeg", headers=headers)


def _colours() -> bytes:
    looks = (css.look_rules(name, look.face) for name, look in LOOKS.items())
    return "".join([css.theme_rule(), *looks]).encode()


def _sender(body: bytes, kind: str) -> Handler:
    headers = {"ETag": f'"{hashlib.sha256(body).hexdigest()[:16]}"', "Cache-Control": "no-cache"}

    async def send(request: web.Request) -> web.Response:
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return web.Response(status=304, headers=headers)
        return web.Response(body=body, headers=headers | {"Content-Type": kind})

    return send
