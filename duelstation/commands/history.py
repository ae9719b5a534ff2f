"""The `history` command: lists the games, or tells one: a fight step by step, a story in prose."""

import textwrap
from argparse import Namespace

from duelstation.commands.output import Output
from duelstation.commands.past import chosen_past
from duelstation.errors import RuleError
from duelstation.evening import Entry, Showdown
from duelstation.games.results import CharacterSheet, Paragraph, Tale

_WIDTH = 80


def run(args: Namespace, output: Output) -> None:
    with chosen_past(args, needs_all=bool(args.game)) as (evening, number):
        if args.game:
            _tell(_numbered(args.game, evening.history.entries()), output)
        elif args.showdowns:
            showdowns = evening.showdowns(number)
            _list_showdowns(showdowns, output)
            if not showdowns:
                output.remark("There was no showdown that evening.")
        else:
            _list_games(evening.history.entries(number), output)
            if not args.json:  # where each object is a game
                _list_showdowns(evening.showdowns(number), output)
                if not evening.history.ids(number):
                    output.result("No games were played that evening.")


def _numbered(number: int, entries: list[Entry]) -> Entry:
    for entry in entries:
        if entry.kept.number == number:
            return entry
    raise RuleError(f"There is no game {number}; `duelstation history` lists them.")


def _list_games(entries: list[Entry], output: Output) -> None:
    for entry in entries:
        result = entry.result
        output.result(
            f"{entry.kept.number:5}  {result.title}: {result.verdict}",
            number=entry.kept.number,
            evening=entry.evening,
            game=entry.kept.game,
            status=result.status,
            players=result.names,
            winners=result.winners,
        )


def _list_showdowns(showdowns: list[Showdown], output: Output) -> None:
    for showdown in showdowns:
        bracket = showdown.bracket
        bouts = [
            {"round": bracket.round_name(place), "players": bout.sides, "winner": bout.winner}
            for place, bout in bracket.bouts()
        ]
        output.result(
            "\n".join(showdown.in_words()),
            evening=showdown.evening,
            showdown=showdown.number,
            champion=bracket.champion,
            bouts=bouts,
        )


def _tell_tale(tale: Tale, output: Output) -> None:
    """Each paragraph is one object, with the fields of a fight's line."""
    sheets = [Paragraph(_in_words(sheet)) for sheet in tale.sheets]
    heading = [Paragraph("The characters", is_heading=True)] if sheets else []
    for words, is_heading, _ in (*tale.paragraphs, *heading, *sheets):
        text = f"{words}\n{'-' * len(words)}" if is_heading else f"{textwrap.fill(words, _WIDTH)}\n"
        fields = {"counts": "", "correction": False, "undone": False, "heading": is_heading}
        output.result(text, words=words, **fields)


def _in_words(sheet: CharacterSheet) -> str:
    lines = (" ".join(filter(None, line)) for line in sheet.lines)
    return f"{sheet.name}: {'. '.join(filter(None, [sheet.role, *lines]))}."


def _tell(entry: Entry, output: Output) -> None:
    if tale := entry.tale():
        _tell_tale(tale, output)
        return
    for words, counts, is_correction, undone in entry.log():
        mark = "!" if is_correction else " "
        text = f"{'x' if undone else mark} {words:60}  {counts}".rstrip()
        output.result(text, words=words, counts=counts, correction=is_correction, undone=undone)
