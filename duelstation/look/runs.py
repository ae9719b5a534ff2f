"""Splits an English line with names in it into runs, which are drawn from left to right.

Unicode's own ordering would read "<Hebrew name> 3, <Arabic name> 2" as one right-to-left phrase,
and swap the two players. So only what can be part of one name is kept together.
"""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import regex

from duelstation.look.typefaces import theme_has
from duelstation.system.text import letters_of


class Run(NamedTuple):
    text: str
    is_in_theme: bool  # the theme's fonts have its letters
    is_right_to_left: bool = False


# An invisible letter, which ties a text cursor to the name before it.
_RIGHT_TO_LEFT_MARK = "\u200f"

# These patterns are in verbose form, in which only a space in brackets counts.
# Arabic figures count as letters, since only a name can have brought them.
_LETTER = r"(?: (?=[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Script=Arabic}]) \X )"
_EMOJI = r"(?: (?=[\p{Extended_Pictographic}\p{Regional_Indicator}]) \X )"
# Some Hebrew letters take an apostrophe at a word's end too. Our own "'s" is not the name's.
_APOSTROPHE = rf"(?: ['’] (?={_LETTER}) | (?<=[גזצץ]) ['’] (?!s) )"
_WORD = rf"(?> {_LETTER} (?: {_LETTER} | \d | {_APOSTROPHE} | [-_] (?={_LETTER}) )* )"
_WORDS = rf"(?: {_WORD} (?: [ ] {_WORD} )* )"
_NICKNAME = rf"""(?: \( {_WORDS} \) | ["“”„«'‘] {_WORDS} ["“”»'’] )"""
_INITIALS = rf"(?: {_LETTER} \. [ ]? (?={_LETTER}) )*"  # after a longer word, it ends our sentence
_GAP = rf"""(?: [ "|] | {_EMOJI} )+"""
_RIGHT_TO_LEFT_NAME = regex.compile(
    rf"( {_INITIALS} {_WORD} (?: [ ] {_NICKNAME} | {_GAP} {_INITIALS} {_WORD} )* …? )",
    regex.VERBOSE,
)
_UNPRINTABLE = regex.compile(r"[\p{Control}\p{Surrogate}\p{Line_Separator}\p{Paragraph_Separator}]")
_DIRECTION_CONTROLS = regex.compile("[\u202a-\u202e\u2066-\u2069]")


@lru_cache(maxsize=512)
def split_into_runs(line: str) -> tuple[Run, ...]:
    line = _UNPRINTABLE.sub("?", _DIRECTION_CONTROLS.sub("", line))
    runs = []
    for place, part in enumerate(_RIGHT_TO_LEFT_NAME.split(line)):
        is_name = place % 2 == 1  # split() puts what matched between the other parts
        if is_name:
            runs.append(Run(part, is_in_theme=False, is_right_to_left=True))
        else:
            for is_in_theme, letters in groupby(letters_of(part), key=theme_has):
                runs.append(Run("".join(letters), is_in_theme))
    return tuple(runs)


def with_cursor(text: str) -> str:
    """The text with a bar where its next letter will appear."""
    runs = split_into_runs(text.rstrip())
    if runs and runs[-1].is_right_to_left:
        return f"{text}|{_RIGHT_TO_LEFT_MARK}"
    return f"{text}|"
