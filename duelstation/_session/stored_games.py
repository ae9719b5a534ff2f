"""The games on hand: those that wait, what later games inherit, and corrections to past ones."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from duelstation._session.match import Match
from duelstation.errors import DuelstationError, RuleError
from duelstation.evening import Entry, Evening, name_key, spec_of
from duelstation.games.huckster import Fight
from duelstation.games.story import Story
from duelstation.journal import Journal, KeptGame, StoredGame
from duelstation.record import UNDO, Action

_VOID = Action("void")
_TIMED_SECONDS = range(20, 1800)  # outside this a duel was a walkover, or was left standing


class Library:
    """It works from the journal's copy in memory, and never waits for the disk."""

    def __init__(self, journal: Journal, clock: Callable[[], float]) -> None:
        self._journal, self._clock = journal, clock
        self.problems: list[str] = []
        self.begun = 0
        self.last_finished: Match | None = None
        self.waiting: list[Match] = []
        self._began_at: dict[str, float] = {}
        self._load()

    def _load(self) -> None:
        """Matches in play are kept, since screens hold them."""
        with self._journal.together():
            self.merges, games = self._journal.merges, self._journal.contents.games.values()
            self.evening = Evening(self._journal)
        playing = {match.id: match for match in self.waiting}
        resumed = (playing.get(kept.id) or self._resume(kept) for kept in games if not kept.closed)
        self.waiting = [match for match in resumed if match]
        self._wounding = [kept.id for kept in games if spec_of(kept).bears_on_wounds(kept.text)]
        self._wounds: tuple[int, Counter[str]] = -1, Counter()

    @property
    def is_failing(self) -> bool:
        return self._journal.failure is not None or self._journal.is_stalled

    def catch_up(self) -> None:
        """Take in a restored backup, or a journal that could not be read at first."""
        if self.merges != self._journal.merges:
            self._load()

    def begin(
        self, game: str, opening: list[Action], practice: bool = False, challenge: str | None = None
    ) -> Match:
        """A duel between two who are in the queue answers their challenge, however it began."""
        if practice:
            match = Match.begin(game, opening, None, self._clock)
        else:
            with self._journal.together():
                match = Match.begin(game, opening, self._journal, self._clock)
                challenge = self._challenge_for(match, challenge)
                self.evening.history.file(
                    match.id, evening=self.evening.number, challenge=challenge
                )
            self.waiting.append(match)
            self._began_at[match.id] = self._clock()
            if self._bears_on_wounds(match):
                self._wounding.append(match.id)
        self.begun += 1
        return match

    def close(self, match: Match) -> None:
        if match not in self.waiting:
            return
        self.waiting.remove(match)
        state, began = match.latest.state, self._began_at.pop(match.id, None)
        with self._journal.together():
            self._journal.close_game(match.id)
            if self._bears_on_wounds(match):
                self.evening.history.wounds([match.id])  # noted now, so that no start-up replays it
            if isinstance(state, Fight) and state.winners and not state.boss:
                if (
                    began is not None
                    and (seconds := round(self._clock() - began)) in _TIMED_SECONDS
                ):
                    self.evening.history.file(match.id, seconds=seconds)
                if challenge := self.evening.history.entry(match.id).challenge:
                    self.evening.queue.settle(challenge)
        abandoned = match.latest.standing == _VOID or match.game == "healing"
        self.last_finished = None if abandoned else match

    def reopen_last(self) -> Match:
        """So that a wrong final call can still be undone."""
        match, self.last_finished = self.last_finished, None
        assert match is not None
        self._journal.reopen_game(match.id)
        self.evening.queue.unsettle(self.evening.history.entry(match.id))
        self.waiting.append(match)
        return match

    def walk_over(self, challenge_id: str, winner: str) -> None:
        """The other player yields before the first throw."""
        challenge = self.evening.queue.find(challenge_id)
        names = challenge.left, challenge.right
        if winner not in names:
            raise RuleError(f"{winner} is not in that challenge.")
        opening = [Action.of("fighter", name, 52) for name in names]
        opening.append(Action.of("yield", names[names[0] == winner]))
        with self._journal.together():
            self.close(self.begin("huckster", opening, challenge=challenge_id))
        self.last_finished = None

    def void(self, game_id: str) -> None:
        entry = self._past(game_id)
        if entry.result.status == "void":
            raise RuleError("That game is already void.")
        if entry.kept.game == "healing":
            raise RuleError("A healing cannot be voided.")
        self._amend(entry, _VOID)

    def restore(self, game_id: str) -> None:
        """Take back a void."""
        entry = self._past(game_id)
        if not entry.result.can_restore:
            raise RuleError("That game has no voided result to bring back.")
        self._amend(entry, UNDO)

    def credit(self, game_id: str, names: Sequence[str]) -> None:
        """Give a fight to the right players: one name for each of its fighters, in their order."""
        entry = self._past(game_id)
        if not entry.namings()[-1]:
            raise RuleError("Only a fight can be given to other players.")
        before = entry.namings()[-1]
        if len(names) != len(before):
            raise RuleError(f"That fight needs {len(before)} names, not {len(names)}.")
        if len(set(map(name_key, names))) < len(names):
            raise RuleError("A player cannot be in one fight twice.")
        if tuple(names) == before:
            return
        credits = (*entry.credits, tuple(names))
        replace(entry, credits=credits).moves()  # the rules refuse a name that cannot be used
        with self._journal.together():
            self.evening.history.file(game_id, credits=[*map(list, credits)])
            if set(map(name_key, names)) != set(map(name_key, before)):
                queue, given = self.evening.queue, self.evening.history.entry(game_id)
                queue.unsettle(entry)
                if queue.bout_for(given) and not queue.has_later_bout(given):
                    self.count_as_bout(game_id)
        self._forget_last(game_id)

    def count_as_bout(self, game_id: str) -> None:
        """For a duel that was fought before the bracket knew that its pair was due."""
        bout = self.evening.queue.bout_for(self._past(game_id))
        if bout is None:
            raise RuleError("Those two have no bout waiting.")
        self.evening.history.file(game_id, challenge=bout.id)

    def legacy(self, game: str) -> list[Action]:
        """What a new game inherits from the latest of its kind that was played to the end."""
        for kept in reversed(self._journal.contents.games.values()):
            if kept.game == game:
                with suppress(DuelstationError):
                    state = Match.resume(_stored(kept), None, self._clock).latest.state
                    if isinstance(state, Story) and state.over and not state.voided:
                        return list(state.legacy)
        return []

    def wounds(self) -> Counter[str]:
        if self._wounds[0] != self.evening.revision:
            wounds = self.evening.history.wounds(self._wounding)
            self._wounds = self.evening.revision, wounds
        return self._wounds[1]

    def _bears_on_wounds(self, match: Match) -> bool:
        kept = self._journal.contents.games[match.id]
        return spec_of(kept).bears_on_wounds(kept.text)

    def _challenge_for(self, match: Match, chosen: str | None) -> str | None:
        fight = match.latest.state
        if not isinstance(fight, Fight) or fight.boss:
            return None
        return self.evening.queue.answered_by([f.name for f in fight.fighters], chosen)

    def _past(self, game_id: str) -> Entry:
        entry = self.evening.history.entry(game_id)
        if entry.result.status == "unreadable":
            raise RuleError("That game cannot be replayed, so it cannot be corrected.")
        if not entry.kept.closed:
            raise RuleError("That game is still open on the station; finish it there first.")
        return entry

    def _amend(self, entry: Entry, action: Action) -> None:
        self._journal.append(entry.kept.id, len(entry.kept.lines), action)
        self._forget_last(entry.kept.id)

    def _forget_last(self, game_id: str) -> None:
        """Its match in memory knows nothing of a correction, so it must not be reopened."""
        if self.last_finished and self.last_finished.id == game_id:
            self.last_finished = None

    def _resume(self, kept: KeptGame) -> Match | None:
        try:
            return Match.resume(_stored(kept), self._journal, self._clock)
        except Exception as error:  # one spoilt game must not keep the station from starting
            self.problems.append(
                f"Stored game {kept.number} is kept, but cannot be replayed. {error}"
            )
            return None


def _stored(kept: KeptGame) -> StoredGame:
    return StoredGame(kept.id, kept.game, kept.lines, kept.number)
