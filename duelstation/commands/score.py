"""The `score` command: scores one hand, or one for each line of standard input."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from duelstation.cards import check_twins, format_cards, parse_cards
from duelstation.commands.output import Output, scored
from duelstation.errors import CardError
from duelstation.system.text import decode

_LIMIT_MB = 10


def run(args: Namespace, output: Output) -> None:
    if args.cards:
        _score(" ".join(args.cards), args.decks, output, None)
        return
    for number, line in enumerate(_input_lines(), 1):
        hand = line.partition("#")[0].replace('"', " ")
        if hand.strip(",;").strip():
            _score(hand, args.decks, output, number)


def _input_lines() -> Iterator[str]:
    """Each line as it arrives, so that another program can hold a conversation."""
    if sys.stdin is None:
        return
    if sys.stdin.isatty():
        print("Type one hand a line, like As Kd 10h 4c 4s; Ctrl-D ends.", file=sys.stderr)
    limit = _LIMIT_MB * 10**6
    while data := sys.stdin.buffer.readline(limit + 1):
        if 0 in data:  # UTF-16, whose lines cannot be told apart as bytes
            data += sys.stdin.buffer.read(limit + 1)
        if len(data) > limit:
            raise CardError(f"A line of standard input is over the limit of {_LIMIT_MB} MB.")
        text, _ = decode(data)
        yield from text.removesuffix("\n").split("\n")


def _score(text: str, decks: int, output: Output, line: int | None) -> None:
    try:
        cards = parse_cards(text)
        words, fields = scored(cards)
        check_twins(cards, decks)
    except CardError as error:
        if line is None:
            output.error(str(error))
        else:
            output.error(f"Line {line}: {error}", line=line)
    else:
        output.result(f"{format_cards(cards)}: {words}", cards=list(map(str, cards)), **fields)
