"""Finds what a journal has lost, from its checksums, its mark and its backups. It writes nothing.

A loss becomes a fact, filed under the number of the commit that stores it, and stays until the
backup is restored or the organiser has been told. Its fields are:

- `words`: what was lost, for the organiser.
- `has_backup`: whether a backup holds some of it.
- `tonight`: the evening that the journal then thought it was.
- `doubted`: the games and facts of which the backup's copy is the better, each as its kind, its
  key and its checksum at the time. One that has changed since was changed on purpose.
- `true`: the same for those that failed their checksums, with the checksum that each should have.
"""

import os
from pathlib import Path
from typing import Any, NamedTuple

from duelstation.errors import counted
from duelstation.journal import backup_files, format_1
from duelstation.journal.checksums import RECORD, Key
from duelstation.journal.commit_mark import read_mark
from duelstation.journal.contents import LOSS, PLAYER, STORED_KINDS, Contents
from duelstation.journal.loss_words import listed
from duelstation.journal.reading import Salvage, read_file
from duelstation.journal.sqlite_file import DamagedError
from duelstation.system.folder import BACKUPS_NAME


class Examined(NamedTuple):
    """All that is sound in a journal, with any new loss among its facts."""

    contents: Contents
    is_spoilt: bool  # the file must be set aside, and not written to
    has_new_loss: bool
    is_blank: bool  # there was no file, or nothing could be read from it


def examine(path: Path, *, leave_no_trace: bool = False) -> Examined:
    promised, counts = promised_commits(path)
    reading = _read(path, leave_no_trace)
    contents = reading.contents
    if contents.commits < 0:
        contents.commits = promised
    # Backups from before a loss that is already known say nothing new.
    copies = [copy for copy, count in counts.items() if count >= last_loss(contents)]
    loss = None
    if reading.is_spoilt or contents.commits < promised or _needs_comparing(reading, copies):
        loss = _loss(reading, backup_files.best_of(copies) or Contents(), promised)
    if loss:
        contents.commits = max(contents.commits, promised) + 1
        contents.facts[LOSS][str(contents.commits)] = loss
    return Examined(contents, reading.is_spoilt, bool(loss), not reading.version)


def promised_commits(path: Path) -> tuple[int, dict[Path, int]]:
    """How many commits the mark and the backups say that it has had, and each backup's count.

    Ask before reading the journal, since a running station may be adding to all three.
    """
    copies = backup_files.stored_in(path.parent / BACKUPS_NAME)
    counts = {copy: backup_files.commits_in(copy) or 0 for copy in copies}
    return max([read_mark(path), *counts.values()]), counts


def last_loss(contents: Contents) -> int:
    """The commit that noted the latest loss that a backup could mend, or 0."""
    losses = list(contents.facts[LOSS].items())
    return max((int(at) for at, loss in losses if loss["has_backup"]), default=0)


def words_of_losses(contents: Contents) -> list[str]:
    return [loss["words"] for loss in list(contents.facts[LOSS].values())]


def _read(path: Path, leave_no_trace: bool) -> Salvage:
    try:
        os.stat(path)
        return read_file(path, leave_no_trace=leave_no_trace)
    except (FileNotFoundError, NotADirectoryError):
        return Salvage()
    except DamagedError:
        return Salvage(is_spoilt=True)


def _needs_comparing(reading: Salvage, copies: list[Path]) -> bool:
    """Whether the counts of commits prove nothing: it has none, or is another station's."""
    if not copies:
        return False
    first = backup_files.first_game_in(copies[-1])
    return reading.version < 2 or (first is not None and first not in reading.contents.games)


def _loss(reading: Salvage, backup: Contents, promised: int) -> dict[str, Any] | None:
    """The fact that tells what is wrong, if anything is."""
    mine = reading.contents
    absent = {(RECORD, game_id) for game_id in backup.games.keys() - mine.games.keys()}
    mendable = {key for key in reading.lost if backup.checksum_of(key) is not None}
    is_behind = _is_behind(reading, backup)
    is_comparable = reading.version == 1 and not is_behind and not absent - reading.lost
    altered = format_1.altered(mine, backup) - reading.lost if is_comparable else set()
    doubted = mendable | altered | (_differing(mine, backup) if is_behind else set())
    # Without checksums, there is no knowing whom a spoilt file has dropped.
    if is_behind or (reading.version < 2 and (reading.is_spoilt or altered)):
        doubted |= {(PLAYER, key) for key in backup.facts[PLAYER] if key not in mine.facts[PLAYER]}

    said = [_damage_in_words(reading)] if reading.is_spoilt else []
    if altered:
        what = listed(mine, altered)
        said.append(f"The stored games and their backup disagree on {what}, so one is damaged.")
    if is_behind or absent - reading.lost:
        sizes = f"it holds {counted(len(mine.games), 'game')}, and the backup {len(backup.games):,}"
        said.append(f"The station is behind its backup: {sizes}.")
    if (unheld := promised - max(mine.commits, backup.commits)) > 0:
        said.append(f"No backup holds the last {counted(unheld, 'change')}, now lost.")
    elif reading.version > 1 and reading.is_spoilt and not (reading.lost or absent or is_behind):
        said.append("Nothing was lost.")
    if not said:
        return None
    may_lack = reading.version == 1 and reading.is_spoilt and _keys(backup) - _keys(mine)
    return {
        "words": " ".join(said),
        "has_backup": bool(doubted or absent or is_behind or may_lack),
        "tonight": mine.tonight,
        "true": [[*key, checksum] for key, checksum in reading.checksums.items()],
        "doubted": [[*key, mine.checksum_of(key)] for key in sorted(doubted)],
    }


def _is_behind(reading: Salvage, backup: Contents) -> bool:
    """Whether the backup holds a later moment of this same journal."""
    mine = reading.contents
    if not reading.version:
        return not backup.is_empty
    if mine.games.keys() - backup.games.keys():
        return False
    if reading.version > 1 or backup.commits:
        return mine.commits < backup.commits
    return format_1.is_behind(mine, backup, reading.lost)


def _keys(contents: Contents) -> set[Key]:
    facts = {(kind, key) for kind in STORED_KINDS for key in contents.facts[kind]}
    return facts | {(RECORD, game_id) for game_id in contents.games}


def _differing(mine: Contents, backup: Contents) -> set[Key]:
    return {key for key in _keys(mine) if mine.checksum_of(key) != backup.checksum_of(key)}


def _damage_in_words(reading: Salvage) -> str:
    if not reading.version:
        return "The stored games are damaged, and none can be read."
    cost = f" That cost {listed(reading.contents, reading.lost)}." if reading.lost else ""
    return f"The stored games are damaged.{cost}"
