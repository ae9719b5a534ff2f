"""A press at the lane while four phones play, over its time with none.

Three of them tap their duels twice a second, and the fourth photographs a check every five. They
run in another process, which this file also is. Runs with and without them take turns.
"""

import asyncio
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial

import aiohttp
import cv2
import numpy as np

from tests.bench.frames import HANDS, Restless, camera_frame
from tests.bench.presses import delays
from tests.bench.timing import verdict
from tests.pages.phone import free_port

_ROUNDS = 3
_PRESSES = 120


class _Phone:
    def __init__(self, http, socket):
        self._http, self._socket, self._parts = http, socket, {}

    async def listen(self):
        async for message in self._socket:
            self._parts |= message.json()

    async def post(self, path, **options):
        if "json" in options:
            options["json"]["stamp"] = self._parts["stamp"]
        async with self._http.post(f"/organiser/away/{path}", **options) as reply:
            assert reply.status == 200, await reply.text()
            print(path, flush=True)
            return await reply.json()

    async def look(self, game, seconds):
        await asyncio.sleep(seconds)
        return next(one for one in self._parts["away"]["games"] if one["id"] == game)

    async def tap(self, game, *labels):
        """The first of these that is on offer."""
        shown = await self.look(game, 0.5)
        offered = [tap["label"] for tap in shown["taps"]]
        label = next(label for label in labels if label in offered)
        aimed = {"game": game, "moment": shown["moment"], "tap": offered.index(label)}
        await self.post("tap", json=aimed)
        return label

    async def duel(self, name):
        (game,) = (await self.post("fight", json={"names": [name, f"{name}2"]}))["games"]
        await self.tap(game, f"{name} throws first")
        while await self.tap(game, "Finish", "Pair", "High Card") != "Finish":
            await self.tap(game, "Hit")

    async def check(self, photograph):
        terms = {"difficulty": "pair", "players": [{}]}
        (game,) = (await self.post("check", json=terms))["games"]
        aimed = {"game": game, "moment": (await self.look(game, 3))["moment"]}
        await self.post("photograph", params=aimed, data=photograph)
        await self.tap(game, "Finish")


async def _play(url, pin, game):
    jar = aiohttp.CookieJar(unsafe=True)
    async with aiohttp.ClientSession(url, cookie_jar=jar, headers={"Origin": url}) as http:
        await http.post("/organiser/sign-in", json={"pin": pin})
        phone = _Phone(http, await http.ws_connect("/organiser/live?away"))
        listening = asyncio.create_task(phone.listen())
        await asyncio.sleep(0.5)
        while not listening.done():
            await game(phone)


async def _four_phones(url, pin):
    photograph = cv2.imencode(".jpg", camera_frame(HANDS[0], 0))[1].tobytes()
    games = [partial(_Phone.duel, name=name) for name in "XYZ"]
    games.append(partial(_Phone.check, photograph=photograph))
    await asyncio.gather(*(_play(url, pin, game) for game in games))


@contextmanager
def _serving(done, station):
    """With the phones playing, if there is a list for what they have `done`."""
    port = free_port()
    for key, value in ("listen", "127.0.0.1"), ("port", port), ("enabled", True):
        station.session.settings[f"web.{key}"] = value
    while not station.pages.is_serving:
        time.sleep(0.05)
    if done is None:
        yield
        return
    command = sys.executable, "-m", __name__, f"http://127.0.0.1:{port}", station.pages.keys.pin
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as phones:
        try:
            phones.stdout.readline()
            yield
            assert phones.poll() is None, "a phone was refused"
        finally:
            phones.kill()
        done += phones.stdout.read().split()


def run():
    done = []
    measure = partial(delays, size=(1920, 1080), presses=_PRESSES)
    runs = [
        [measure([Restless()], meanwhile=partial(_serving, phones)) for phones in (None, done)]
        for _ in range(_ROUNDS)
    ]
    (quiet, quiet_reads), (busy, busy_reads) = (
        map(np.concatenate, zip(*kind, strict=True)) for kind in zip(*runs, strict=True)
    )
    print(
        f"       {done.count('tap')} taps and {done.count('photograph')} photographs; the lane's "
        f"camera read {busy_reads.sum() / quiet_reads.sum():.2f} times as many frames"
    )
    for name, share in ("median", 50), ("95th percentile", 95):
        before, after = np.percentile(quiet, share), np.percentile(busy, share)
        what = f"a press with four phones playing ({after:.1f} ms) over with none, {name}"
        yield verdict(what, after / before, at_most=1.2)


if __name__ == "__main__":
    asyncio.run(_four_phones(*sys.argv[1:]))
