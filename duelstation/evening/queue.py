"""Who is waiting for the lane tonight: challenges, and the bouts of a showdown."""

import statistics
import uuid
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from duelstation.errors import RuleError
from duelstation.evening.brackets import Bracket
from duelstation.evening.entry import Entry
from duelstation.evening.evening_fact import EveningFact
from duelstation.evening.history import History
from duelstation.evening.player import are_the_same, name_key, with_new_name
from duelstation.evening.showdowns import Showdowns

MAX_CHALLENGES = 200
_USUAL_SECONDS = 180  # until a duel has been timed
_CHANGEOVER_SECONDS = 30
_DUELS_TIMED = 9


class Challenge(NamedTuple):
    """Two players who are due to duel. `stage` names the round, if it is a showdown's bout."""

    id: str
    left: str
    right: str
    stage: str = ""
    wait_minutes: int = 0

    @property
    def title(self) -> str:
        return f"{self.left} v {self.right}"

    def is_between(self, names: Iterable[str]) -> bool:
        return are_the_same(names, (self.left, self.right))


class Queue:
    """An evening's challenges. One leaves while its duel is on, and returns if that is void."""

    def __init__(self, fact: EveningFact, history: History) -> None:
        self._fact = fact
        self._history = history
        self.showdowns = Showdowns(fact, history)
        self._revision = -1  # of the store, when `_catch_up` last worked the queue out

    @property
    def waiting(self) -> list[Challenge]:
        self._catch_up()
        return self._waiting

    @property
    def showdown(self) -> Bracket | None:
        self._catch_up()
        return self._showdown

    def find(self, challenge_id: str) -> Challenge:
        for challenge in self.waiting:
            if challenge.id == challenge_id:
                return challenge
        raise RuleError("That challenge is no longer in the queue.")

    def add(self, left: str, right: str) -> str:
        """Returns the new challenge's id."""
        if name_key(left) == name_key(right):
            raise RuleError("A challenge needs two different players.")
        if sum(not challenge.stage for challenge in self._open(self.showdown)) >= MAX_CHALLENGES:
            raise RuleError(f"The queue is full, at {MAX_CHALLENGES} challenges.")
        new = uuid.uuid4().hex[:12]
        challenges = self._fact.get("challenges", {}) | {new: [left, right]}
        self._fact.save(challenges=challenges, order=[*self._order(), new])
        return new

    def withdraw(self, challenge_id: str) -> None:
        if self.find(challenge_id).stage:
            raise RuleError("A showdown bout needs a walkover, or both players marked as absent.")
        self._fact.save(challenges=_without(self._fact.get("challenges"), challenge_id))

    def withdraw_players(self, names: Collection[str]) -> None:
        """Drops their challenges, played ones too, so that no correction brings one back."""
        keys = set(map(name_key, names))
        for field in "challenges", "played":
            pairs = self._fact.get(field, {})
            gone = [one for one, pair in pairs.items() if not keys.isdisjoint(map(name_key, pair))]
            if gone:
                self._fact.save(**{field: _without(pairs, *gone)})
        self.showdowns.remove(names)

    def rename(self, old: str, new: str) -> None:
        """A challenge between the two names goes, since they are now one player."""
        for field in "challenges", "played":
            stored = self._fact.get(field, {})
            if pairs := {one: with_new_name(pair, old, new) for one, pair in stored.items()}:
                two = {one: pair for one, pair in pairs.items() if len({*map(name_key, pair)}) == 2}
                self._fact.save(**{field: two})
        self.showdowns.rename(old, new)

    def settle(self, entry: Entry) -> None:
        """Marks a game's plain challenge as played, so that it stays gone without that game."""
        pair = self._fact.get("challenges", {}).get(entry.challenge, ())
        if are_the_same(pair, entry.duellists):
            self._shift(entry.challenge or "", "challenges", "played")

    def unsettle(self, entry: Entry) -> None:
        """Puts back the challenge of a game that was other people's."""
        self._shift(entry.challenge or "", "played", "challenges")

    def release(self, duel: Entry) -> None:
        """Makes an open duel a plain one, if its challenge has been settled or called off.

        Otherwise finishing it later would rewrite the bracket, with nobody asked.
        """
        due = (one for one in self._open(self.showdown) if one.id == duel.challenge)
        if not any(challenge.is_between(duel.duellists) for challenge in due):
            self._history.file(duel.kept.id, challenge=None)

    def _shift(self, challenge_id: str, source: str, target: str) -> None:
        if pair := self._fact.get(source, {}).get(challenge_id):
            lists = {source: _without(self._fact.get(source), challenge_id)}
            lists[target] = self._fact.get(target, {}) | {challenge_id: pair}
            front = [challenge_id] if target == "challenges" else []
            self._fact.save(**lists, order=front + self._order())

    def move(self, challenge_id: str, place: int) -> None:
        """Moves a challenge to that place in the queue, counted from 0."""
        self.find(challenge_id)
        others = [one.id for one in self.waiting if one.id != challenge_id]
        others.insert(max(0, place), challenge_id)
        self._fact.save(order=[one for one in self._order() if one not in others] + others)

    def draw_showdown(self, seeds: Sequence[str]) -> None:
        """Begins a showdown, whose first bouts join the back of the queue."""
        self.showdowns.draw(seeds)
        self._fact.save(order=self._order())

    def answered_by(self, names: Collection[str], chosen: str | None) -> str | None:
        """The challenge that a new duel is for. A pair already on the lane may start again."""
        challenges = self.waiting + self._open(self.showdown)
        due = [challenge.id for challenge in challenges if challenge.is_between(names)]
        return chosen if chosen in due else next(iter(due), None)

    def bout_for(self, entry: Entry) -> Challenge | None:
        """The waiting bout that a finished duel from since the draw could be counted as."""
        bout = next((c for c in self.waiting if c.stage and c.is_between(entry.duellists)), None)
        if bout is None or entry.evening != self._fact.number or not entry.result.winners:
            return None
        since_the_draw = self._history.since(self._fact.get("showdown").get("after"))
        return bout if entry in since_the_draw else None

    def has_later_bout(self, entry: Entry) -> bool:
        """Whether either of its players has been in the showdown since."""
        showdown = self._fact.get("showdown")["id"]
        return any(
            (later.challenge or "").startswith(showdown) and later.duellists & entry.duellists
            for later in self._history.since(entry.kept.id)
        )

    def _order(self) -> list[str]:
        """The challenges' ids. Those on the lane keep their places, in case they come back."""
        return [challenge.id for challenge in self._open(self.showdown)]

    def _games(self, challenge: Challenge, status: str) -> list[Entry]:
        return self._history.duels_for(challenge.id, (challenge.left, challenge.right), status)

    def _open(self, showdown: Bracket | None) -> list[Challenge]:
        """The challenges that have no winner, in order.

        A plain one that has come back goes first, and a bout that is newly due goes last.
        """
        plain = (Challenge(key, *pair) for key, pair in self._fact.get("challenges", {}).items())
        due = [challenge for challenge in plain if not self._games(challenge, "finished")]
        if showdown:
            for place, bout in showdown.bouts():
                if bout.left and bout.right and bout.is_due:
                    stage = showdown.round_name(place)
                    due.append(Challenge(bout.id, bout.left, bout.right, stage))
        places = {key: place for place, key in enumerate(self._fact.get("order", ()))}
        return sorted(due, key=lambda one: places.get(one.id, len(places) if one.stage else -1))

    def _catch_up(self) -> None:
        revision = self._fact.store.contents.revision
        if self._revision != revision:
            self._showdown = self.showdowns.current()
            due = self._open(self._showdown)
            waiting = [challenge for challenge in due if not self._games(challenge, "unfinished")]
            self._waiting = self._timed(waiting, lane_is_busy=len(waiting) < len(due))
            self._revision = revision

    def _timed(self, waiting: list[Challenge], lane_is_busy: bool) -> list[Challenge]:
        """Adds the waits: the latest duels' median for each ahead, and half for one that is on."""
        times = self._history.latest_seconds(_DUELS_TIMED) if waiting else []
        minutes = (statistics.median(times or [_USUAL_SECONDS]) + _CHANGEOVER_SECONDS) / 60
        turns = (place + 0.5 if lane_is_busy else place for place in range(len(waiting)))
        return [
            challenge._replace(wait_minutes=max(1, round(ahead * minutes)) if ahead else 0)
            for challenge, ahead in zip(waiting, turns, strict=True)
        ]


def _without(challenges: dict[str, Any], *challenge_ids: str) -> dict[str, Any]:
    return {key: pair for key, pair in challenges.items() if key not in challenge_ids}
