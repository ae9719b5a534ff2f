"""The `roster import` command."""

import shlex
import sys
from argparse import Namespace
from pathlib import Path

from duelstation.commands.make_change import make_change
from duelstation.commands.output import Output
from duelstation.errors import RecordError, counted, quoted
from duelstation.evening import Evening, Player, Roster, sign_up, tidy
from duelstation.evening.changes import ImportSheet, Proposal
from duelstation.journal import read_offline
from duelstation.system.text import read_bytes, source_name


def import_sheet(args: Namespace, output: Output) -> None:
    source = source_name(args.file)
    most = sign_up.LIMIT_MB * 10**6 + 1  # one byte too many is enough for the reader to refuse it
    data = read_bytes(args.file, most)
    columns = sign_up.chosen_columns(args.column)
    try:
        file = sign_up.read_roster(data, source, columns, args.sheet, sign_up.row_answers(args.row))
    except sign_up.LayoutError as error:
        raise RecordError(_asking(error)) from None
    change = ImportSheet(Path(source).name, list(file.players))
    if args.dry_run:
        _preview(file, Proposal(change, Evening(read_offline(args.data))), args.json, output)
        return
    receipt = make_change(change, args.data)
    if not _is_obvious(file.layout):
        print(_columns_taken(file.layout), file=sys.stderr)
    for note in file.notes:
        print(note, file=sys.stderr)
    roster = Roster(read_offline(args.data, only_tonight=True))
    lines = [f"{receipt.words} The roster has {len(roster.players)}.", *receipt.notes]
    print("\n".join(lines), file=sys.stderr if args.json else sys.stdout)
    if args.json:
        found = (roster.find(roster.todays_name(player.name)) for player in file.players)
        for player in dict.fromkeys(filter(None, found)):
            print_player(output, player)


def _asking(error: sign_up.LayoutError) -> str:
    """The error, with each open question and the flags that answer it."""
    lines = [str(error)]
    for place, question in enumerate(error.layout.open_questions):
        if place > 0:
            where = f"Row {question.row}: " if question.row else ""
            lines.append(where + question.words)
        lines += [f"  {flag:24}  {meaning}" for flag, meaning in _flags(question, error.layout)]
    return "\n".join(line.rstrip() for line in lines)


def _flags(question: sign_up.Question, layout: sign_up.Layout) -> list[tuple[str, str]]:
    if question.about == "sheet":
        return [(f"--sheet {shlex.quote(tidy(name))}", "") for name in layout.sheets]
    if question.about == "row":
        choices = question.choices.items()
        return [(f"--row {question.row}={answer}", meaning) for answer, meaning in choices]
    flag = f"--column {question.about}="
    columns = enumerate(zip(layout.headings, layout.examples, strict=True), 1)
    flags = [
        (f"{flag}{number}", f"{quoted(heading) if heading else 'No heading'}: {quoted(example)}")
        for number, (heading, example) in columns
        if example
    ]
    if question.about == "name":
        return [*flags, ("For a name in two columns, give both flags, the first name's first.", "")]
    return [*flags, (flag, "No column")]


def _preview(file: sign_up.RosterFile, proposal: Proposal, as_json: bool, output: Output) -> None:
    print(_columns_taken(file.layout), file=sys.stderr if as_json else sys.stdout)
    for note in (*file.notes, f"An import would give: {proposal.words}", *proposal.notes):
        print(note, file=sys.stderr)
    for player in file.players:
        print_player(output, player)
    output.remark(f"{counted(len(file.players), 'player')} read; nothing was stored.")


def _is_obvious(layout: sign_up.Layout) -> bool:
    """Whether each column taken has its field's own name for a heading."""
    return all(
        layout.headings[column].casefold() == field
        for field, columns in layout.taken.items()
        for column in columns
    )


def _columns_taken(layout: sign_up.Layout) -> str:
    if not layout.taken:
        return "It is a plain list of names."
    fields = []
    for field, columns in layout.taken.items():
        labels = (f"{quoted(layout.headings[at])} (column {at + 1})" for at in columns)
        fields.append(f"{field} from {' + '.join(labels)}")
    return f"Columns taken: {'; '.join(fields)}."


def print_player(output: Output, player: Player) -> None:
    facts = {field: getattr(player, field) for field in Player._fields[2:]}
    details = [", ".join(player.specialties), *(f"{key} {v}" for key, v in facts.items() if v)]
    text = f"{player.name:24}  {'; '.join(filter(None, details))}".rstrip()
    fields = player._asdict()
    for rare in ("pack", "spoken"):
        if not fields[rare]:
            del fields[rare]
    output.result(text, **fields)
