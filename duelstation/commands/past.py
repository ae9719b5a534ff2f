"""The games that `history`, `standings` and `export` were asked about."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from duelstation.evening import Entry, Evening, ResultCache
from duelstation.journal import OfflineStore, read_offline
from duelstation.system.folder import data_folder


@contextmanager
def chosen_past(args: Namespace, needs_all: bool = False) -> Iterator[tuple[Evening, int | None]]:
    """What is stored, and the evening that `--evening` names: None for all.

    Results that had to be replayed are kept afterwards.
    """
    store = read_offline(args.data, only_tonight=args.evening is None and not needs_all)
    warn_of_damage(store)
    evening = Evening(store, ResultCache(data_folder(args.data)))
    number = None if args.evening == "all" else evening.check_number(args.evening or evening.number)
    try:
        yield evening, number
    finally:
        evening.results.save()


def warn_of_damage(store: OfflineStore) -> None:
    if store.warning:
        print(store.warning, file=sys.stderr)


def warn_of_unreadable(entries: list[Entry]) -> None:
    for entry in entries:
        result = entry.result
        if result.status == "unreadable":
            print(f"Game {entry.kept.number} does not count. {result.verdict}", file=sys.stderr)
