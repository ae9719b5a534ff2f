"""Notices what has changed in the session's view, and posts it to the hub, on the main thread."""

import logging
from dataclasses import dataclass, field
from functools import cache, partial

from duelstation.evening import SKILLS
from duelstation.games.huckster.house_rules import OPTIONS, STANDARD_DAMAGE, TALENTS
from duelstation.pages.away_routes import away_json
from duelstation.pages.evening_json import queue_json, showdown_json, standings_json
from duelstation.pages.game_json import game_json
from duelstation.pages.hub import Hub, View
from duelstation.pages.lists import Lists
from duelstation.pages.player_routes import Noticeboard, PlayerRoutes
from duelstation.pages.remote import Pictured, remote_json
from duelstation.pages.show_json import slide_json
from duelstation.poker import Hand
from duelstation.session import EveningView, PublicView, Remote, Request, Session

AUDIENCE_PARTS = ("game", "slide", "queue", "showdown", "standings")
ORGANISER_PARTS = ("queue", "showdown", "station")
REMOTE_PARTS = ("station", "remote")
AWAY_PARTS = ("queue", "station", "away")
ALL_PARTS = frozenset({*AUDIENCE_PARTS, *ORGANISER_PARTS, *REMOTE_PARTS, *AWAY_PARTS})
_PICTURE_SECONDS = 0.4  # between pictures of one moment, as while the camera's preview plays
_log = logging.getLogger(__name__)


@dataclass
class Publisher:
    """Posts each part when it changes. Other threads make the JSON, from what never changes."""

    session: Session
    remote: Remote
    lists: Lists
    screen: Pictured
    hub: Hub
    players: PlayerRoutes
    _seen: dict[str, object] = field(default_factory=dict)
    _pictured_at: float = 0
    _has_failed: bool = False

    def publish(self) -> None:
        try:
            view = self.session.view
            motion = self.session.settings["screen.motion"]
            game = view.game, view.is_practice, view.show, motion
            self._post_if_new("game", game, partial(game_json, view, motion))
            self._post_if_new("slide", view.slide, partial(slide_json, view.slide))
            self._post_evening(view)
            self._post_remote()
            self._post_away()
        except Exception:  # the games go on; with no pulse, the pages show that they are stale
            if not self._has_failed:
                _log.exception("The pages could not be brought up to date")
            self._has_failed = True
            self._seen.clear()
        else:
            self._has_failed = False
            self.hub.pulse()

    def _is_new(self, what: str, state: object) -> bool:
        is_new = what not in self._seen or self._seen[what] != state
        self._seen[what] = state
        return is_new

    def _post_if_new(self, part: str, state: object, view: View) -> None:
        if self._is_new(part, state):
            self.hub.post(part, view)

    def _post_evening(self, view: PublicView) -> None:
        evening = view.evening
        session = self.session
        do_wounds_carry = session.settings["rules.wounds"] != "off"
        if self._is_new("evening", (evening.changes, do_wounds_carry)):
            table = cache(self.lists.standings(evening.number))
            wounds = session.games.wounds() if do_wounds_carry else None
            roster = session.evening.roster.players
            self.players.board = Noticeboard(roster, evening.queue, wounds, table)
            self.hub.post("queue", partial(queue_json, evening.queue))
            self.hub.post("showdown", partial(showdown_json, evening.showdown))
            self.hub.post("standings", lambda: standings_json(evening, table()))
        values = tuple(self.session.settings[f"rules.{option.name}"] for option in OPTIONS)
        damage = tuple(self.session.settings["rules.damage"])
        packs = self.session.evening.packs.names
        self.players.requests = requests = session.requests.pending
        state = evening, view.warning, values, damage, packs, requests
        self._post_if_new("station", state, partial(_station_json, *state))

    def _post_away(self) -> None:
        away = self.session.away
        paused = [(one.id, view.summary) for one in away.paused if (view := one.shown.view)]
        self._post_if_new("away", (away.views, paused), partial(away_json, away.views, paused))

    def _post_remote(self) -> None:
        """Posts the remote, but only while somebody looks, since it costs a copy of the screen."""
        if not self.hub.is_watched("remote"):
            self._post_if_new("remote", None, lambda: None)
            return
        turn = self.screen.frames, self.session.evening_view().changes
        if self._seen.get("remote") == turn or self.remote.mode.is_saving():
            return
        now = self.session.clock()
        is_due = self._seen.get("remote") is None or now - self._pictured_at >= _PICTURE_SECONDS
        if self._is_new("moment", self.remote.moment()) or is_due:
            self._pictured_at = now
            self._post_if_new("remote", turn, remote_json(self.remote, self.screen))


def _station_json(
    evening: EveningView,
    warning: str,
    values: tuple[str, ...],
    damage: tuple[int, ...],
    packs: list[str],
    requests: tuple[Request, ...],
) -> object:
    """The organiser's summary. A page asks for its lists again when `changes` rises."""
    return {
        "changes": evening.changes,
        "evening": evening.number,
        "billing": evening.billing._asdict(),
        "requests": [{"left": left, "right": right} for left, right, _ in requests],
        "warning": warning,
        "rules": [o._asdict() | {"value": v} for o, v in zip(OPTIONS, values, strict=True)],
        "damage": [
            {"hand": hand.label, "value": value, "standard": standard}
            for hand, value, standard in zip(Hand, damage, STANDARD_DAMAGE, strict=False)
        ],
        "talents": list(TALENTS),
        "skills": list(SKILLS),
        "packs": packs,
    }
