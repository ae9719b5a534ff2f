"""Who is waiting for the lane tonight: challenges, and the bouts of a showdown."""

import statistics
import uuid
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from duelstation.errors import RuleError, in_a_row
from duelstation.evening.adventure import Adventure, Foe
from duelstation.evening.brackets import Bracket
from duelstation.evening.challenge import Challenge, with_rests
from duelstation.evening.entry import Entry
from duelstation.evening.evening_fact import EveningFact
from duelstation.evening.history import History
from duelstation.evening.player import are_the_same, name_key, with_new_name
from duelstation.evening.showdowns import Showdowns
from duelstation.games.huckster.limits import MAX_PLAYERS

MAX_CHALLENGES = 200
_USUAL_SECONDS = 180  # until a duel has been timed
_CHANGEOVER_SECONDS = 30
_DUELS_TIMED = 9


class Queue:
    """An evening's challenges. One leaves while its duel is on, and returns if that is void."""

    def __init__(self, fact: EveningFact, history: History, adventure: Adventure) -> None:
        self._adventure = adventure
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
        return self._add([left, right])

    def add_fight(self, party: Sequence[str], foe: str) -> str:
        """Adds a fight with the adventure's foe that has this id."""
        self._adventure.foe(foe)
        if not 1 <= len(set(map(name_key, party))) == len(party) <= MAX_PLAYERS:
            raise RuleError(f"A party has 1 to {MAX_PLAYERS} different players.")
        new = self._add(list(party))
        self._fact.save(foes=self._foes | {new: foe})
        return new

    def _add(self, names: list[str]) -> str:
        if sum(not challenge.stage for challenge in self._open(self.showdown)) >= MAX_CHALLENGES:
            raise RuleError(f"The queue is full, at {MAX_CHALLENGES} challenges.")
        new = uuid.uuid4().hex[:12]
        challenges = self._fact.get("challenges", {}) | {new: names}
        self._save_order([*self._order(), new], challenges=challenges)
        return new

    def withdraw(self, challenge_id: str) -> None:
        if self.find(challenge_id).stage:
            raise RuleError("A showdown bout needs a walkover, or both players marked as absent.")
        self._fact.save(challenges=_without(self._fact.get("challenges"), challenge_id))

    def withdraw_players(self, names: Collection[str]) -> None:
        """Drops their duels, played ones too, so that no correction brings one back."""
        keys = set(map(name_key, names))
        self._recast(lambda players: [name for name in players if name_key(name) not in keys])
        self.showdowns.remove(names)

    def rename(self, old: str, new: str) -> None:
        """A challenge between the two names goes, since they are now one player."""
        self._recast(lambda players: with_new_name(players, old, new))
        self.showdowns.rename(old, new)

    def _recast(self, changed: Callable[[list[str]], list[str]]) -> None:
        """Changes each challenge's players. A duel needs two of them, and a party one."""
        for field in "challenges", "played":
            kept = {}
            for key, players in self._fact.get(field, {}).items():
                names = list({name_key(name): name for name in changed(players)}.values())
                if len(names) >= (1 if key in self._foes else 2):
                    kept[key] = names
            if self._fact.get(field):
                self._fact.save(**{field: kept})

    def settle(self, entry: Entry) -> None:
        """Marks a game's plain challenge as played, so that it stays gone without that game."""
        pair = self._fact.get("challenges", {}).get(entry.challenge, ())
        if entry.challenge in self._foes or are_the_same(pair, entry.duellists):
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
            self._save_order(front + self._order(), **lists)

    def move(self, challenge_id: str, place: int) -> None:
        """Moves a challenge to that place in the queue, counted from 0."""
        self.find(challenge_id)
        others = [one.id for one in self.waiting if one.id != challenge_id]
        others.insert(max(0, place), challenge_id)
        on_the_lane = [one for one in self._order() if one not in others]
        self._fact.save(order=on_the_lane + others, arranged=others)

    def draw_showdown(self, seeds: Sequence[str]) -> None:
        """Begins a showdown, whose first bouts join the back of the queue."""
        self.showdowns.draw(seeds)
        self._save_order(self._order())

    def fight_of(self, party: Collection[str], foe: str) -> Challenge | None:
        """The first that is waiting of this party's fights with that foe."""
        theirs = (one for one in self.waiting if are_the_same(one.party, party))
        return next((one for one in theirs if one.foe == foe), None)

    def answered_by(self, names: Collection[str], chosen: str | None) -> str | None:
        """The challenge that a new fight is for. A pair already on the lane may start again."""
        if chosen in self._foes:
            return chosen if chosen in self._order() else None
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

    @property
    def _arranged(self) -> list[str]:
        """Those that keep their places: all of a queue that was stored before there were rests."""
        return self._fact.get("arranged", self._fact.get("order", []))

    def _save_order(self, order: list[str], **others: object) -> None:
        self._fact.save(order=order, arranged=self._arranged, **others)

    @property
    def _foes(self) -> dict[str, str]:
        """The foe's id, for each challenge that has one."""
        return self._fact.get("foes", {})

    def _games(self, challenge: Challenge, status: str) -> list[Entry]:
        pair = None if challenge.foe else challenge.players  # a party may change at the lane
        return self._history.duels_for(challenge.id, pair, status)

    def _plain(self) -> Iterator[Challenge]:
        """Those that are no showdown's. A fight is left out while the adventure lacks its foe."""
        for key, names in self._fact.get("challenges", {}).items():
            if key not in self._foes:
                yield Challenge(key, *names)
            elif isinstance(foe := self._adventure.parts.get(self._foes[key]), Foe):
                yield Challenge(key, in_a_row(names), foe.called, "", 0, (*names,), self._foes[key])

    def _fought_last(self) -> list[str]:
        """The players of the lane's latest real fight, and of any that is on a phone."""
        names: list[str] = []
        has_latest = False
        games = self._fact.store.contents.games
        for game_id in reversed(self._history.ids(self._fact.number)):
            if has_latest and games[game_id].closed:
                continue
            entry = self._history.entry(game_id)
            if (has_latest and not entry.is_away) or not entry.spec.has_standings:
                continue
            if entry.result.status in ("finished", "unfinished") and not entry.is_walkover:
                names += (tally.name for tally in entry.result.tallies)
                has_latest |= not entry.is_away
        return names

    def _open(self, showdown: Bracket | None) -> list[Challenge]:
        """The challenges that have no winner, in order.

        A plain one that has come back goes first, and a bout that is newly due goes last.
        """
        due = [challenge for challenge in self._plain() if not self._games(challenge, "finished")]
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
            playing = [name for one in due if one not in waiting for name in one.players]
            if len(waiting) > 1:
                tired = playing + self._fought_last()
                waiting = with_rests(waiting, tired, self._arranged)
            self._waiting = self._timed(waiting, lane_is_busy=bool(playing))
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


def _without(challenges: dict[str, Any], challenge_id: str) -> dict[str, Any]:
    return {key: pair for key, pair in challenges.items() if key != challenge_id}
