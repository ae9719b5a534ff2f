"""Makes the organiser's changes on the running station, for its menus, phones and commands."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from duelstation.errors import RuleError, StorageError
from duelstation.evening.changes import Change, Proposal, Receipt
from duelstation.session.core.stored_games import StoredGames
from duelstation.session.modes import Callback, Confirm, ModeStack
from duelstation.settings import Settings


class Unconfirmed(RuleError):
    """A change that has `effects` which the organiser has not agreed to."""

    def __init__(self, effects: list[str]) -> None:
        super().__init__(f"Nothing was done yet. {' '.join(effects)}")
        self.effects = effects


@dataclass
class Organiser:
    _games: StoredGames
    _settings: Settings
    _modes: ModeStack

    def propose(self, change: Change) -> Proposal:
        """What a change would do now."""
        self._games.catch_up()
        return Proposal(change, self._games.evening, self._settings)

    def do(
        self, change: Change, *, confirmed: bool = True, seen: Collection[str] | None = None
    ) -> Receipt:
        """Stores a change. With `seen`, it must have no effects but those."""
        with self._games.journal.together():
            proposal = self.propose(change)
            is_unforeseen = seen is not None and not set(proposal.effects) <= set(seen)
            if is_unforeseen or (proposal.needs_yes and not confirmed):
                raise Unconfirmed(proposal.effects)
            receipt = proposal.store()
        self._games.follow_corrections(proposal.corrected, proposal.changes_bracket)
        return receipt

    def ask(self, change: Change, question: str = "", then: Callback | None = None) -> None:
        """For a menu: does it at once, unless there is a question or an effect to say first."""
        if question:
            self._confirm(change, self.propose(change).effects, question, then)
        else:
            self._do_as_seen(change, [], "Go ahead?", then)

    def wait_until_saved(self, receipt: Receipt, seconds: float) -> None:
        """For any thread but the screen's, before it tells somebody that their change is made."""
        journal = self._games.journal
        settings_failure = None
        if receipt.changes_rules:  # which are all that a change keeps in the settings
            self._settings.flush(seconds)
            settings_failure = self._settings.failure
        if not journal.flush(0 if journal.failure else seconds) or settings_failure:
            cause = journal.failure or settings_failure or "the disk is slow"
            raise StorageError(f"The station has made the change, but it is UNSAVED: {cause}.")

    def _confirm(
        self, change: Change, effects: list[str], question: str, then: Callback | None
    ) -> None:
        agreed = partial(self._do_as_seen, change, effects, question, then)
        self._modes.open(Confirm("Are you sure?", "\n".join([question, *effects]), agreed))

    def _do_as_seen(
        self, change: Change, seen: list[str], question: str, then: Callback | None
    ) -> None:
        try:
            receipt = self.do(change, seen=seen)
        except Unconfirmed as unseen:
            self._confirm(change, unseen.effects, question, then)
            return
        if then:
            then()
        self._modes.tell(" ".join([receipt.words, *receipt.notes]))
