"""Takes a station through an evening as a phone would, and notes all that the phone is sent.

To pin a release, run this file and keep what it prints. The presses follow today's menus and are
not compared: what is pinned is the games that they play, and every other answer.
"""

import asyncio
import json
import os
import random
import socket
import tempfile
import time
import uuid
from itertools import count, takewhile
from pathlib import Path
from unittest.mock import patch

import aiohttp

from duelstation.station import Station

SHEET = {"name": "Zoë", "pf": 14, "pp": "8", "agi": 8, "powers": []}
POWER = {"name": "Flight", "is_major": True, "cost": 20, "side_effect": "gets dizzy"}
PARTS = ("game", "queue", "showdown", "standings", "station", "remote")
REWORDED = {
    "Y is no longer on the roster.": "Nobody on the roster is called 'Y'.",
    "credit, new-evening.": "credit, new-evening, merge-players, both-absent, bring-back, "
    "count-as-bout, reopen-showdown, undo, redo.",
    "games, game, standings.": "games, game, standings, showdowns, removal, changes.",
    "throws, standings, records.": "throws, standings, records, showdowns, chronicle.",
    # An odd deck no longer refuses a file, so the refused upload is one with a nameless row.
    "row 2: A deck holds 1 to 416 whole cards, not '0'.": "row 3: The name is missing.",
}
NEW_FIELDS = "effects", "bout", "is_walkover", "could_be_bout"
A_MOVE = ["some presses"]
FILES = "/ /organiser /organiser/ /organizer /static/base.css /static/Rye.woff /static/none"


def steady(name, part):
    """A live part, without what differs from run to run, the buttons' labels, or the show."""
    if part and name == "remote":
        asks = part["asks"] and part["asks"] | {"key": ""}
        buttons = [button | {"label": "", "held": ""} for button in part["buttons"]]
        return part | {"moment": "", "picture": "", "asks": asks, "buttons": buttons}
    if part and name == "station":
        return part | {"changes": 0}
    if part and name == "game":
        return {field: value for field, value in part.items() if field != "show"}
    return part


def released_part(answer):
    """An answer without the fields that are new since, or the words in which a change is told."""
    if isinstance(answer, list):
        return [*map(released_part, answer)]
    if not isinstance(answer, dict):
        return answer
    kept = {key: released_part(value) for key, value in answer.items() if key not in NEW_FIELDS}
    return kept | {"message": ""} if "message" in kept else kept


def as_worded_now(note):
    """A release's note, with the messages that have been corrected or have more to list."""
    text = json.dumps(note, ensure_ascii=False)
    for released, now in REWORDED.items():
        text = text.replace(released, now)
    return released_part(json.loads(text))


def comparable(pinned):
    """A release's notes, as this file would make them."""
    notes, latest = [], {}
    for note in map(as_worded_now, pinned):
        name = note[0]
        if name in PARTS:
            part = steady(*note)
            if part != latest.get(name):
                notes.append([name, part])
            latest[name] = part
        elif not (name.startswith("POST remote/press") and "held" in name):
            notes.append(note)
        elif notes[-1] != A_MOVE:
            notes.append(A_MOVE)
    return notes


