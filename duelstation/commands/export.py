"""The `export` command: writes the history as CSV, as records for `replay`, or as a chronicle."""

import sys
from argparse import Namespace

from duelstation.commands.new_file import write_new
from duelstation.commands.output import Output
from duelstation.commands.past import chosen_past, warn_of_unreadable
from duelstation.errors import DuelstationError, counted
from duelstation.evening import KINDS_WITH_SHOWDOWNS, export


def run(args: Namespace, output: Output) -> None:
    if args.json and not args.out:
        raise DuelstationError("An export is CSV, a record or a page; --json needs --out FILE.")
    with chosen_past(args) as (evening, number):
        entries = evening.history.entries(number)
        showdowns = evening.showdowns(number) if args.kind in KINDS_WITH_SHOWDOWNS else []
        if args.kind == "showdowns" and not showdowns:
            raise DuelstationError("There is no showdown to export; try --evening all.")
        if not (entries or (showdowns and args.kind != "records")):
            raise DuelstationError("There are no games to export; try --evening all.")
        data = export(args.kind, entries, evening, showdowns)
        warn_of_unreadable(entries)
    if args.out is None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    else:
        write_new(args.out, data)
        words = f"Wrote {args.out}, from {counted(len(entries), 'game')}."
        output.result(words, file=str(args.out), games=len(entries))
