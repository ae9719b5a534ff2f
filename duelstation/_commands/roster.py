"""The `roster` command: imports, lists and removes the evening's players."""

import sys
from argparse import Namespace

from duelstation._commands.output import Output
from duelstation._system.text import read_bytes
from duelstation.errors import RecordError, counted, quoted
from duelstation.evening import LIMIT_MB, Layout, Player, Roster, RosterFile, read_roster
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
    file = read_roster(data, source, _chosen(args.column), args.sheet)
    if args.dry_run:
        _preview(file, args.json, output)
        return
    with change_offline(args.data) as store:
        roster = Roster(store)
        merged = roster.merge(file.players, file.columns)
    if not _is_obvious(file.layout):
        print(_columns_taken(file.layout), file=sys.stderr)
    for note in file.notes:
        print(note, file=sys.stderr)
    if args.json:
        for player in file.players:
            _print(output, roster.find(player.name) or player)
    else:
        output.result(f"{merged}. The roster has {len(roster.players)}.")


def _chosen(flags: list[str]) -> dict[str, list[str]]:
    """The columns for each field, from flags such as name=Surname and skill=."""
    chosen: dict[str, list[str]] = {}
    for flag in flags:
        field, sign, column = flag.partition("=")
        if not sign:
            raise RecordError(
                f"--column takes FIELD=HEADING, as in name=Player, not {quoted(flag)}."
            )
        columns = chosen.setdefault(field.strip().lower(), [])
        if column.strip():
            columns.append(column.strip())
    return chosen


def _preview(file: RosterFile, as_json: bool, output: Output) -> None:
    print(_columns_taken(file.layout), file=sys.stderr if as_json else sys.stdout)
    for note in file.notes:
        print(note, file=sys.stderr)
    for player in file.players:
        _print(output, player)
    if not as_json:
        output.result(f"{counted(len(file.players), 'player')} read; nothing was stored.")


def _is_obvious(layout: Layout) -> bool:
    """Whether each column taken has its field's own name for a heading."""
    return all(
        layout.headings[column].casefold() == field
        for field, columns in layout.taken.items()
        for column in columns
    )


def _columns_taken(layout: Layout) -> str:
    if not layout.taken:
        return "It is a plain list of names."
    fields = []
    for field, columns in layout.taken.items():
        labels = (f"{quoted(layout.headings[at])} (column {at + 1})" for at in columns)
        fields.append(f"{field} from {' + '.join(labels)}")
    return f"Columns taken: {'; '.join(fields)}."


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
