"""The `restore` command: brings back the newest backup in a folder, and keeps what it replaces."""

from argparse import Namespace
from pathlib import Path

from duelstation.commands.output import Output
from duelstation.errors import StorageError
from duelstation.stick.backup import Backup, backups_in, is_backup, read_backup
from duelstation.stick.restore import finish_restore, prepare_restore, read_data_folder, replaced_in
from duelstation.stick.saving import plain_errors
from duelstation.system import folder


def run(args: Namespace, output: Output) -> None:
    data = folder.data_folder(args.data)
    if folder.is_claimed(data):
        advice = "stop it first, or choose Station > USB stick on its menu"
        raise StorageError(f"A station is running on {data}; {advice}.")
    with plain_errors(args.folder):
        source, backup = _newest(args.folder)
    with plain_errors(data):
        data.mkdir(parents=True, exist_ok=True)
        with folder.claim(data):
            prepare_restore(backup, data)
            replaced = finish_restore(data)
            kept = str(replaced) if replaced in replaced_in(data) else None
    words = f"Restored {backup.summary} from {source.resolve()}."
    output.result(
        f"{words} What was here before is in {kept}." if kept else words,
        folder=str(source),
        games=backup.games,
        players=backup.players,
        replaced=kept,
    )


def _newest(place: Path) -> tuple[Path, Backup]:
    """A damaged one is refused. An older one would lack games, so the user must ask for that."""
    if not place.is_dir():
        raise StorageError(f"There is no folder {place}.")
    sources = [place] if is_backup(place) else backups_in(place)
    if not sources:
        return place, read_data_folder(place)
    try:
        return sources[0], read_backup(sources[0])
    except StorageError as error:
        advice = f" To try the one before, restore {sources[1]}." if sources[1:] else ""
        raise StorageError(f"{error}{advice}") from None
