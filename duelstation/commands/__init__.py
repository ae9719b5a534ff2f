"""One module for each command, with a `run(args, output)`, and `run_command` to call it."""

from argparse import Namespace
from importlib import import_module

from duelstation.commands.output import Output


def run_command(args: Namespace) -> int:
    """Imports and runs the command that `args` names, and returns the exit status."""
    output = Output(args.json)
    import_module(f"duelstation.commands.{args.command}").run(args, output)
    return output.status