class Phone:
    """With `pinned` notes it waits for what they say is next; without, for the station to rest."""

    def __init__(self, station, clock, client, pinned):
        self._station, self._clock, self._client, self._pinned = station, clock, client, pinned
        self._parts, self._noted, self._ids = {}, dict.fromkeys(PARTS), count()
        self.notes = []

    async def _until(self, condition, seconds=30):
        deadline = time.monotonic() + seconds
        while not condition() and time.monotonic() < deadline:
            self._station.step()
            await asyncio.sleep(0.002)

    async def _finish(self, coroutine):
        task = asyncio.ensure_future(coroutine)
        await self._until(task.done)
        return task.result()

    async def _ask(self, method, path, **options):
        async with self._client.request(method, path, **options) as reply:
            body = await reply.read()
        if reply.content_type == "application/json":
            return reply.status, json.loads(body)
        if name := reply.headers.get("Content-Disposition"):
            return reply.status, reply.content_type, name, body.decode()
        return reply.status, reply.content_type

    async def send(self, method, path, label=None, **options):
        answer = await self._finish(self._ask(method, path, **options))
        self._note([f"{method} {label or path}", *answer])
        return answer[1]

    def _note(self, note):
        note = released_part(note)
        if self._pinned:
            pinned = self._pinned[len(self.notes)]
            assert note == pinned, f"The release gave\n{pinned}\nand this gives\n{note}"
        self.notes.append(note)

    async def watch(self, path):
        async def listen(socket):
            async for message in socket:
                self._parts |= json.loads(message.data)

        self._parts.pop("stamp", None)
        asyncio.ensure_future(listen(await self._finish(self._client.ws_connect(path))))
        await self._until(lambda: "stamp" in self._parts)

    def _steady_parts(self):
        return {name: steady(name, self._parts.get(name)) for name in PARTS}

    async def look(self):
        """Notes each live part that has changed."""
        if self._pinned:
            changes = takewhile(lambda note: note[0] in PARTS, self._pinned[len(self.notes) :])
            expected = self._noted | dict(changes)
            await self._until(lambda: self._steady_parts() == expected)
        else:
            await self._until(lambda: False, seconds=0.4)
        for name, part in self._steady_parts().items():
            if part != self._noted[name]:
                self._note([name, part])
                self._noted[name] = part

    async def do(self, name, /, **fields):
        body = {"id": str(next(self._ids)), "stamp": self._parts["stamp"]} | fields
        await self.send("POST", f"/organiser/do/{name}", f"do/{name} {fields}", json=body)

    async def tap(self, act, /, **fields):
        await self.look()
        self._note([f"POST remote/{act} {fields}", *await self._tap(act, **fields)])

    async def _tap(self, act, /, **fields):
        """A tap that the station has overtaken is made again, as a person would."""
        for _ in range(1000):
            aim = {"moment": self._parts["remote"]["moment"], "stamp": self._parts["stamp"]}
            request = self._ask("POST", f"/organiser/remote/{act}", json=aim | fields)
            status, answer = await self._finish(request)
            if status != 409 or "moment" in fields:
                break
        return status, answer

    async def press(self, moves):
        """Commas part the moves, each of which changes the game with its last press.

        A button in lower case is held, and a dot waits out the lock-out after a call.
        """
        for move in moves.split(","):
            await self.look()
            for name in move.split():
                if name == ".":
                    self._clock[0] += 1.1
                    await self.watch("/live")  # for a fresh stamp
                else:
                    answer = await self._tap("press", button=name.upper(), held=name.islower())
                    assert answer == (200, {}), move
            self._note(A_MOVE)

    async def begin_first_edition(self, game):
        """The menu now begins a later edition, which asks other questions."""
        await self.look()
        session = self._station.session
        session.play(session.games.begin(game, []))
        self._note(A_MOVE)

    def first(self, part):
        return self._parts[part][0]["id"]

    @property
    def showdown(self):
        return self._parts["showdown"]["id"]


async def sign_in(phone):
    for path in FILES.split():
        await phone.send("GET", path)
    await phone.send("GET", "/organiser/session")
    await phone.send("GET", "/organiser/list/roster")
    for body in ({"pin": "12"}, {"pin": 12}, [], {"pin": "123 456"}):
        await phone.send("POST", "/organiser/sign-in", f"sign-in {body}", json=body)
    await phone.send("GET", "/organiser/session")
    for path in ("/live", "/organiser/live", "/organiser/live?remote"):
        await phone.watch(path)


async def run_the_desk(phone):
    for sheet in ("Saturday\nname;skill;paid\nZoë;expert;yes\nDoc;;no\n", "name,deck\nAsh,8\n,8\n"):
        await phone.send("POST", "/organiser/upload?name=us.csv", data=sheet.encode())
    await phone.do("save-player", name="Maud", specialties="Bluff, Riding", deck="8")
    await phone.do("save-player", name="Ash")
    await phone.do("save-player", name="Ash", was="Ash", talent="wild")
    await phone.do("save-player", name="Ashe", was="Ash")
    for bad in ({"name": "doc"}, {"name": "X", "was": "Y"}, {"name": 1}, {"name": "a\0"}, {}):
        await phone.do("save-player", **bad)
    for name in ("Ashe", "Ashe"):
        await phone.do("remove-player", name=name)
    for left, right in (("doc", "Stranger"), ("Maud", "Zoë"), ("Doc", "DOC"), ("Zoë", "Doc")):
        await phone.do("add-challenge", left=left, right=right)
    await phone.look()
    challenge = phone.first("queue")
    for place in (2, "1", -1, "first", 1.5, None):
        await phone.do("move-challenge", challenge=challenge, place=place)
    await phone.look()
    for _ in range(2):
        await phone.do("withdraw", challenge=challenge)
    for name, value in (("flourish", "on"), ("jokers", "tame"), ("damage", "2,3,4,5,6,7,8,9,20")):
        await phone.do("set-rule", name=name, value=value)
    await phone.do("dance")
    await phone.do("void", stamp="old", game="")


