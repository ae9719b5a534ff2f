"""Notices what has changed in the session's view, and posts it to the hub, on the main thread."""

import logging
from dataclasses import dataclass, field
from functools import partial

from duelstation.evening import SKILLS
from duelstation.games.huckster.house_rules import OPTIONS, STANDARD_DAMAGE, TALENTS
from duelstation.pages.evening_json import showdown_json, standings_json
from duelstation.pages.game_json import game_json
from duelstation.pages.hub import Hub, View
from duelstation.pages.lists import Lists
from duelstation.pages.remote import Pictured, remote_json
from duelstation.pages.show_json import slide_json
from duelstation.poker import Hand
from duelstation.session import PublicView, Remote, Session

AUDIENCE_PARTS = ("game", "slide", "queue", "showdown", "standings")
ORGANISER_PARTS = ("queue", "showdown", "station")
REMOTE_PARTS = ("station", "remote")
ALL_PARTS = frozenset({*AUDIENCE_PARTS, *ORGANISER_PARTS, *REMOTE_PARTS})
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
        if self._is_new("evening", evening.changes):
            table = self.lists.standings(evening.number)
            self.hub.post("queue", lambda: [challenge._asdict() for challenge in evening.queue])
            self.hub.post("showdown", partial(showdown_json, evening.showdown))
            self.hub.post("standings", lambda: standings_json(evening.number, table()))
        values = tuple(self.session.settings[f"rules.{option.name}"] for option in OPTIONS)
        damage = tuple(self.session.settings["rules.damage"])
        packs = self.session.evening.packs.names
        state = evening.changes, evening.number, view.warning, values, damage, packs
        self._post_if_new("station", state, partial(_station_json, *state))

    def _post_remote(self) -> None:
        """Posts the remote, but only while somebody looks, since it costs a copy of the screen."""
        if not self.hub.is_watched("remote"):
            self._post_if_new("remote", None, lambda: None)
            return
        turn = self.screen.frames, self.session.evening.revision
        if self._seen.get("remote") == turn or self.remote.mode.is_saving():
            return
        now = self.session.clock()
        is_due = self._seen.get("remote") is None or now - self._pictured_at >= _PICTURE_SECONDS
        if self._is_new("moment", self.remote.moment()) or is_due:
            self._pictured_at = now
            self._post_if_new("remote", turn, remote_json(self.remote, self.screen))


def _station_json(
    changes: int,
    evening: int,
    warning: str,
    values: tuple[str, ...],
    damage: tuple[int, ...],
    packs: list[str],
) -> object:
    """The organiser's summary. A page asks for its lists again when `changes` rises."""
    return {
        "changes": changes,
        "evening": evening,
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
