"""All the games that are on phones: begins them, hands them over, and keeps their players apart."""

import logging
from collections.abc import Sequence

from duelstation.errors import RuleError
from duelstation.evening import name_key
from duelstation.games.huckster import CHECK, FIGHT, Check
from duelstation.session.away.game import AwayGame, AwayView
from duelstation.session.camera.cameras import Cameras
from duelstation.session.core import Core, Match
from duelstation.session.huckster.draft import Draft
from duelstation.session.modes import ModeStack
from duelstation.session.play.game_mode import GameMode

MOST_GAMES = 24
_log = logging.getLogger(__name__)


class _PhoneCore(Core):
    """Shares all that the lane's core has, but for its modes and its cameras."""

    def __init__(self, lane: Core, away: "AwayGames") -> None:
        vars(self).update(vars(lane))
        self.modes = ModeStack(lane.clock)
        self.cameras = Cameras([], is_reading=False)
        self._away = away

    def play(self, match: Match) -> None:
        self.games.set_away(match, True)

    def check_free(self, match: Match) -> None:
        self._away.check_free(match, is_at_lane=False)


class AwayGames:
    """A game belongs to no one phone, so any that is signed in can take it over."""

    def __init__(self, lane: Core) -> None:
        self._lane = lane
        self._games: dict[Match, AwayGame] = {}

    @property
    def views(self) -> tuple[AwayView, ...]:
        return tuple(game.view for game in self._games.values())

    @property
    def paused(self) -> list[Match]:
        """The lane's fights and checks that it is not playing, which a phone may take."""
        playing = self._at_lane()
        waiting = self._lane.games.at_the_lane
        return [one for one in waiting if one.spec in (FIGHT, CHECK) and one not in playing]

    def update(self) -> None:
        """Follows the stored games. A fault in one leaves it paused, and the lane as it was."""
        away = (match for match in self._lane.games.waiting if match.is_away)
        known = self._games
        self._games = {}
        for match in list(away):
            try:
                self._games[match] = game = known.get(match) or self._open(match)
                game.update()
            except Exception:
                _log.exception("A fault in a game on a phone.")
                self.give_up(match)

    def find(self, game_id: str) -> AwayGame:
        for match, game in self._games.items():
            if match.id == game_id and match.is_away:
                return game
        raise RuleError("That game is no longer on a phone.")

    def begin_fight(self, draft: Draft) -> list[str]:
        """Like each way to begin, it gives the games' ids."""
        core = self._core_for(1)
        draft.begin(core, draft.usual_paces(core)[0])
        return [core.games.waiting[-1].id]

    def begin_checks(self, checks: Sequence[Check]) -> list[str]:
        core = self._core_for(len(checks))
        for check in checks:
            core.begin(CHECK.name, check.opening())
        return [match.id for match in core.games.waiting[-len(checks) :]]

    def resume(self, game_id: str) -> list[str]:
        match = next((match for match in self.paused if match.id == game_id), None)
        if match is None:
            raise RuleError("That game is no longer paused.")
        core = self._core_for(1)
        if not match.latest.state.over:
            core.check_free(match)
        core.play(match)
        return [game_id]

    def give_up(self, match: Match) -> None:
        """Takes a game from the phones, if they have it."""
        self._games.pop(match, None)
        self._lane.games.set_away(match, False)

    def check_free(self, match: Match, is_at_lane: bool) -> None:
        playing = [other for other in self._lane.games.waiting if other.is_away]
        if not is_at_lane:
            playing += self._at_lane()
        players = self._players(match)
        for other in playing:
            if other is not match and not other.latest.state.over:
                for key in players.keys() & self._players(other):
                    where = "on a phone" if other.is_away else "at the lane"
                    raise RuleError(f"{players[key]} is in another fight, {where}.")

    def _players(self, match: Match) -> dict[str, str]:
        roster = self._lane.evening.roster
        names = map(roster.todays_name, match.spec.fighters(match.latest.state))
        return {name_key(name): name for name in names if not roster.is_stand_in(name)}

    def _at_lane(self) -> list[Match]:
        return [mode.match for mode in self._lane.modes if isinstance(mode, GameMode)]

    def _core_for(self, new_games: int) -> Core:
        games = self._lane.games
        if len(games.waiting) - len(games.at_the_lane) + new_games > MOST_GAMES:
            raise RuleError(f"The phones can have {MOST_GAMES} games at once; finish some first.")
        return _PhoneCore(self._lane, self)

    def _open(self, match: Match) -> AwayGame:
        self._lane.way_out.note_played(match)
        return AwayGame(_PhoneCore(self._lane, self), match)
