"""Backing up from the screen: from the stick's menu, or on the way out."""

from duelstation.session import Confirm, Rescue, Session
from duelstation.session.core.jobs import Jobs
from duelstation.stick.backup import Backup, save_backup, settings_in_use
from duelstation.stick.drive import open_stick

_AFTER_A_LOSS = (
    "Stored data was lost, and Station > Restore the backup may bring it back. "
    "Back up only what is left? It would become the stick's newest backup."
)


def back_up(session: Session, jobs: Jobs) -> None:
    if job := jobs.unseen:  # the stick does one thing at a time
        session.modes.open(job)
    elif session.games.journal.losses:
        session.modes.open(Confirm("Back up", _AFTER_A_LOSS, lambda: _start(session, jobs)))
    else:
        _start(session, jobs)


def _start(session: Session, jobs: Jobs) -> None:
    # From memory, so that it also rescues what a failing card has not saved.
    journal = session.games.journal
    with journal.together():
        contents = journal.contents.copy()
        revision = journal.contents.revision
        is_rescue = session.way_out.is_unsaved

    def save() -> str:
        backup = Backup(contents, settings_in_use(session.settings))
        with open_stick() as top:
            name = save_backup(backup, top).name
        session.way_out.rescue = Rescue(name, revision) if is_rescue else None
        return f"{backup.summary} are in {name}."

    jobs.save("Backing up", save)
