"""A change that has been tried on a draft, and can now be shown, stored or dropped."""

import secrets
from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol

from duelstation.evening.changes import aftermath
from duelstation.evening.changes.change import RULES, Change, DraftEvening
from duelstation.evening.changes.edits import Edit, differences
from duelstation.evening.changes.effects import Effects
from duelstation.evening.changes.log import ChangeLog, Logged, Redo, Undo
from duelstation.evening.evening import Evening
from duelstation.games.huckster.house_rules import OPTIONS
from duelstation.journal import CHANGE, FACE, GAME

_RULE_NAMES = "damage", *(option.name for option in OPTIONS)


class RuleStore(Protocol):
    """The settings, whose keys include `rules.NAME`."""

    def __getitem__(self, key: str) -> Any: ...

    def __setitem__(self, key: str, value: Any) -> None: ...


class Receipt(NamedTuple):
    """What a stored change did. One that changed nothing is not `logged`."""

    words: str
    effects: list[str]
    notes: list[str]
    logged: Logged | None
    counts: dict[str, int]
    changes_rules: bool = False

    def __str__(self) -> str:
        return " ".join([self.words, *self.effects, *self.notes])


class Proposal:
    """Raises a DuelstationError if the change is refused. Nothing changes until `store`.

    Only a change to the rules needs the settings.
    """

    def __init__(self, change: Change, evening: Evening, settings: RuleStore | None = None) -> None:
        self._change = change
        self._evening = evening
        self._settings = settings
        self._rules = {name: settings[f"rules.{name}"] for name in _RULE_NAMES if settings}
        self.draft = draft = DraftEvening(evening, self._rules)
        self._done = done = change.make(draft)
        aftermath.keep_one_result(evening, draft, self._touched_games())
        aftermath.release_unfinished(evening, draft, self._touched_games())
        edits = list(self._edits())
        # These are the games whose results may differ, as a new spelling's do not.
        game_edits = (edit.path[1:] for edit in edits if edit.path[0] == GAME)
        self.corrected = {game_id for game_id, field, *_ in game_edits if field != "renamed"}
        if self.corrected and not isinstance(change, Undo):
            aftermath.reopen_if_undecided(evening, draft)
        effects = Effects(evening, draft, done, self.corrected)
        self.words = done.words
        self.effects = [*done.doubts, *effects.weighty, *effects.slight]
        self.needs_yes = bool(done.doubts or effects.weighty)
        self.notes = list(done.notes)
        self.counts = dict(done.counts)
        is_draw_edited = any("showdown" in edit.path[2:] for edit in edits)
        self.changes_bracket = is_draw_edited or draft.queue.showdown != evening.queue.showdown
        self.changes_rules = draft.rules != self._rules

    def store(self) -> Receipt:
        """Saves it as one commit. The evening must not have changed since it was tried."""
        evening = self._evening
        drafted = self.draft.store.contents
        edits = [list(edit) for edit in self._edits()]
        effects = self.effects[len(self._done.doubts) :]
        if not (edits or isinstance(self._change, Undo)):
            return Receipt(self.words, effects, self.notes, None, self.counts)
        with evening.store.together():
            for game_id in self._touched_games():
                if game_id not in evening.store.contents.games:
                    kept = drafted.games[game_id]
                    evening.store.add_game(game_id, kept.game, kept.lines, closed=True)
            for kind, key in self.draft.store.touched:
                if kind != RULES:
                    evening.set_facts(kind, {key: drafted.facts[kind].get(key)})
            logged = self._log(edits)
        for name, value in self.draft.rules.items():
            if self._settings and value != self._rules[name]:
                self._settings[f"rules.{name}"] = value
        return Receipt(self.words, effects, self.notes, logged, self.counts, self.changes_rules)

    def _log(self, edits: list[list[Any]]) -> Logged:
        log = ChangeLog(self._evening)
        if isinstance(self._change, Undo):
            number = self._change.choose(log).number
            undone = False if isinstance(self._change, Redo) else log.moment
            fact = log.facts[str(number)] | {"undone": undone}
        else:
            number = log.next_number
            fact = {"id": secrets.token_hex(6), "words": self.words}
            if self._done.renamed:
                fact["renamed"] = list(self._done.renamed)
        fact |= {"edits": edits, "after": self._evening.history.last_id}
        self._evening.set_facts(CHANGE, {str(number): fact})
        return log.row(number)

    def _touched_games(self) -> list[str]:
        return [key for kind, key in self.draft.store.touched if kind == GAME]

    def _edits(self) -> Iterator[Edit]:
        before = self._evening.store.contents
        for kind, key in self.draft.store.touched:
            if kind == FACE:  # it outlasts its pack, so an undo finds it there
                continue
            new: Any = self.draft.store.contents.facts[kind].get(key)
            old: Any
            if kind == RULES:
                old = self._rules
            elif kind != GAME:
                old = before.facts[kind].get(key)
            elif key in before.games:
                # Wounds are only noted to save replaying, and the history keeps them right.
                old = before.facts[kind].get(key, {}) | {"wounds": new.get("wounds")}
            else:
                old = new | {"undone": True}  # a game is never deleted, so an undo hides it
            yield from differences([kind, key], old, new)
