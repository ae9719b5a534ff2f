"""The `roster` command: imports, lists, renames, merges and removes the evening's players."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from duelstation._commands.output import Output
from duelstation._commands.past import warn_of_damage
from duelstation._commands.roster_import import import_sheet, print_player
from duelstation.errors import RecordError
from duelstation.evening import (
    Evening,
    Roster,
    effects_of_removing,
    merge_players,
    player_from,
    remove_players,
    rename_player,
)
from duelstation.journal import change_offline, read_offline


def run(args: Namespace) -> int:
    output = Output(args.json)
    try:
        _VERBS[args.verb](args, output)
    except RecordError as error:
        output.error(str(error))
    return output.status


def _list(args: Namespace, output: Output) -> None:
    store = read_offline(args.data, only_tonight=True)
    warn_of_damage(store)
    players = Roster(store).players
    for player in players:
        print_player(output, player)
    if not players and not args.json:
        output.result("The roster is empty; fill it with `duelstation roster import FILE`.")


def _remove(args: Namespace, output: Output) -> None:
    with _changing(args) as evening:
        before = evening.roster.players
        names = [player.name for player in before] if args.all else args.names
        effects = effects_of_removing(evening, names)
        remove_players(evening, names)
    left = len(evening.roster.players)
    removed = len(before) - left
    words = " ".join([f"{removed} removed. The roster has {left}.", *effects])
    output.result(words, removed=removed)


def _rename(args: Namespace, output: Output) -> None:
    name = player_from({"name": args.new}).name
    with _changing(args) as evening:
        player = evening.roster.require(args.name)
        done = rename_player(evening, args.name, player._replace(name=name))
    output.result(done, name=name)


def _merge(args: Namespace, output: Output) -> None:
    with _changing(args) as evening:
        done = merge_players(evening, args.name, args.into)
    output.result(done, name=args.into)


@contextmanager
def _changing(args: Namespace) -> Iterator[Evening]:
    with change_offline(args.data) as store:
        warn_of_damage(store)
        yield Evening(store)


_VERBS = {
    "import": import_sheet,
    "list": _list,
    "rename": _rename,
    "merge": _merge,
    "remove": _remove,
}
