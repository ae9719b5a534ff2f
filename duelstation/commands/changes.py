"""The `changes` command: lists the organiser's changes, newest first."""

from argparse import Namespace

from duelstation.commands.output import Output
from duelstation.commands.past import warn_of_damage
from duelstation.evening import Evening
from duelstation.evening.changes import ChangeLog
from duelstation.journal import read_offline


def run(args: Namespace, output: Output) -> None:
    store = read_offline(args.data)
    warn_of_damage(store)
    log = ChangeLog(Evening(store))
    for change in map(log.row, log.numbers):
        mark = "(undone) " if change.undone else ""
        output.result(f"{change.number:5}  {mark}{change.words}", **change._asdict())
    if not log.numbers:
        output.remark("Nothing has been changed yet.")
