"""The `restore` command: brings back the newest backup in a folder, and keeps what it replaces."""

from argparse import Namespace
from pathlib import Path

from duelstation._commands.output import Output
from duelstation._stick.backup import STEM, Backup, backups_in, read_backup
from duelstation._stick.restore import finish_restore, prepare_restore
from duelstation._stick.saving import plain_errors
from duelstation._system import folder
from duelstation.errors import StorageError


def run(args: Namespace) -> int:
    data = folder.data_folder(args.data)
    if folder.is_claimed(data):
        advice = "stop it first, or choose Station > USB stick on its menu"
        raise StorageError(f"A station is running on {data}; {advice}.")
    with plain_errors(args.folder):
        source, backup = _newest(args.folder)
    with folder.claim(data), plain_errors(data):
        finish_restore(data)  # one that a power cut broke off
        prepare_restore(backup, data)
        replaced = finish_restore(data)
    Output(args.json).result(
        f"Restored {backup.summary} from {source}. What was here before is in {replaced}.",
        folder=str(source),
        games=backup.games,
        players=backup.players,
        replaced=str(replaced),
    )
    return 0


def _newest(place: Path) -> tuple[Path, Backup]:
    """A damaged one is refused. An older one would lack games, so the user must ask for that."""
    if not place.is_dir():
        raise StorageError(f"There is no folder {place}.")
    sources = backups_in(place)
    is_one_itself = place.name.lower().startswith(f"{STEM}-")
    if not sources and (is_one_itself or (place / folder.JOURNAL_NAME).exists()):
        sources = [place]
    if not sources:
        raise StorageError(f"There is no backup in {place}.")
    try:
        return sources[0], read_backup(sources[0])
    except StorageError as error:
        advice = f" To try the one before, restore {sources[1]}." if sources[1:] else ""
        raise StorageError(f"{error}{advice}") from None
