"""The `backup` command: copies the games and settings to a folder, such as a USB stick."""

import sys
from argparse import Namespace
from pathlib import Path

from duelstation.commands.output import Output
from duelstation.doctor.storage import read_settings
from duelstation.errors import StorageError
from duelstation.journal import read_offline
from duelstation.stick.backup import Backup, save_backup, settings_in_use
from duelstation.stick.saving import plain_errors
from duelstation.system.folder import JOURNAL_NAME, SETTINGS_NAME, data_folder


def run(args: Namespace, output: Output) -> None:
    data = data_folder(args.data)
    store = read_offline(data)
    if store.warning:  # the copy would pass for the newest, and hide a whole one
        raise StorageError(f"Nothing was copied; start the station first. {store.warning}")
    if not any((data / name).exists() for name in (JOURNAL_NAME, SETTINGS_NAME)):
        raise StorageError(f"There is nothing to back up in {data}.")
    settings = read_settings(data)
    if settings.problems and not settings.is_on_backup:
        print(f"{settings.problems[0]} The file is copied as it is.", file=sys.stderr)
    backup = Backup(store.contents, settings_in_use(settings))
    with plain_errors(args.folder):
        _make(args.folder)
        saved = save_backup(backup, args.folder)
    words = f"Copied {backup.summary} to {saved}."
    output.result(words, folder=str(saved), games=backup.games, players=backup.players)


def _make(folder: Path) -> None:
    """Makes only the last part, since a longer path that is missing is likely a stick that is."""
    if folder.exists() and not folder.is_dir():
        raise StorageError(f"{folder} is a file, not a folder.")
    if not folder.parent.is_dir():
        raise StorageError(f"There is no folder {folder.parent}.")
    folder.mkdir(exist_ok=True)
