"""The `roster` command: imports, lists, renames, merges and removes the evening's players."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from duelstation._commands.output import Output
from duelstation._commands.past import warn_of_damage
from duelstation._system.text import read_bytes
from duelstation.errors import RecordError, counted, quoted
from duelstation.evening import (
    LIMIT_MB,
    Evening,
    Layout,
    Player,
    Roster,
    RosterFile,
    chosen_columns,
    effects_of_removing,
    merge_players,
    player_from,
    read_roster,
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


def _import(args: Namespace, output: Output) -> None:
    source = "Standard input" if args.file == "-" else args.file
    most = LIMIT_MB * 10**6 + 1  # one byte past the limit is enough for the reader to refuse it
    data = sys.stdin.buffer.read(most) if args.file == "-" else read_bytes(args.file, most)
    file = read_roster(data, source, chosen_columns(args.column), args.sheet)
    if args.dry_run:
        _preview(file, args.json, output)
        return
    with change_offline(args.data) as store:
        warn_of_damage(store)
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
    store = read_offline(args.data, only_tonight=True)
    warn_of_damage(store)
    players = Roster(store).players
    for player in players:
        _print(output, player)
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


def _print(output: Output, player: Player) -> None:
    facts = {"deck": player.deck, "talent": player.talent, "skill": player.skill}
    details = [", ".join(player.specialties), *(f"{key} {v}" for key, v in facts.items() if v)]
    text = f"{player.name:24}  {'; '.join(filter(None, details))}".rstrip()
    output.result(text, **player._asdict())


_VERBS = {"import": _import, "list": _list, "rename": _rename, "merge": _merge, "remove": _remove}
