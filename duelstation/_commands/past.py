"""The games that `history`, `standings` and `export` were asked about."""

from argparse import Namespace

from duelstation.evening import Entry, Evening
from duelstation.journal import read_offline


def chosen_games(args: Namespace) -> tuple[Evening, list[Entry]]:
    evening = Evening(read_offline(args.data))
    number = None if args.evening == "all" else evening.check_number(args.evening or evening.number)
    return evening, evening.history.entries(number)
