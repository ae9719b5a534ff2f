"""The `replay` command: plays a record through the rules."""

from argparse import Namespace

from duelstation.commands.output import Output
from duelstation.errors import DuelstationError, RecordError
from duelstation.games import Play
from duelstation.games.base import expect
from duelstation.record import parse_line
from duelstation.system.text import read_text

_LIMIT_MB = 50


def run(args: Namespace, output: Output) -> None:
    play = None
    played = False
    for number, line in enumerate(read_text(args.file, _LIMIT_MB).split("\n"), 1):
        try:
            action = parse_line(line)
            if action is None:
                continue
            if action.verb == "game":
                # If this line is bad, its game's actions must not fall to the game before.
                play = None
                play = Play(*expect(action, "NAME", 1))
            elif play is None:
                raise RecordError("No game is open; begin with a line like `game huckster`.")
            else:
                play.apply(action)
        except DuelstationError as error:
            output.error(f"{args.file}, line {number}: {error}", line=number)
        else:
            played = True
            if args.json:
                output.result("", line=number, **play.state.report())
            else:
                output.result(f"{number:4}  {action!s:26}  {play.state.summary()}".rstrip())
    if not played and not output.status:
        raise RecordError(f"{args.file} has no actions in it.")
