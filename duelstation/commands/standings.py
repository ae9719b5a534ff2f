"""The `standings` command: prints each player's wins, hit rate and best hand."""

from argparse import Namespace

from duelstation.commands.output import Output
from duelstation.commands.past import chosen_past, warn_of_unreadable
from duelstation.evening import standings


def run(args: Namespace, output: Output) -> None:
    with chosen_past(args) as (evening, number):
        entries = evening.history.entries(number)
        table = standings(entries, evening.roster.is_stand_in)
        warn_of_unreadable(entries)
    for place, row in enumerate(table, 1):
        rate = "" if row.hit_rate is None else f", hit {row.hit_rate:.0%} of {row.throws}"
        best = "" if row.best is None else f", best {row.best.label}"
        text = f"{place:3}  {row.name:24}  won {row.wins}, lost {row.losses}{rate}{best}"
        counts = {key: getattr(row, key) for key in ("name", "wins", "losses", "throws", "hits")}
        best_hand = None if row.best is None else row.best.word
        output.result(text, **counts, hit_rate=row.hit_rate, best_hand=best_hand)
    if not table:
        output.remark("No named player has finished a fight.")
