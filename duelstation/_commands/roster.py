"""The `roster` command: imports, lists and removes the evening's players."""

import sys
from argparse import Namespace

from duelstation._commands.output import Output
from duelstation._system.text import read_bytes
from duelstation.errors import RecordError
from duelstation.evening import LIMIT_MB, Player, Roster, read_roster
from duelstation.journal import change_offline, read_offline


def run(args: Namespace) -> int:
    output = Output(args.json)
    try:
        {"import": _import, "list": _list, "remove": _remove}[args.verb](args, output)
    except RecordError as error:
        output.error(str(error))
    return output.status


def _import(args: Namespace, output: Output) -> None:
    source = "Standard input" if args.file == "-" else args.file
    most = LIMIT_MB * 10**6 + 1  # one byte past the limit is enough for the reader to refuse it
    data = sys.stdin.buffer.read(most) if args.file == "-" else read_bytes(args.file, most)
    file = read_roster(data, source)
    with change_offline(args.data) as store:
        roster = Roster(store)
        merged = roster.merge(file.players, file.columns)
    for note in file.notes:
        print(note, file=sys.stderr)
    if args.json:
        for player in file.players:
            _print(output, roster.find(player.name) or player)
    else:
        output.result(f"{merged}. The roster has {len(roster.players)}.")


def _list(args: Namespace, output: Output) -> None:
    players = Roster(read_offline(args.data)).players
    for player in players:
        _print(output, player)
    if not players and not args.json:
        output.result("The roster is empty; fill it with `duelstation roster import FILE`.")


def _remove(args: Namespace, output: Output) -> None:
    with change_offline(args.data) as store:
        roster = Roster(store)
        before = len(roster.players)
        roster.remove([player.name for player in roster.players] if args.all else args.names)
    left = len(roster.players)
    output.result(f"{before - left} removed. The roster has {left}.", removed=before - left)


def _print(output: Output, player: Player) -> None:
    facts = {"deck": player.deck, "talent": player.talent, "skill": player.skill}
    details = [", ".join(player.specialties), *(f"{key} {v}" for key, v in facts.items() if v)]
    text = f"{player.name:24}  {'; '.join(filter(None, details))}".rstrip()
    output.result(text, **player._asdict())
