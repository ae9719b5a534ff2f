"""How soon 60 viewers on loopback see a press, and what they cost the station's own screen.

Times here are wall-clock ones, since waiting is what is measured. The viewers run in another
process, which shares this machine's monotonic clock.
"""

import asyncio
import json
import multiprocessing
import random
import socket
import statistics
import tempfile
import threading
import time
from pathlib import Path

import aiohttp

from tests.bench.timing import verdict

VIEWERS = 60
ROUNDS = 5
PRESSES = 20
_PAUSE = 0.2  # past a button's flash, so that each press finds the station at rest
_HANDSHAKE = (
    b"GET /live HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def _audience(orders):
    while order := orders.recv():
        asyncio.run(_watch(orders, *order))


async def _watch(orders, port, pin):
    """Until told to leave; then reports when each viewer heard of each change to the game."""

    async def listen(viewer, times):
        async for message in viewer:
            if '"game":' in message.data:
                times.append(time.monotonic())
                json.loads(message.data)

    url = f"http://127.0.0.1:{port}"
    jar = aiohttp.CookieJar(unsafe=True)
    heard = [[] for _ in range(VIEWERS)]
    connector = aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(connector=connector, cookie_jar=jar) as session:
        viewers = [await session.ws_connect(f"{url}/live") for _ in heard]
        if pin:
            await session.post(
                f"{url}/organiser/sign-in", json={"pin": pin}, headers={"Origin": url}
            )
            viewers.append(await session.ws_connect(f"{url}/organiser/live?remote"))
        tasks = [*map(asyncio.create_task, map(listen, viewers, [*heard, []]))]
        with socket.create_connection(("127.0.0.1", port)) as stalled:
            stalled.sendall(_HANDSHAKE)
            await asyncio.sleep(0.5)
            for times in heard:
                times.clear()
            orders.send("seated")
            await asyncio.to_thread(orders.recv)
        orders.send(heard)
        for task in tasks:
            task.cancel()


class _Bench:
    """Presses the buttons from another thread, as GPIO does, while the real loop runs."""

    def __init__(self, station, port, orders):
        from duelstation.record import Action

        self._station = station
        self._port = port
        self._orders = orders
        self._session = station.session
        games = self._session.games
        names = [f"Gunslinger {number}" for number in range(40)]
        games.evening.queue.draw_showdown(names)
        for _ in range(100):
            left, right = random.sample(names, 2)
            lines = ("fighter", left, 52), ("fighter", right, 52), ("yield", right)
            games.close(games.begin("huckster", [Action.of(*line) for line in lines]))
        lines = ("fighter", "A", 52), ("fighter", "B", 52), ("first", "A"), ("hand", "pair")
        self._match = games.begin("huckster", [Action.of(*line) for line in lines])
        self._session.play(self._match)
        self._drawn_at = {}
        self._is_on = False
        self.on_screen = {"off": [], "viewers": [], "remote": []}
        self.on_pages = []

    def run(self):
        refresh = self._station.display.refresh

        def refresh_and_note(change):
            refresh(change)
            self._drawn_at.setdefault(self._match.shown.position, time.monotonic())
            if self._session.settings["web.enabled"] != self._is_on:
                self._session.settings["web.enabled"] = self._is_on

        self._station.display.refresh = refresh_and_note
        threading.Thread(target=self._take_turns, daemon=True).start()
        self._station.run()

    def _take_turns(self):
        try:
            for kind in [*self.on_screen] * ROUNDS:
                self._is_on = kind != "off"
                time.sleep(0.5)
                if self._is_on:
                    self._press_before_viewers(kind)
                else:
                    self._press(kind)
        finally:
            self._station.stop()

    def _press_before_viewers(self, kind):
        while not self._station.pages.is_serving:
            time.sleep(0.05)
        self._orders.send((self._port, kind == "remote" and self._station.pages.keys.pin))
        self._orders.recv()
        pressed = self._press(kind)
        self._orders.send("leave")
        for heard in self._orders.recv():
            self.on_pages += [then - when for when, then in zip(pressed, heard, strict=True)]

    def _press(self, kind):
        from duelstation.devices.buttons import Button

        pressed = []
        for button in (Button.PLUS, Button.MINUS) * (PRESSES // 2):
            position = self._match.latest.position + 1
            pressed.append(time.monotonic())
            self._station.devices.box.edge(button, True)
            while position not in self._drawn_at:
                time.sleep(_PAUSE)
            self.on_screen[kind].append(self._drawn_at[position] - pressed[-1])
            time.sleep(random.uniform(0, _PAUSE / 4))
        return pressed


def run():
    from duelstation.station import Station
    from tests.pages.phone import free_port, web_settings

    processes = multiprocessing.get_context("spawn")
    port = free_port()
    orders, far_end = processes.Pipe()
    processes.Process(target=_audience, args=(far_end,), daemon=True).start()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "settings.toml").write_text(web_settings(port, enabled=False))
        with Station(Path(folder), cameras=["none"], size=(1920, 1080)) as station:
            bench = _Bench(station, port, orders)
            bench.run()
    orders.send(None)

    assert len(bench.on_pages) == 2 * ROUNDS * PRESSES * VIEWERS, "a viewer missed an update"
    off, viewers, remote = (1000 * statistics.median(one) for one in bench.on_screen.values())
    print(
        f"       press to screen: {off:.1f} ms with the pages off, {viewers:.1f} with {VIEWERS} "
        f"viewers, {remote:.1f} with a remote too; press to viewer: "
        f"{1000 * statistics.median(bench.on_pages):.1f} ms (medians)"
    )
    slowest = ", ".join(f"{1000 * max(one):.0f}" for one in bench.on_screen.values())
    print(f"       the slowest of those presses to the screen: {slowest} ms")
    yield verdict("the slowest press to viewer in ms", 1000 * max(bench.on_pages), at_most=250)
    yield verdict(f"press to screen with {VIEWERS} viewers, over none", viewers / off, at_most=1.1)
    yield verdict("the same with a remote open too", remote / off, at_most=1.1)
