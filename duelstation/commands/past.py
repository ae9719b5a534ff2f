"""The games that `history`, `standings` and `export` were asked about."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from duelstation.evening import Entry, Evening, ResultCache, Showdown
from duelstation.journal import OfflineStore, read_offline
from duelstation.system.folder import data_folder


class Past(NamedTuple):
    evening: Evening
    number: int | None  # of the evening that was asked about; None for all

    @property
    def entries(self) -> list[Entry]:
        return self.evening.history.entries(self.number)

    @property
    def showdowns(self) -> list[Showdown]:
        return self.evening.showdowns(self.number)


@contextmanager
def chosen_past(args: Namespace, *, needs_all: bool = False) -> Iterator[Past]:
    """The evening that `--evening` names. Results that had to be replayed are kept afterwards."""
    store = read_offline(args.data, only_tonight=args.evening is None and not needs_all)
    warn_of_damage(store)
    evening = Evening(store, ResultCache(data_folder(args.data)))
    number = None if args.evening == "all" else evening.check_number(args.evening or evening.number)
    try:
        yield Past(evening, number)
    finally:
        evening.results.save()


def warn_of_damage(store: OfflineStore) -> None:
    if store.warning:
        print(store.warning, file=sys.stderr)


def warn_of_unreadable(entries: list[Entry]) -> None:
    for entry in entries:
        if entry.result.status == "unreadable":
            print(
                f"Game {entry.kept.number} does not count. {entry.result.verdict}", file=sys.stderr
            )
