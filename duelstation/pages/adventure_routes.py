"""The routes on which a GM reads the adventure, sees a foe's odds, and uploads a file."""

from dataclasses import dataclass, replace
from functools import partial

import msgspec
from aiohttp import web

from duelstation.errors import RuleError
from duelstation.evening.adventure import LIMIT_MB, Adventure, Foe, part_from, read_adventure
from duelstation.evening.changes import ImportAdventure
from duelstation.games.huckster import LEVELS, Check, Fight, HouseRules
from duelstation.games.huckster.forecast import boss_advice
from duelstation.games.huckster.limits import MAX_PLAYERS, PLAYER_NAMES
from duelstation.pages.desk import Desk, read_form
from duelstation.pages.game_json import portrait_address
from duelstation.pages.upload import read_file
from duelstation.session import Draft


@dataclass
class AdventureRoutes:
    desk: Desk

    def routes(self) -> list[web.RouteDef]:
        return [
            self.desk.route("GET", "adventure/parts", self._parts),
            self.desk.route("POST", "adventure/odds", self._odds),
            self.desk.route("POST", "adventure/upload", self._upload),
        ]

    async def _parts(self, request: web.Request) -> web.Response:
        session = self.desk.session
        evening = await self.desk.look(partial(session.evening.copy, session.evening.number))
        rules = await self.desk.look(lambda: session.settings.house_rules)
        return web.json_response(await self.desk.read(partial(_json, evening.adventure, rules)))

    async def _odds(self, request: web.Request) -> web.Response:
        """For a foe as it is being written, against so many players with whole decks."""
        form = await read_form(request)
        players = form.number("players")
        foe = part_from("foe", {**form.part("fields").as_sent(), "name": "Boss"}, lambda _: "")
        if not 1 <= players <= MAX_PLAYERS:
            raise RuleError(f"A party has 1 to {MAX_PLAYERS} players.")

        def fight() -> Fight:
            assert isinstance(foe, Foe)
            draft = Draft.of(self.desk.session, PLAYER_NAMES[:players])
            draft.set_foe(self.desk.session, foe)
            return draft.preview(self.desk.session)

        advise = partial(boss_advice, await self.desk.look(fight), 0.5)  # it has its own rates
        (chance, throws), even = await self.desk.read(advise)
        return web.json_response({"chance": chance, "throws": throws, "even": even})

    async def _upload(self, request: web.Request) -> web.Response:
        data, name = await read_file(request, LIMIT_MB)
        change = ImportAdventure(await self.desk.read(partial(read_adventure, data, name, None)))
        message = await self.desk.import_file(request, change, confirmed="confirm" in request.query)
        return web.json_response({"message": message})


def _json(adventure: Adventure, rules: HouseRules) -> object:
    parts = []
    for part_id, part in adventure.parts.items():
        fields = msgspec.structs.asdict(part)
        row = {"id": part_id, "kind": part.kind, "fields": fields}
        if isinstance(part, Foe):
            row["portrait"] = portrait_address(adventure.figure_of(part), part.picture)
        parts.append(row)
    levels = []
    for level in LEVELS:
        check = Check(rules, level)
        chances = check.chance, replace(check, specialty=True).chance
        levels.append({"word": level.word, "label": level.label, "chances": chances})
    return {"title": adventure.title, "parts": parts, "levels": levels}
