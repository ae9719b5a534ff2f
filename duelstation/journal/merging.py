"""Joins a backup with what has been played since a loss, so that neither is lost."""

from typing import Any

from duelstation.journal.backup_files import CanReplay
from duelstation.journal.checksums import RECORD, Key
from duelstation.journal.contents import CHANGE, EVENING, GAME, LOSS, PLAYER, Contents, KeptGame

_Facts = dict[str, dict[str, Any]]


def merged(
    mine: Contents, backup: Contents, can_replay: CanReplay = bool
) -> tuple[Contents, set[Key]]:
    """The backup's games, then mine. Where both have something, mine stands unless doubted.

    It also gives those that were damaged, and are still not just as they were.
    """
    result, loss = mine.copy(), _loss_after(mine, backup)
    facts, doubted = result.facts, loss.get("doubted", [])
    backup = _without_dropped(backup, mine, {(kind, key) for kind, key, _ in doubted})
    true = {(kind, key): checksum for kind, key, checksum in loss.get("true", [])}
    facts[LOSS] = {at: other for at, other in facts[LOSS].items() if other is not loss}
    # One that differs from what was noted has been changed on purpose since.
    untouched = {
        (kind, key) for kind, key, then in doubted if mine.checksum_of((kind, key)) == then
    }
    for kind, key in untouched:
        if kind != RECORD:
            facts[kind].pop(key, None)
        elif key in backup.games and key in mine.games:
            kept, theirs = mine.games[key], backup.games[key]
            if can_replay(theirs) or not can_replay(kept):
                result.games[key] = _made_whole(kept, theirs, true.get((kind, key)))

    is_new_journal = not loss.get("true") and mine.games.keys().isdisjoint(backup.games)
    in_doubt = {key for kind, key, _ in doubted if kind == EVENING}
    if loss or is_new_journal:
        then = loss.get("tonight", 1)
        if then < backup.tonight:
            _renumber_evenings(facts, backup, then)
        if then < backup.tonight or is_new_journal:
            in_doubt.add(str(backup.tonight))
    for key in in_doubt & facts[EVENING].keys():
        facts[EVENING][key] = _joined(backup.facts[EVENING].get(key, {}), facts[EVENING][key])
    if is_new_journal:  # someone typed in again since the loss has only a name
        for key, fact in facts[PLAYER].items():
            given = {detail: value for detail, value in fact.items() if value}
            facts[PLAYER][key] = backup.facts[PLAYER].get(key, fact) | given

    facts[CHANGE] = _joined_changes(backup.facts[CHANGE], facts[CHANGE])
    games = (backup.games | result.games).values()
    result.games = {kept.id: kept._replace(number=n) for n, kept in enumerate(games, 1)}
    for kind in {*backup.facts, *facts}:
        older = backup.facts[kind]
        if kind == PLAYER and loss and not is_new_journal:  # any others were removed on purpose
            older = {key: fact for key, fact in older.items() if (kind, key) in untouched}
        facts[kind] = older | facts[kind]
    result.commits = max(mine.commits, backup.commits)
    return result, {key for key, checksum in true.items() if result.checksum_of(key) != checksum}


def _without_dropped(backup: Contents, mine: Contents, doubted: set[Key]) -> Contents:
    """The backup, less the facts that a change or an undo has dropped since, such as an evening."""
    backup = backup.copy()
    for number, change in mine.facts[CHANGE].items():
        if change == backup.facts[CHANGE].get(number):
            continue
        for (kind, key, *fields), _, new in change["edits"]:
            is_dropped = not fields and new is None and key not in mine.facts[kind]
            if is_dropped and (kind, key) not in doubted:
                backup.facts[kind].pop(key, None)
    return backup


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


def _renumber_evenings(facts: _Facts, backup: Contents, then: int) -> None:
    """After the loss, the journal gave the number `then` to the backup's last evening."""
    shift = backup.tonight - then
    for game_id, fact in facts[GAME].items():
        if game_id not in backup.games:
            facts[GAME][game_id] = fact | {"evening": fact.get("evening", 1) + shift}
    evenings = {int(key): fact for key, fact in facts[EVENING].items() if key.isdecimal()}
    facts[EVENING] = {str(n + shift if n >= then else n): fact for n, fact in evenings.items()}


def _joined_changes(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """A change that was made since the loss may have taken the number of one in the backup."""
    joined = dict(old)
    numbers = {change["id"]: number for number, change in old.items()}
    last = max(map(int, old), default=0)
    for number in sorted(new, key=int):
        change = new[number]
        if change["id"] in numbers:
            joined[numbers[change["id"]]] = change
        else:
            last = max(last + 1, int(number))
            joined[str(last)] = change
    return joined


def _joined(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """One evening, from its halves before and after the loss."""
    draws = [*old.get("past_showdowns", []), old.get("showdown")]
    draws += [*new.get("past_showdowns", []), new.get("showdown")]
    by_id = {draw["id"]: draw for draw in draws if draw}
    ended = {draw["id"] for half in (old, new) for draw in half.get("past_showdowns", [])}
    going_on = [one for one in by_id if one not in ended]
    showdown = by_id.pop(going_on[-1]) if going_on else None
    played = old.get("played", {}) | new.get("played", {})
    challenges = old.get("challenges", {}) | new.get("challenges", {})
    return {
        "challenges": {key: pair for key, pair in challenges.items() if key not in played},
        "played": played,
        "order": list(dict.fromkeys(old.get("order", []) + new.get("order", []))),
        "showdown": showdown,
        "past_showdowns": list(by_id.values()),
    }
