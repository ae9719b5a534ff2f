"""The routes on which a phone plays its own checks and fights."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial

from aiohttp import web

from duelstation.errors import RuleError
from duelstation.evening import name_key, player_from
from duelstation.games.huckster import Level
from duelstation.pages.desk import COMMAND_SECONDS, TAP_SECONDS, Desk, read_form
from duelstation.pages.form import Form
from duelstation.pages.game_json import game_json
from duelstation.pages.guard import read_body
from duelstation.session import AwayView, Draft, PhotographReader, new_check, put_to

PHOTOGRAPH_MB = 20


@dataclass
class AwayRoutes:
    """Nothing here counts as a press at the lane, so its screen is not drawn again."""

    desk: Desk
    photographs: PhotographReader
    darkroom: Executor  # of one thread

    def routes(self) -> list[web.RouteDef]:
        route = partial(self.desk.route, "POST")
        return [
            route("away/fight", partial(self._begin, self._fight)),
            route("away/check", partial(self._begin, self._checks)),
            route("away/resume", partial(self._begin, self._resume)),
            route("away/tap", self._tap),
            route("away/photograph", self._photograph),
        ]

    async def _begin(
        self, begin: Callable[[Form], list[str]], request: web.Request
    ) -> web.Response:
        form = await read_form(request)
        self.desk.stamps.check(form.exact("stamp"), COMMAND_SECONDS)
        return web.json_response({"games": await self.desk.look(partial(begin, form))})

    def _fight(self, form: Form) -> list[str]:
        session = self.desk.session
        if form.has("challenge"):
            challenge = session.evening.queue.find(form.exact("challenge"))
            return session.away.begin_fight(Draft.answering(session, challenge))
        names = [player_from({"name": name}).name for name in form.texts("names")]
        foe = form.exact("foe", "")
        if len({*map(name_key, names)}) < len(names) or not (names if foe else len(names) == 2):
            raise RuleError("Choose two players for a duel, or at least one to face a foe.")
        return session.away.begin_fight(Draft.of(session, names, foe))

    def _checks(self, form: Form) -> list[str]:
        session = self.desk.session
        prepared = form.exact("check", "")
        check = new_check(session, session.evening.adventure.check(prepared) if prepared else None)
        if form.has("difficulty") or not prepared:
            check = replace(check, difficulty=Level.parse(form.text("difficulty")))
        checks = []
        for player in form.forms("players"):
            typed = session.evening.roster.todays_name(player.text("name", ""))
            name = player_from({"name": typed}).name if typed else None
            checks.append(put_to(check, name, player.text("specialty", "")[:100]))
        if not checks:
            raise RuleError("A check needs at least one player.")
        return session.away.begin_checks(checks)

    def _resume(self, form: Form) -> list[str]:
        return self.desk.session.away.resume(form.exact("game"))

    async def _tap(self, request: web.Request) -> web.Response:
        form = await read_form(request)

        def tap() -> None:
            self.desk.stamps.check(form.exact("stamp"), TAP_SECONDS)
            game = self.desk.session.away.find(form.exact("game"))
            game.tap(form.exact("moment"), form.number("tap"), form.signed("number"))

        await self.desk.look(tap)
        return web.json_response({})

    async def _photograph(self, request: web.Request) -> web.Response:
        """It has no stamp, since a page hears nothing while the phone's camera is up."""
        query = Form(request.query)
        moment = query.exact("moment")
        game = partial(self.desk.session.away.find, query.exact("game"))
        too_large = f"The photograph is larger than the limit of {PHOTOGRAPH_MB} MB."
        photograph = await read_body(request, PHOTOGRAPH_MB * 10**6, too_large)
        asked = await self.desk.look(lambda: game().photograph_request(moment))
        reading = self.darkroom.submit(self.photographs.read, photograph, asked)
        cards = await asyncio.wrap_future(reading)
        await self.desk.look(lambda: game().take(moment, cards))
        return web.json_response({"cards": [*map(str, cards)]})


def away_json(views: Sequence[AwayView], paused: Sequence[tuple[str, str]]) -> object:
    games = [
        view._asdict()
        | {
            "view": game_json(view.view, "off"),
            "summary": view.view.game and view.view.game.summary,
            "taps": [{"label": t.label, "kind": t.kind, "note": t.note} for t in view.taps],
        }
        for view in views
    ]
    return {"games": games, "paused": [{"id": one, "summary": words} for one, words in paused]}
