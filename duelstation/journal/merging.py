"""Joins a backup with what has been played since a loss, so that neither is lost."""

from collections.abc import Callable
from typing import Any, NamedTuple

from duelstation.journal.checksums import RECORD, Key
from duelstation.journal.contents import LOSS, CanReplay, Contents, KeptGame


class Merge(NamedTuple):
    """A merge under way, for code that knows what the facts mean to change `facts` and `backup`.

    The journal then takes both, and where they share a key, `facts` stands.
    """

    mine: Contents  # as it was before the merge
    facts: dict[str, dict[str, Any]]  # mine, less the untouched
    backup: Contents
    loss: dict[str, Any]  # the one that the backup was kept for, if any; losses.py has its fields
    doubted: set[Key]  # what the backup had the better copy of, at that loss
    untouched: set[Key]  # those of them that have not been changed on purpose since
    is_new_journal: bool  # mine was begun afresh, and shares no game with the backup


JoinFacts = Callable[[Merge], object]


def merged(
    mine: Contents, backup: Contents, join_facts: JoinFacts, can_replay: CanReplay
) -> tuple[Contents, set[Key]]:
    """The backup's games, then mine. Where both have something, mine stands unless doubted.

    It also gives those that were damaged, and are still not just as they were.
    """
    result = mine.copy()
    backup = backup.copy()
    loss = _loss_after(mine, backup)
    result.facts[LOSS] = {at: other for at, other in mine.facts[LOSS].items() if other is not loss}
    doubted = {(kind, key): checksum for kind, key, checksum in loss.get("doubted", [])}
    true = {(kind, key): checksum for kind, key, checksum in loss.get("true", [])}
    untouched = {key for key, checksum in doubted.items() if mine.checksum_of(key) == checksum}
    for kind, key in untouched:
        if kind != RECORD:
            result.facts[kind].pop(key, None)
        elif key in backup.games and key in mine.games:
            theirs = backup.games[key]
            if can_replay(theirs) or not can_replay(mine.games[key]):
                result.games[key] = _made_whole(mine.games[key], theirs, true.get((kind, key)))

    is_new_journal = not true and mine.games.keys().isdisjoint(backup.games)
    join_facts(Merge(mine, result.facts, backup, loss, set(doubted), untouched, is_new_journal))
    games = (backup.games | result.games).values()
    result.games = {kept.id: kept._replace(number=n) for n, kept in enumerate(games, 1)}
    for kind, older in backup.facts.items():
        result.facts[kind] = older | result.facts[kind]
    result.commits = max(mine.commits, backup.commits)
    return result, {key for key, checksum in true.items() if result.checksum_of(key) != checksum}


def _made_whole(damaged: KeptGame, theirs: KeptGame, checksum: int | None) -> KeptGame:
    """The backup's copy and, if the checksum proves them sound, the lines that were added since."""
    added = damaged.lines[1 + len(theirs.lines) :]  # its first line marks it as damaged
    text = "\n".join([*theirs.lines, *added])
    tries = (theirs._replace(text=text, closed=closed) for closed in (True, False))
    return next((one for one in tries if one.checksum == checksum), theirs)


def _loss_after(mine: Contents, backup: Contents) -> dict[str, Any]:
    """The loss that this backup was kept for: the first that was noted after it was made."""
    losses = mine.facts[LOSS]
    later = [at for at, loss in losses.items() if int(at) > backup.commits and loss["has_backup"]]
    return losses[min(later, key=int)] if later else {}
