"""Actions to and from text: one a line, quoted as in a shell, with `#` for comments."""

import re
import shlex
import unicodedata
from typing import NamedTuple

from duelstation.errors import RecordError

MAX_LINE = 2000
# A comment starts only at the start of a word, so that a name like No#1 stays whole.
_BEFORE_COMMENT = re.compile(r"""(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|(?<=\S)#|[^#])*""")
_PLAIN = re.compile(r"\w[\w=,?.+ -]*", re.ASCII)  # most stored lines, which need no lexer


class Action(NamedTuple):
    """One line of a record, such as `fighter Doc 52`."""

    verb: str
    args: tuple[str, ...] = ()

    @classmethod
    def of(cls, verb: str, *args: object) -> "Action":
        return cls(verb, tuple(map(str, args)))

    def __str__(self) -> str:
        words = (self.verb, *self.args)
        return " ".join(w if re.fullmatch(r"[\w=,?.+-]+", w) else shlex.quote(w) for w in words)


UNDO = Action("undo")
VOID = Action("void")


def parse_line(line: str) -> Action | None:
    """The action on a line, or None for a blank line or a comment."""
    if len(line) <= MAX_LINE and _PLAIN.fullmatch(line):
        verb, *args = line.split()
        return Action(verb.lower(), tuple(args))
    code = _BEFORE_COMMENT.match(line[: MAX_LINE + 1])
    assert code is not None
    if len(code[0]) > MAX_LINE:
        raise RecordError(f"The line is longer than the limit of {MAX_LINE} characters.")
    lexer = shlex.shlex(unicodedata.normalize("NFC", code[0]), posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    lexer.whitespace += "\xa0\ufeff"
    try:
        words = list(lexer)
    except ValueError:
        raise RecordError("A quotation mark is not closed, or a backslash ends the line.") from None
    return Action(words[0].lower(), tuple(words[1:])) if words else None