async def referee_a_duel(phone):
    await phone.press("NEXT NEXT, MINUS MINUS NEXT NEXT NEXT, NEXT PLUS NEXT NEXT, NEXT, DODGE")
    await phone.press(". PLUS, PLUS, HIT, BACK, HIT, . dodge HIT PLUS HIT, . HIT PLUS HIT")
    await phone.press(". DODGE, . . . . NEXT")
    await phone.tap("press", button="FIRE")
    await phone.tap("press", button="HIT", moment="gone")
    await phone.tap("answer", text="Doc")
    await phone.tap("sheet", **SHEET)
    await phone.tap("dance")


async def correct_the_history(phone):
    await phone.look()
    for winner in ("Nobody", "Doc"):
        await phone.do("walk-over", challenge=phone.first("queue"), winner=winner)
    game = (await phone.send("GET", "/organiser/list/games"))["rows"][-1]["id"]
    for name in ("void", "void", "restore", "restore"):
        await phone.do(name, game=game)
    for names in (["Doc"], "Doc", ["Doc", 1], ["zoë", "Doc"]):
        await phone.do("credit", game=game, names=names)
    await phone.send("GET", f"/organiser/list/game?game={game}")
    for names in (["Doc"], ["Doc", "Zoë", "Maud"], ["Doc", "Zoë"]):
        await phone.do("draw-showdown", names=names)
    await phone.look()
    for showdown in ("other", phone.showdown):
        await phone.do("end-showdown", showdown=showdown)


async def play_the_other_games(phone):
    other_fights, mauds_bluff = "MINUS MINUS NEXT", "MINUS MINUS NEXT MINUS NEXT"
    await phone.press(f"{other_fights} NEXT {mauds_bluff} NEXT, PLUS, PLUS, NEXT NEXT")
    secret_monster, it_yields = "MINUS NEXT MINUS NEXT", "MINUS " * 6 + "NEXT HIT"
    await phone.press(f"{secret_monster} NEXT NEXT, NEXT, PLUS, HIT, . back {it_yields}, NEXT")
    await phone.begin_first_edition("supers")
    for sheet in (SHEET | {"powers": [POWER]}, SHEET, SHEET | {"pf": "x"}, SHEET | {"powers": 1}):
        await phone.tap("sheet", **sheet)
    for text in ("begin", "Zz", "9h", "2c", "3c", "4c", "npc", " Gus ", "200", "7"):
        await phone.tap("answer", text=text)
    await phone.look()


async def look_things_up(phone):
    queries = "roster roster?search=zoe roster?size=2&page=1 roster?page=x games games?search=doc"
    for query in f"{queries} games?evening=9 standings game?game=none game other".split():
        await phone.send("GET", f"/organiser/list/{query}")
    for after in (1, 1):
        await phone.do("new-evening", after=after)
    await phone.look()
    for kind in ("games", "throws", "standings", "records", "other"):
        await phone.send("GET", f"/organiser/download/{kind}?evening=all")
    await phone.send("POST", "/organiser/sign-out")
    await phone.send("POST", "/organiser/sign-out")


async def evening(data, pinned):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    settings = f'[web]\nenabled = true\nlisten = "127.0.0.1"\nport = {port}\n'
    (data / "settings.toml").write_text(settings)
    (data / "pages-keys.json").write_text('{"pin": "123456", "phones": []}')
    url, clock = f"http://127.0.0.1:{port}", [100.0]
    jar = aiohttp.CookieJar(unsafe=True)
    with Station(data, cameras=[], size=(800, 480), clock=lambda: clock[0]) as station:
        async with aiohttp.ClientSession(url, headers={"Origin": url}, cookie_jar=jar) as client:
            while socket_is_closed(port):
                station.step()
                await asyncio.sleep(0.01)
            phone = Phone(station, clock, client, pinned)
            await sign_in(phone)
            await run_the_desk(phone)
            await referee_a_duel(phone)
            await correct_the_history(phone)
            await play_the_other_games(phone)
            await look_things_up(phone)
    return phone.notes


def socket_is_closed(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def visit(data, pinned=None):
    """A note for each answer and each change. Ids and the draw are the same every time."""
    random.seed(1)
    with patch("uuid.uuid4", (uuid.UUID(f"{n:012}{0:020}") for n in count(1)).__next__):
        return asyncio.run(evening(data, pinned))


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", GPIOZERO_PIN_FACTORY="mock")
    with tempfile.TemporaryDirectory() as folder:
        for note in visit(Path(folder)):
            print(json.dumps(note, ensure_ascii=False))
