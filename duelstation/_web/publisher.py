"""Notices what has changed on the station, and posts it to the hub. For the screen's thread."""

import logging
from functools import partial
from threading import Event

from duelstation._ui.screen import Desk
from duelstation._web import evening_view
from duelstation._web.game_view import game_view
from duelstation._web.hub import Hub, View
from duelstation._web.pacing import Paced
from duelstation._web.remote import Remote, match_on_screen
from duelstation.evening import SKILLS
from duelstation.games.huckster.house_rules import OPTIONS, STANDARD_DAMAGE, TALENTS
from duelstation.poker import Hand

AUDIENCE_PARTS = ("game", "queue", "showdown", "standings")
ORGANISER_PARTS = ("queue", "showdown", "station")
REMOTE_PARTS = ("station", "remote")
ALL_PARTS = frozenset({*AUDIENCE_PARTS, *ORGANISER_PARTS, *REMOTE_PARTS})
_PICTURE_SECONDS = 0.4  # between pictures of one moment, as while the camera's preview plays
_log = logging.getLogger(__name__)


class Publisher:
    """It takes only things that never change, so that the views can be made on other threads."""

    def __init__(self, hub: Hub, remote: Remote, stopping: Event) -> None:
        self._hub, self._remote, self._stopping = hub, remote, stopping
        self._seen: dict[str, object] = {}
        self._changes = 0
        self._pictured_at = 0.0
        self._has_failed = False

    def publish(self, desk: Desk, warning: str) -> None:
        try:
            evening = desk.library.evening  # a restored backup brings another
            if self._is_new("turn", (desk.frames, evening, evening.revision, warning)):
                self._post_game(desk)
                self._post_evening(desk)
                self._post_station(desk, warning)
            self._post_remote(desk)
        except Exception:  # the games go on; with no pulse, the pages show that they are stale
            if not self._has_failed:
                _log.exception("The pages could not be brought up to date")
            self._has_failed, self._seen = True, {}
        else:
            self._has_failed = False
            self._hub.pulse()

    def _is_new(self, what: str, state: object) -> bool:
        is_new = what not in self._seen or self._seen[what] != state
        self._seen[what] = state
        return is_new

    def _post_if_new(self, part: str, state: object, view: View) -> None:
        if self._is_new(part, state):
            self._hub.post(part, view)

    def _post_game(self, desk: Desk) -> None:
        match = match_on_screen(desk)
        view = partial(game_view, match.shown, match.is_practice) if match else lambda: None
        self._post_if_new("game", match and (match, match.shown.position), view)

    def _post_evening(self, desk: Desk) -> None:
        """A move in an unfinished game changes none of this, which keeps each throw cheap."""
        library, evening = desk.library, desk.library.evening
        playing = [match for match in library.waiting if not match.latest.state.over]
        moves = sum(match.latest.position for match in playing)
        if not self._is_new("evening", (evening, evening.revision - moves, playing)):
            return
        self._changes += 1
        entries = Paced(evening.history.entries(evening.number), self._stopping)
        test = evening_view.stand_in_test(evening)
        post = self._hub.post
        post("queue", partial(evening_view.queue_view, tuple(evening.queue.waiting)))
        post("showdown", partial(evening_view.showdown_view, evening.queue.showdown))
        post("standings", partial(evening_view.standings_view, evening.number, entries, test))

    def _post_station(self, desk: Desk, warning: str) -> None:
        values = tuple(desk.settings[f"rules.{option.name}"] for option in OPTIONS)
        damage = tuple(desk.settings["rules.damage"])
        state = self._changes, desk.library.evening.number, warning, values, damage
        self._post_if_new("station", state, partial(_station_view, *state))

    def _post_remote(self, desk: Desk) -> None:
        """The picture costs a copy of the screen, so it is taken only while somebody looks."""
        if "remote" not in self._hub.watched:
            self._post_if_new("remote", None, lambda: None)
            return
        turn = self._seen["turn"]
        if self._seen.get("remote") == turn or desk.screens[-1].is_saving():
            return
        now, moment = desk.clock(), self._remote.moment(desk)
        is_due = self._seen.get("remote") is None or now - self._pictured_at >= _PICTURE_SECONDS
        if self._is_new("moment", moment) or is_due:
            self._pictured_at = now
            self._post_if_new("remote", turn, self._remote.view(desk))


def _station_view(
    changes: int, evening: int, warning: str, values: tuple[str, ...], damage: tuple[int, ...]
) -> object:
    """A page asks for its lists again when `changes` rises."""
    return {
        "changes": changes,
        "evening": evening,
        "warning": warning,
        "rules": [o._asdict() | {"value": v} for o, v in zip(OPTIONS, values, strict=True)],
        "damage": [
            {"hand": hand.label, "value": value, "standard": standard}
            for hand, value, standard in zip(Hand, damage, STANDARD_DAMAGE, strict=False)
        ],
        "talents": TALENTS,
        "skills": list(SKILLS),
    }
