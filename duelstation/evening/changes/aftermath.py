"""Keeps the showdowns sound after any change: one result a bout, and no bout left stranded."""

from collections.abc import Iterable

from duelstation.errors import RuleError
from duelstation.evening.brackets import is_bout
from duelstation.evening.changes.change import DraftEvening
from duelstation.evening.changes.corrections import add_line
from duelstation.evening.changes.line_up import reopen
from duelstation.evening.entry import Entry
from duelstation.evening.evening import Evening
from duelstation.record import VOID


def keep_one_result(before: Evening, draft: DraftEvening, game_ids: Iterable[str]) -> None:
    """Where one of these games has come to count for a bout again, its other duel gives way."""
    for entry in map(draft.history.entry, filter(draft.history.has, game_ids)):
        if not is_bout(entry.challenge) or not (rivals := _rivals(draft, entry.kept.id)):
            continue
        known = _rivals(before, entry.kept.id) if before.history.has(entry.kept.id) else []
        for rival in rivals:
            if any(one.kept.id == rival.kept.id for one in known):
                continue
            if not rival.kept.closed:
                raise RuleError(
                    f"That bout is being fought again, in game {rival.kept.number}; "
                    "finish or void that on the station first."
                )
            add_line(draft, rival, VOID)


def _rivals(evening: Evening, game_id: str) -> list[Entry]:
    """If this game has a result, the same pair's other games for the same bout."""
    entry = evening.history.entry(game_id)
    if entry.result.status != "finished":
        return []
    answers = evening.history.answers(entry.challenge or "")
    theirs = [one for one in answers if one.kept.id != game_id and one.duellists == entry.duellists]
    return [one for one in theirs if one.result.status == "finished" or not one.kept.closed]


def release_unfinished(before: Evening, draft: DraftEvening, touched: list[str]) -> None:
    """Releases each unfinished duel whose bout is no longer due."""
    showdown = before.queue.showdown
    were_due = [bout for _, bout in showdown.bouts() if bout.is_due] if showdown else []
    duels = [entry for bout in were_due for entry in draft.history.answers(bout.id)]
    duels += map(draft.history.entry, touched)  # an undo may have given one its bout back
    for entry in duels:
        is_open_bout = not entry.kept.closed and is_bout(entry.challenge)
        if is_open_bout and entry.result.status == "unfinished":
            draft.queue_of(entry.evening).release(entry)


def reopen_if_undecided(before: Evening, draft: DraftEvening) -> None:
    """Reopens an ended showdown that a correction has left with bouts to fight, if none is on."""
    were_over = {one.bracket.id for one in before.showdowns(before.number) if one.bracket.is_over}
    for showdown in draft.showdowns(draft.number):
        bracket = showdown.bracket
        if bracket.id in were_over and not bracket.is_over and not draft.queue.showdown:
            reopen(draft, bracket.id)
