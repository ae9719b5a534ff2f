"""The `history` command: lists the games, or tells one step by step."""

from argparse import Namespace

from duelstation._commands.output import Output
from duelstation._commands.past import chosen_games
from duelstation.errors import RuleError
from duelstation.evening import Entry


def run(args: Namespace) -> int:
    output, (evening, entries) = Output(args.json), chosen_games(args)
    if args.game:
        entry = next((e for e in evening.history.entries() if e.kept.number == args.game), None)
        if entry is None:
            raise RuleError(f"There is no game {args.game}; `duelstation history` lists them.")
        _tell(entry, output)
        return 0
    for entry in entries:
        result = entry.result
        output.result(
            f"{entry.kept.number:5}  {result.title}: {result.verdict}",
            number=entry.kept.number,
            evening=entry.evening,
            game=entry.kept.game,
            status=result.status,
            players=result.names,
            winners=result.winners,
        )
    if not entries and not args.json:
        output.result("No games were played that evening.")
    return 0


def _tell(entry: Entry, output: Output) -> None:
    for words, counts, is_correction, undone in entry.log():
        mark = "!" if is_correction else " "
        text = f"{'x' if undone else mark} {words:60}  {counts}".rstrip()
        output.result(text, words=words, counts=counts, correction=is_correction, undone=undone)
