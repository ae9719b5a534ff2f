"""The games that `history`, `standings` and `export` were asked about."""

from argparse import Namespace

from duelstation import _visit
from duelstation.evening._entry import Entry
from duelstation.evening._evening import Evening


def chosen_games(args: Namespace) -> tuple[Evening, list[Entry]]:
    evening = Evening(_visit.look(args.data))
    number = None if args.evening == "all" else evening.check_number(args.evening or evening.number)
    return evening, evening.history.entries(number)
