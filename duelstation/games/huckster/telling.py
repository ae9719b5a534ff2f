"""What a GM has written for a fight or a check. It is in the record, as `tell KIND TEXT` lines."""

from collections.abc import Sequence
from typing import NamedTuple

from duelstation.errors import RuleError, quoted
from duelstation.games.base import expect, read_text
from duelstation.games.huckster.limits import MAX_TOLD
from duelstation.record import Action

OF_A_FIGHT = "adventure called picture figure entrance hits misses struck defeated triumph".split()
OF_A_CHECK = "adventure name passed failed".split()
_UNSPOKEN = "adventure", "picture", "figure", "name"


class Telling(NamedTuple):
    """Each line's kind and its text, in order."""

    lines: tuple[tuple[str, str], ...] = ()

    @property
    def spoken(self) -> list[str]:
        return [text for kind, text in self.lines if kind not in _UNSPOKEN]

    def all(self, kind: str) -> list[str]:
        """Each different text of that kind."""
        return list(dict.fromkeys(text for its_kind, text in self.lines if its_kind == kind))

    def one(self, kind: str) -> str:
        return dict(self.lines).get(kind, "")

    def apply(self, action: Action, kinds: Sequence[str]) -> "Telling":
        kind, text = expect(action, "KIND TEXT", 2)
        if kind.lower() not in kinds:
            raise RuleError(f"`tell` takes {', '.join(kinds)}; not {quoted(kind)}.")
        return Telling((*self.lines, (kind.lower(), read_text(text, "`tell`", MAX_TOLD))))

    def actions(self) -> list[Action]:
        return [Action.of("tell", *line) for line in self.lines]
