"""Changes to past games. A game's lines stay as they were played, and its fact holds the rest."""

from difflib import get_close_matches

from duelstation.errors import RuleError, in_a_row, quoted
from duelstation.evening.brackets import is_bout
from duelstation.evening.changes.change import Change, Done, DraftEvening
from duelstation.evening.changes.people import as_on_roster
from duelstation.evening.entry import Entry
from duelstation.evening.player import name_key
from duelstation.games.huckster import HEALING
from duelstation.record import UNDO, VOID, Action


class Void(Change):
    game: str

    def make(self, draft: DraftEvening) -> Done:
        entry = _correctable(draft, self.game)
        if entry.result.status == "void":
            raise RuleError("That game is already void.")
        if not entry.spec.can_be_voided:
            raise RuleError(f"A {entry.spec.name} cannot be voided.")
        add_line(draft, entry, VOID)
        if entry.challenge and entry.result.status == "finished":
            draft.queue_of(entry.evening).settle(entry)
        return Done(f"{_title(entry)} is void.", [self.game, entry.challenge])


class Restore(Change):
    """Takes back a void."""

    game: str

    def make(self, draft: DraftEvening) -> Done:
        entry = _correctable(draft, self.game)
        if not entry.result.can_restore:
            raise RuleError("That game has no voided result to bring back.")
        add_line(draft, entry, UNDO)
        return Done(f"{_title(entry)} counts again.", [self.game, entry.challenge])


class Credit(Change):
    """Gives a fight to the right players: one name for each of its fighters, in their order."""

    game: str
    names: list[str]
    before: list[str] | None = None  # the names that the organiser was looking at

    def make(self, draft: DraftEvening) -> Done:
        old = _correctable(draft, self.game)
        names = self._checked_names(draft, old)
        doubts = [*filter(None, (_doubt(draft, name) for name in names if name not in old.players))]
        if tuple(names) != old.players:
            draft.history.file(self.game, credits=[*map(list, old.credits), names], renamed=None)
        new = draft.history.entry(self.game)
        new.moves()  # the rules refuse a name that cannot be used
        if new.duellists != old.duellists:
            draft.queue.unsettle(old)
            if (bout := draft.queue.bout_for(new)) and not draft.queue.has_later_bout(new):
                draft.history.file(self.game, challenge=bout.id)
        words = f"{_title(old)} now belongs to {in_a_row(new.result.names)}."
        old_bout = old.challenge if is_bout(old.challenge) else None
        return Done(words, [self.game, old_bout], doubts=doubts)

    def _checked_names(self, draft: DraftEvening, entry: Entry) -> list[str]:
        if not entry.can_credit:
            raise RuleError("Only a fight can be given to other players.")
        if self.before not in (None, list(entry.players)):
            raise RuleError(f"That game has just been given to {in_a_row(entry.result.names)}.")
        if len(self.names) != len(entry.players):
            raise RuleError(f"That fight needs {len(entry.players)} names, not {len(self.names)}.")
        names = as_on_roster(draft, self.names)
        if len(set(map(name_key, names))) < len(names):
            raise RuleError("A player cannot be in one fight twice.")
        return names


class CountAsBout(Change):
    """Counts a duel that was fought before the bracket knew that its pair was due."""

    game: str

    def make(self, draft: DraftEvening) -> Done:
        entry = _correctable(draft, self.game)
        bout = draft.queue.bout_for(entry)
        if bout is None:
            raise RuleError("Those two have no bout waiting.")
        draft.queue.settle(entry)
        draft.history.file(self.game, challenge=bout.id)
        return Done(f"{_title(entry)} counts as their bout ({bout.stage}).", [bout.id])


class Heal(Change):
    names: list[str]

    def make(self, draft: DraftEvening) -> Done:
        for name in self.names:
            draft.add_game(HEALING.name, [Action.of("heal", name)])
        whom = self.names[0] if len(self.names) == 1 else "Everyone"
        return Done(f"{whom} is healed.")


def _doubt(draft: DraftEvening, name: str) -> str:
    """Why a name may be mistyped. With no roster, only one that is like another's is doubted."""
    roster = draft.roster
    if roster.find(name) or roster.is_stand_in(name):
        return ""
    known = [player.name for player in roster.players]
    if not known:
        results = (entry.result for entry in draft.history.entries(draft.number))
        known = [one for result in results for one in result.names]  # with hidden ones masked
    spellings = {name_key(one): one for one in known}
    alike = get_close_matches(name_key(name), spellings, 1)
    if name_key(name) in spellings or not (alike or roster.players):
        return ""
    question = f"; did you mean {spellings[alike[0]]}?" if alike else "."
    return f"Nobody on the roster is called {quoted(name)}{question}"


def _correctable(draft: DraftEvening, game_id: str) -> Entry:
    entry = draft.history.entry(game_id)
    if not draft.history.has(game_id):
        raise RuleError("That game has been undone.")
    if entry.result.status == "unreadable":
        raise RuleError("That game cannot be replayed, so it cannot be corrected.")
    if not entry.kept.closed:
        raise RuleError("That game is still open on the station; finish it there first.")
    return entry


def add_line(draft: DraftEvening, entry: Entry, action: Action) -> None:
    draft.history.file(entry.kept.id, added=[*entry.added, str(action)])


def _title(entry: Entry) -> str:
    return f"Game {entry.kept.number} ({entry.result.title})"
