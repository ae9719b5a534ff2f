"""The organiser's commands, from the screen or a phone. Each says what it did, or why not."""

import random
from collections.abc import Sequence
from dataclasses import replace

from duelstation._session.stored_games import StoredGames
from duelstation.errors import RuleError
from duelstation.evening import (
    Entry,
    Player,
    effects_of_removing,
    merge_players,
    name_key,
    player_from,
    remove_players,
    rename_player,
)
from duelstation.games.huckster import FIGHT, HEALING, HouseRules
from duelstation.record import UNDO, VOID, Action
from duelstation.settings import Settings


class Organiser:
    def __init__(self, games: StoredGames, settings: Settings) -> None:
        self._games, self._evening, self._settings = games, games.evening, settings

    def as_on_roster(self, typed: Sequence[str]) -> list[str]:
        """Typed names, checked, and spelt as on the roster for those who are on it."""
        find = self._evening.roster.find
        return [(find(name) or player_from({"name": name})).name for name in typed]

    def save_player(self, player: Player, was: str = "") -> str:
        """Adds a player, or changes the one whose name `was` this."""
        roster = self._evening.roster
        known = roster.find(was or player.name)
        if was and not known:
            raise RuleError(f"{was} is no longer on the roster.")
        if known and not was:
            raise RuleError(f"{known.name} is already on the roster.")
        if known and known.name != player.name:
            return self._renamed(was, player.name, rename_player(self._evening, was, player))
        roster.merge([player])
        return f"{player.name} is {'saved' if was else 'on the roster'}."

    def merge_players(self, source: str, into: str) -> str:
        (kept,) = self.as_on_roster([into])
        return self._renamed(source, kept, merge_players(self._evening, source, kept))

    def _renamed(self, old: str, new: str, done: str) -> str:
        """Follows a new name into the pair that the next duel starts with."""
        for key in "duel.left", "duel.right":
            if name_key(self._settings[key]) == name_key(old):
                self._settings[key] = new
        unfinished = (self._evening.history.entry(match.id) for match in self._games.waiting)
        if any(new in dict(entry.renamed).values() for entry in unfinished):
            return f"{done} An unfinished game shows the old name until it ends."
        return done

    def ask_before_removing(self, name: str) -> str:
        effects = effects_of_removing(self._evening, [name])
        return " ".join([f"Take {name} off the roster?", *effects, "Their games stay."])

    def remove_player(self, name: str) -> str:
        effects = effects_of_removing(self._evening, [name])
        remove_players(self._evening, [name])
        return " ".join([f"{name} is off the roster.", *effects])

    def add_challenge(self, left: str, right: str) -> str:
        names, roster = self.as_on_roster([left, right]), self._evening.roster
        self._evening.queue.add(*names)
        remarks = (f" {name} is not on the roster." for name in names if not roster.find(name))
        return f"{' v '.join(names)} is in the queue.{''.join(remarks)}"

    def move_challenge(self, challenge_id: str, place: int) -> str:
        self._evening.queue.move(challenge_id, place)
        return ""

    def withdraw(self, challenge_id: str) -> str:
        challenge = self._evening.queue.find(challenge_id)
        self._evening.queue.withdraw(challenge_id)
        return f"{challenge.title} is withdrawn."

    def walk_over(self, challenge_id: str, winner: str) -> str:
        """Stores a duel in which the other player yields before the first throw."""
        games, challenge = self._games, self._evening.queue.find(challenge_id)
        if winner not in (challenge.left, challenge.right):
            raise RuleError(f"{winner} is not in that challenge.")
        loser = challenge.right if winner == challenge.left else challenge.left
        fighters = [Action.of("fighter", name, 52) for name in (challenge.left, challenge.right)]
        with games.journal.together():
            opening = [*fighters, Action.of("yield", loser)]
            games.close(games.begin(FIGHT.name, opening, challenge=challenge_id))
        games.last_finished = None
        return f"{winner} wins by a walkover."

    def both_absent(self, challenge_id: str) -> str:
        """Settles a bout without sending either player on."""
        queue = self._evening.queue
        bout = queue.find(challenge_id)
        if not bout.stage:
            raise RuleError("That is not a showdown's bout; withdraw it instead.")
        places = queue.showdowns.places_of([bout.left, bout.right])
        queue.showdowns.withdraw(places)
        return f"{bout.left} and {bout.right} are out of the showdown."

    def bring_back(self, showdown_id: str, seat: int) -> str:
        name = self._evening.queue.showdowns.bring_back(showdown_id, seat)
        return f"{name} is back in the showdown."

    def draw_showdown(self, names: Sequence[str]) -> str:
        seeds = list(names)
        random.shuffle(seeds)
        self._evening.queue.draw_showdown(seeds)
        return f"The showdown is drawn, for {len(seeds)} players."

    def end_showdown(self, showdown_id: str) -> str:
        queue = self._evening.queue
        if not queue.showdown or queue.showdown.id != showdown_id:
            raise RuleError("That showdown has already been ended.")
        queue.showdowns.end()
        return "The showdown is ended. Its games stay in the history."

    def new_evening(self, after: int) -> str:
        """Begins the next evening, if tonight is still the one that the organiser saw."""
        if after != self._evening.number:
            raise RuleError(f"It is already evening {self._evening.number}.")
        self._evening.begin_next()
        return f"Evening {self._evening.number} has begun."

    def set_rule(self, name: str, value: str) -> str:
        HouseRules().set(name, value)  # for its words on a bad name or value
        self._settings[f"rules.{name.lower()}"] = value.lower()
        return "Saved, for games that begin from now on."

    def heal(self, *names: str) -> None:
        for name in names:
            self._games.close(self._games.begin(HEALING.name, [Action.of("heal", name)]))

    def void(self, game_id: str) -> str:
        entry = self._correctable(game_id)
        if entry.result.status == "void":
            raise RuleError("That game is already void.")
        if not entry.spec.can_be_voided:
            raise RuleError(f"A {entry.spec.name} cannot be voided.")
        self._amend(entry, VOID)
        return "The game is void."

    def restore(self, game_id: str) -> str:
        """Takes back a void."""
        entry = self._correctable(game_id)
        if not entry.result.can_restore:
            raise RuleError("That game has no voided result to bring back.")
        self._amend(entry, UNDO)
        return "The result counts again."

    def credit(self, game_id: str, names: Sequence[str]) -> str:
        """Gives a fight to the right players: one name for each of its fighters, in their order."""
        entry = self._correctable(game_id)
        before = entry.players
        if not entry.can_credit:
            raise RuleError("Only a fight can be given to other players.")
        if len(names) != len(before):
            raise RuleError(f"That fight needs {len(before)} names, not {len(names)}.")
        if len(set(map(name_key, names))) < len(names):
            raise RuleError("A player cannot be in one fight twice.")
        if tuple(names) != before:
            credits = *entry.credits, tuple(names)
            self._file_credit(entry, replace(entry, credits=credits, renamed=()))
        return f"The fight now belongs to {' and '.join(names)}."

    def count_as_bout(self, game_id: str) -> None:
        """Counts a duel that was fought before the bracket knew that its pair was due."""
        bout = self._evening.queue.bout_for(self._correctable(game_id))
        if bout is None:
            raise RuleError("Those two have no bout waiting.")
        self._evening.history.file(game_id, challenge=bout.id)

    def _file_credit(self, old: Entry, new: Entry) -> None:
        new.moves()  # the rules refuse a name that cannot be used
        history, queue, game_id = self._evening.history, self._evening.queue, old.kept.id
        with self._games.journal.together():
            history.file(game_id, credits=[list(names) for names in new.credits], renamed=None)
            if new.duellists != old.duellists:
                queue.unsettle(old)
                if queue.bout_for(history.entry(game_id)) and not queue.has_later_bout(new):
                    self.count_as_bout(game_id)
        self._forbid_reopening(game_id)

    def _correctable(self, game_id: str) -> Entry:
        entry = self._evening.history.entry(game_id)
        if entry.result.status == "unreadable":
            raise RuleError("That game cannot be replayed, so it cannot be corrected.")
        if not entry.kept.closed:
            raise RuleError("That game is still open on the station; finish it there first.")
        return entry

    def _amend(self, entry: Entry, action: Action) -> None:
        self._games.journal.append(entry.kept.id, len(entry.kept.lines), action)
        self._forbid_reopening(entry.kept.id)

    def _forbid_reopening(self, game_id: str) -> None:
        """Forgets the game's match in memory, which knows nothing of a correction."""
        if self._games.last_finished and self._games.last_finished.id == game_id:
            self._games.last_finished = None
