"""The `undo` command: takes back the organiser's latest change, or with `--redo` that undo."""

from argparse import Namespace

from duelstation.commands.make_change import make_change
from duelstation.commands.output import Output
from duelstation.evening.changes import Redo, Undo


def run(args: Namespace, output: Output) -> None:
    receipt = make_change(Redo() if args.redo else Undo(), args.data)
    assert receipt.logged is not None
    output.result(str(receipt), **receipt.logged._asdict(), effects=receipt.effects)
