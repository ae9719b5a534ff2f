"""Makes a command's change: through the running station if there is one, or else in the files."""

from contextlib import closing
from pathlib import Path

from duelstation.commands.past import warn_of_damage
from duelstation.errors import StorageError
from duelstation.evening import Evening, ResultCache
from duelstation.evening.changes import Change, Proposal, Receipt, Undo, as_message, receipt_in
from duelstation.journal import change_offline
from duelstation.system import folder
from duelstation.system.inbox import ask_station


def make_change(change: Change, chosen_folder: Path | None) -> Receipt:
    data = folder.data_folder(chosen_folder)
    data.mkdir(parents=True, exist_ok=True)
    while True:
        with folder.without_station(data) as is_free:
            if is_free:
                return _change_files(change, data)
        if answer := ask_station(data, as_message(change)):
            return receipt_in(answer)


def _change_files(change: Change, data: Path) -> Receipt:
    with change_offline(data) as store:
        warn_of_damage(store)
        evening = Evening(store, ResultCache(data))
        if isinstance(change, Undo):
            return _undo(change, evening, data)
        return Proposal(change, evening).store()


def _undo(change: Undo, evening: Evening, data: Path) -> Receipt:
    """It may be a rule that is undone, and those are in the settings."""
    from duelstation.doctor.storage import read_settings  # both are slow to import
    from duelstation.settings import Settings

    path, backup = folder.settings_files(data)
    settings = read_settings(data)
    proposal = Proposal(change, evening, settings)
    if not proposal.changes_rules:
        return proposal.store()
    if settings.is_on_backup:
        raise StorageError(f"{path} is damaged; start the station, which offers its backup.")
    with closing(Settings(path, backup=backup)) as settings:
        receipt = Proposal(change, evening, settings).store()
    if settings.failure:
        raise StorageError(f"{path} cannot be changed: {settings.failure}.")
    return receipt
