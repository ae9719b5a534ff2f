"""The stored games: begins, resumes and closes them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from duelstation.evening import Entry, Evening, ResultCache, is_bout, spec_of
from duelstation.games import SPECS
from duelstation.games.spec import GameSpec
from duelstation.games.story import StorySpec
from duelstation.journal import Journal, KeptGame
from duelstation.record import VOID, Action
from duelstation.session.core.match import Match

_STORIES_BACK = 20
_TIMED_SECONDS = range(20, 1800)  # outside this a duel was a walkover, or was left standing


class StoredGames:
    """The games that are `waiting` to be finished, and what new ones inherit from the rest.

    It works from the journal's copy in memory, and never waits for the disk.
    """

    def __init__(self, journal: Journal, clock: Callable[[], float]) -> None:
        self.journal = journal
        self._clock = clock
        self.evening = Evening(journal, ResultCache(journal.path.parent))
        self.problems: list[str] = []
        self.last_finished: Match | None = None
        self.waiting: list[Match] = []
        self._began_at: dict[str, float] = {}
        self._merges = journal.merges
        self._wounds_at = lru_cache(1)(lambda _: self.evening.history.wounds(self._wounding))
        self._resume_all()

    @property
    def is_failing(self) -> bool:
        return self.journal.failure is not None or self.journal.is_stalled

    @property
    def at_the_lane(self) -> list[Match]:
        """Those that are waiting, but for the phones' own."""
        return [match for match in self.waiting if not match.is_away]

    def set_away(self, match: Match, is_away: bool) -> None:
        """Gives a game to the phones, or takes it from them. A restart remembers which."""
        if match.is_away != is_away:
            match.is_away = is_away
            self.evening.history.file(match.id, away=is_away or None)

    def catch_up(self) -> None:
        """Takes in a restored backup, or a journal that could not be read at first."""
        if self._merges != self.journal.merges:
            with self.journal.together():
                self._merges = self.journal.merges
                self.evening.reload()
            self._resume_all()

    def begin(
        self, game: str, opening: list[Action], practice: bool = False, challenge: str | None = None
    ) -> Match:
        """A new game. A duel between two in the queue answers their challenge, however it began."""
        with self.journal.together():
            match = Match.begin(game, opening, None if practice else self.journal, self._clock)
            if match.spec.is_campaign:
                self._seal_endings(match.spec)
            if not practice:
                self._file(match, challenge)
        return match

    def close(self, match: Match) -> None:
        """Moves a game to the history."""
        if match not in self.waiting:
            return
        self.waiting.remove(match)
        began = self._began_at.pop(match.id, None)
        history = self.evening.history
        is_void = match.latest.standing == VOID
        if not match.is_away:  # the referee's last game is the lane's
            self.last_finished = match if match.spec.can_be_voided and not is_void else None
        with self.journal.together():
            self.set_away(match, False)
            self.journal.close_game(match.id)
            entry = history.entry(match.id)
            if match.spec.bears_on_wounds(entry.kept.text):
                history.wounds([match.id])  # noted now, so that no start-up replays it
            if entry.duellists and match.latest.state.over and not is_void:
                seconds = 0 if began is None else round(self._clock() - began)
                if seconds in _TIMED_SECONDS:
                    history.file(match.id, seconds=seconds)
                for rival in history.answers(entry.challenge or ""):  # it may have been begun twice
                    if not rival.kept.closed:
                        self.evening.queue_of(rival.evening).release(rival)

    def reopen_last(self) -> Match:
        """Brings the last finished game back, so that a wrong final call can still be undone."""
        match = self.last_finished
        assert match is not None
        self.last_finished = None
        self.journal.reopen_game(match.id)
        self.waiting.append(match)
        return match

    def follow_corrections(self, game_ids: Collection[str], is_bracket_changed: bool) -> None:
        """Takes in games that the organiser has corrected or added."""
        # A reopened match would know nothing of its correction, or of what now rests on its bout.
        if last := self.last_finished:
            was_bout = is_bout(self.evening.history.entry(last.id).challenge)
            if last.id in game_ids or (was_bout and is_bracket_changed):
                self.last_finished = None
        games = self.journal.contents.games
        added = [games[one] for one in game_ids if one not in self._wounding]
        self._wounding += [kept.id for kept in added if spec_of(kept).bears_on_wounds(kept.text)]

    def under_todays_names(self, match: Match, opening: list[Action]) -> list[Action]:
        """A rematch's opening, since a name may have been corrected while the match was on."""
        if match.is_practice:
            return opening
        entry = self.evening.history.entry(match.id)
        return match.spec.with_players(opening, entry.players) if entry.renamed else opening

    def newest_first(self, games: Collection[str]) -> Iterator[Entry]:
        """The stored games of these kinds."""
        kept = [one.id for one in self.journal.contents.games.values() if one.game in games]
        return map(self.evening.history.entry, reversed(kept))

    def usual_players(self) -> list[str]:
        """Those who played the last story game that had players, and then the roster."""
        roster = self.evening.roster
        games = [name for name, spec in SPECS.items() if isinstance(spec, StorySpec)]
        stories = islice(self.newest_first(games), _STORIES_BACK)
        last = next((one.players for one in stories if one.kept.closed and one.players), ())
        names = [name for name in last if not roster.is_stand_in(name)]
        return list(dict.fromkeys([*names, *(player.name for player in roster.players)]))

    def wounds(self) -> Counter[str]:
        return self._wounds_at(self.evening.revision)

    def _seal_endings(self, spec: GameSpec[Any]) -> None:
        """An ending that a later evening has copied can no longer be undone, or it would fork."""
        last = self.last_finished
        for match in [m for m in self.waiting if m.spec is spec and m.latest.state.over]:
            self.close(match)
        self.last_finished = None if last and last.spec is spec else last

    def _file(self, match: Match, challenge: str | None) -> None:
        entry = self.evening.history.entry(match.id)
        pair = entry.duellists
        answered = self.evening.queue.answered_by(pair, challenge) if pair or challenge else None
        self.evening.history.file(match.id, evening=self.evening.number, challenge=answered)
        self.waiting.append(match)
        self._began_at[match.id] = self._clock()
        if match.spec.bears_on_wounds(entry.kept.text):
            self._wounding.append(match.id)

    def _resume_all(self) -> None:
        """Replays each open game, except those already in play, which their modes still hold."""
        games = self.journal.contents.games.values()
        playing = {match.id: match for match in self.waiting}
        resumed = (self._resume(kept, playing.get(kept.id)) for kept in games if not kept.closed)
        self.waiting = [match for match in resumed if match]
        self.last_finished = None
        self._wounding = [kept.id for kept in games if spec_of(kept).bears_on_wounds(kept.text)]

    def _resume(self, kept: KeptGame, in_play: Match | None) -> Match | None:
        if in_play and tuple(in_play.lines) == kept.lines:  # unless a backup had more of it
            return in_play
        try:
            match = Match.resume(kept, self.journal, self._clock)
        except Exception as error:  # one spoilt game must not keep the station from starting
            problem = f"Stored game {kept.number} is kept, but cannot be replayed. {error}"
            self.problems.append(problem)
            return None
        match.is_away = self.evening.history.entry(kept.id).is_away
        return match
