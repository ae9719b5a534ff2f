"""The parts of an adventure: foes and checks."""

from msgspec import Struct

from duelstation.evening.player import Player, name_key
from duelstation.games.huckster import Check, HouseRules, Level, Telling

MAX_TITLE = 60
MOST_OF_A_KIND = {"foe": 50, "check": 100}
_UNTITLED = "The adventure"


class Foe(Struct, frozen=True, omit_defaults=True, tag="foe", tag_field="kind"):
    """Its `name` is the GM's secret. With no `cards`, it has a deck for each player."""

    name: str
    called: str = "the thing"
    entrance: str = ""
    cards: int | None = None
    secret_count: bool = False
    struck_rate: float | None = None  # the share of the party's throws that hit, for the odds
    hit_rate: float | None = None  # and of its own
    hits: tuple[str, ...] = ()
    misses: tuple[str, ...] = ()
    struck: tuple[str, ...] = ()
    defeated: str = ""
    triumph: str = ""
    picture: str = ""  # the id of a stored one

    kind = "foe"

    @property
    def public_name(self) -> str:
        return self.called

    def telling(self, title: str, figure: int) -> Telling:
        lines = [("adventure", title or _UNTITLED), ("figure", str(figure))]
        for kind in "called", "picture", "entrance", "defeated", "triumph":
            lines.append((kind, getattr(self, kind)))
        for kind in "hits", "misses", "struck":
            lines += [(kind, text) for text in getattr(self, kind)]
        return _telling(lines)


class PreparedCheck(Struct, frozen=True, omit_defaults=True, tag="check", tag_field="kind"):
    name: str
    difficulty: str
    specialty: str = ""
    passed: str = ""
    failed: str = ""

    kind = "check"

    @property
    def public_name(self) -> str:
        return self.name

    def specialty_of(self, player: Player) -> str | None:
        """Theirs that fits this check, if any does."""
        fitting = (one for one in player.specialties if name_key(one) == name_key(self.specialty))
        return next(fitting, None)

    def check(self, title: str, rules: HouseRules) -> Check:
        """The check, as yet with nobody to try it."""
        lines = [("adventure", title or _UNTITLED)]
        lines += [(kind, getattr(self, kind)) for kind in ("name", "passed", "failed")]
        return Check(rules, Level.parse(self.difficulty), telling=_telling(lines))


Part = Foe | PreparedCheck


def _telling(lines: list[tuple[str, str]]) -> Telling:
    return Telling(tuple((kind, text) for kind, text in lines if text))
