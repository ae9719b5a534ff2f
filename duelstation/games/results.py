"""What the history knows of a game once it has been replayed."""

from typing import Any, NamedTuple

from duelstation.poker import Hand
from duelstation.record import Action

Names = tuple[str, ...]
CORRECTIONS = ("undo", "recount", "void")


class Move(NamedTuple):
    """An action, the states on either side of it, and whether an undo took it back."""

    action: Action
    before: Any
    after: Any
    undone: bool = False


class LogLine(NamedTuple):
    """A line of a game's log. `figures` are the counts after it."""

    words: str
    figures: str = ""
    is_correction: bool = False
    undone: bool = False


class Paragraph(NamedTuple):
    text: str
    is_heading: bool = False
    is_quote: bool = False  # a line that the table wrote


class CharacterSheet(NamedTuple):
    """A character as a story left them. Each line is a label and its value."""

    name: str
    role: str
    lines: tuple[tuple[str, str], ...]


class Tale(NamedTuple):
    """A story game in prose. `look` names its colours and type."""

    look: str
    paragraphs: tuple[Paragraph, ...]
    sheets: tuple[CharacterSheet, ...]

    def as_log(self) -> list[LogLine]:
        return [LogLine(paragraph.text) for paragraph in self.paragraphs]


class Campaign(NamedTuple):
    """Which campaign an evening belongs to. Its number is for ever, but its name can change."""

    number: int
    name: str


class Tally(NamedTuple):
    """What one player did in a fight."""

    name: str
    won: bool
    throws: int = 0
    hits: int = 0
    best: Hand | None = None


class Unmasked(NamedTuple):
    """A result with nothing hidden, for the organiser's exports and the carrying of wounds."""

    names: Names
    winners: Names = ()
    throws: int | None = None
    wounds: tuple[tuple[str, int], ...] = ()
    healed: Names = ()


class Episode(NamedTuple):
    """A game's place in an adventure: its title, and the GM's words before and after the game."""

    adventure: str
    opening: str
    ending: str


class Result(NamedTuple):
    """How a game ended. Outside `unmasked`, a hidden name is ??? throughout."""

    title: str
    verdict: str
    names: Names = ()
    winners: Names = ()
    tallies: tuple[Tally, ...] = ()
    unmasked: Unmasked | None = None
    status: str = "finished"  # or unfinished, void or unreadable
    can_restore: bool = False
    campaign: Campaign | None = None
    how: str = ""  # where a fight was not won by wearing the other side down
    episode: Episode | None = None
