"""The `roster` command: imports, lists, renames, merges and removes the evening's players."""

from argparse import Namespace

from duelstation.commands.make_change import make_change
from duelstation.commands.output import Output
from duelstation.commands.past import warn_of_damage
from duelstation.commands.roster_import import import_sheet, print_player
from duelstation.errors import RecordError
from duelstation.evening import Roster, player_from
from duelstation.evening.changes import EditPlayer, MergePlayers, RemovePlayers
from duelstation.journal import read_offline


def run(args: Namespace, output: Output) -> None:
    try:
        match args.verb:
            case "import":
                import_sheet(args, output)
            case "list":
                _list(args, output)
            case "rename":
                name = player_from({"name": args.new}).name
                receipt = make_change(EditPlayer(args.name, {"name": name}), args.data)
                output.result(str(receipt), name=name, effects=receipt.effects)
            case "merge":
                receipt = make_change(MergePlayers(args.name, args.into), args.data)
                output.result(str(receipt), name=args.into, effects=receipt.effects)
            case "remove":
                receipt = make_change(RemovePlayers(None if args.all else args.names), args.data)
                removed = receipt.counts["removed"]
                output.result(str(receipt), removed=removed, effects=receipt.effects)
    except RecordError as error:
        output.error(str(error))


def _list(args: Namespace, output: Output) -> None:
    store = read_offline(args.data, only_tonight=True)
    warn_of_damage(store)
    players = Roster(store).players
    for player in players:
        print_player(output, player)
    if not players:
        output.remark("The roster is empty; fill it with `duelstation roster import FILE`.")
