"""A station with its pages on, and phones that talk to it over loopback."""

import asyncio
import json
import socket
import threading
import time
import uuid
from concurrent.futures import Future
from typing import NamedTuple

import aiohttp

from duelstation.evening import Player
from duelstation.record import Action
from tests.station.driver import actions


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def web_settings(port, enabled=True):
    return f'[web]\nenabled = {str(enabled).lower()}\nlisten = "127.0.0.1"\nport = {port}\n'


class Site:
    """The station's loop turns only while the test waits, and its clock only when it is moved."""

    def __init__(self, start):
        self._start, self.port = start, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        self._phones = []
        self.restart(web_settings(self.port))

    def restart(self, settings=None):
        self.driver = self._start(settings)
        self.session, self.pages = self.driver.session, self.driver.station.pages
        self.keys = self.pages.keys
        self.until(lambda: self.pages.is_serving)

    @property
    def hub(self):
        return self.pages.thread.publisher.hub

    @property
    def evening(self):
        return self.session.evening

    @property
    def pin(self):
        return self.keys.pin

    def until(self, condition, turning=True, seconds=30):
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.002)
            if turning:
                self.driver.station.step()
        return result

    def begin(self, coroutine) -> Future:
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop)

    def finish(self, coroutine, turning=True):
        future = self.begin(coroutine)
        self.until(future.done, turning)
        return future.result()

    def phone(self, address="127.0.0.1"):
        self._phones.append(Phone(self, address))
        return self._phones[-1]

    def organiser(self):
        phone = self.phone()
        assert phone.post("sign-in", {"pin": self.pin}).status == 200
        phone.live = phone.watch("/organiser/live?remote")
        return phone

    def enrol(self, *names):
        self.evening.roster.put(map(Player, names))

    def open_game(self, game, record=""):
        return self.driver.open_game(record, game)

    def act(self, record):
        for action in actions(record):
            self.driver.screen.act(action)
        self.until(lambda: self.driver.screen.match.is_settled)

    def play(self, winner, loser):
        """A whole duel, off the screen. Returns its id."""
        lines = [("fighter", winner, 52), ("fighter", loser, 52), ("first", winner)]
        lines += [("hand", "royal_flush"), ("hit",)]
        match = self.session.games.begin("huckster", [Action.of(*line) for line in lines])
        self.session.games.close(match)
        return match.id

    def close(self):
        for phone in self._phones:
            self.begin(phone.session.close()).result()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()


class Reply(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def error(self):
        return self.json["error"]


class Watch:
    """All that a socket has been sent: `texts` as they came, and the latest of each part."""

    def __init__(self):
        self.texts, self.parts, self.is_closed = [], {}, False

    async def listen(self, socket):
        async for message in socket:
            if message.type == aiohttp.WSMsgType.TEXT:
                self.texts.append(message.data)
                self.parts = self.parts | json.loads(message.data)
        self.is_closed = True


class Phone:
    def __init__(self, site, address):
        async def session():
            connector = aiohttp.TCPConnector(local_addr=(address, 0), force_close=True, limit=0)
            return aiohttp.ClientSession(
                connector=connector, cookie_jar=aiohttp.CookieJar(unsafe=True)
            )

        self.site, self.session = site, site.begin(session()).result()
        self.live = None

    async def request(self, method, path, headers=None, **options):
        headers = {"Origin": self.site.url} if headers is None and method == "POST" else headers
        url = self.site.url + (path if path.startswith("/") else f"/organiser/{path}")
        async with self.session.request(method, url, headers=headers, **options) as response:
            return Reply(response.status, response.headers, await response.read())

    def get(self, path, headers=None, **query):
        return self.site.finish(self.request("GET", path, headers, params=query))

    def post(self, path, fields=None, headers=None, **options):
        return self.site.finish(self.request("POST", path, headers, json=fields, **options))

    def watch(self, path="/live", **options):
        async def connect():
            socket = await self.session.ws_connect(self.site.url + path, **options)
            watch.socket, watch.task = socket, asyncio.create_task(watch.listen(socket))

        watch = Watch()
        self.site.finish(connect())
        self.site.until(lambda: watch.texts)
        return watch

    def stamp(self):
        """One from now, as a page would have within a second."""
        watch = self.watch()
        self.site.finish(watch.socket.close())
        return watch.parts["stamp"]

    def command(self, name, /, **fields):
        return self.post(f"do/{name}", {"id": uuid.uuid4().hex, "stamp": self.stamp()} | fields)

    def remote(self):
        """What the remote shows, once it has caught up with the station."""

        def current():
            remote = self.live.parts.get("remote")
            moment = site.pages.thread.publisher.remote.moment()
            is_settled = not site.driver.screen.is_saving()
            return remote if remote and remote["moment"] == moment and is_settled else None

        site = self.site
        site.driver.station.step()
        return site.until(current)

    def aim(self, **fields):
        """The body of a tap on what is showing now."""
        return {"moment": self.remote()["moment"], "stamp": self.stamp()} | fields

    def tap(self, act="press", /, **fields):
        return self.post(f"remote/{act}", self.aim(**fields))

    def begin(self, what, /, **fields):
        """Begins games on this phone, and gives their ids."""
        reply = self.post(f"away/{what}", {"stamp": self.stamp()} | fields)
        assert reply.status == 200, reply.body
        return reply.json["games"]

    def away(self, game):
        """What a phone shows of that game, once it is saved."""
        session = self.site.session
        self.site.until(lambda: all(match.is_settled for match in session.games.waiting))
        self.site.driver.station.step()
        return next(view for view in session.away.views if view.id == game)

    def aim_at(self, game):
        return {"game": game, "moment": self.away(game).moment}

    def play(self, game, label, **fields):
        self.site.driver.now += 2
        place = [tap.label for tap in self.away(game).taps].index(label)
        tap = self.aim_at(game) | {"tap": place, "stamp": self.stamp()}
        return self.post("away/tap", tap | fields)
