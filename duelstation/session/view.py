"""The public view: all that the screen, the lamps and the pages are given to show."""

from collections.abc import Hashable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from duelstation.evening import ORDINARY_PACK, Billing, Bracket, Challenge, Face, KnownPack
from duelstation.games.events import EventKind
from duelstation.games.huckster import CallView, FightView, HandView, Place
from duelstation.games.spec import GameView, Odds
from duelstation.session.directions import Directions


class EveningView(NamedTuple):
    """Tonight's queue and showdown. `changes` rises with anything that a list may show."""

    number: int
    changes: int
    queue: tuple[Challenge, ...]
    showdown: Bracket | None
    billing: Billing = Billing()


class Cue(NamedTuple):
    """The latest events, which an animation plays from the time `at`. The next replaces it."""

    number: int = 0
    kinds: frozenset[EventKind] = frozenset()
    at: float = 0.0


class Banner(NamedTuple):
    """A moment that takes the whole screen, from the time `at`."""

    kind: str  # rare_hand, knockout or last_stand
    title: str
    line: str
    place: Place  # whose it is
    at: float = 0.0


class Show(NamedTuple):
    """What a game's board shows besides the game's own state."""

    cue: Cue = Cue()
    has_camera: bool = False
    round: str = ""  # of the showdown, like "Final"
    paces_counted: int | None = None  # until the cut
    blow: Cue = Cue()  # the latest call, which plays on under the next hand
    is_blow_up: bool = False  # the stake, or the ending, waits for it
    banner: Banner | None = None
    records: tuple[tuple[str, str], ...] = ()  # each name, and how its evening has gone
    is_call_fresh: bool = False  # false after a correction, when its order no longer stands
    question: str = ""  # what a call is waiting for
    is_hand_asked_for: bool = False
    late_hand: HandView | None = None  # read after the call, and perhaps not the thrower's
    champion: str | None = None
    foe_picture: Face | None = None
    is_settled: bool = True  # false while a skill check's hand may still be stepped
    pack: KnownPack = ORDINARY_PACK  # of whoever shows cards now
    packs: Mapping[Hashable, KnownPack] = {}  # by a fighter's place, or a story's drawer

    def call_on_show(self, fight: FightView) -> CallView | None:
        """The last call, which keeps the centre until it has had its time and a hand has come."""
        is_due = self.is_call_fresh and (self.is_blow_up or not fight.stake)
        return fight.call if is_due else None

    def pack_of(self, owner: Hashable) -> KnownPack:
        return self.packs.get(owner, self.pack)


class Glow(Enum):
    """What a stand's lamp says."""

    OFF = auto()
    YOUR_THROW = auto()
    LOCKED = auto()


Glows = tuple[Glow, Glow]
DARK = Glow.OFF, Glow.OFF


class Slide(NamedTuple):
    """One picture between games. It fills in only the fields that its kind needs."""

    kind: str  # title, next_up, draw, standings, bracket, best_hand, how_to_play or pages
    title: str
    headline: tuple[str, ...] = ()
    rows: tuple[tuple[str, str], ...] = ()
    footnote: str = ""
    directions: Directions | None = None
    round: str = ""


class PublicView(NamedTuple):
    """One moment of the station. It never changes, so any thread may read it.

    `game` is the one in play, even under a menu, as far as it has been saved. Its spec has masked
    whatever is hidden.
    """

    game: GameView | None
    show: Show = Show()
    is_practice: bool = False
    odds: Odds | None = None
    lamps: Glows = DARK
    slide: Slide | None = None
    evening: EveningView = EveningView(1, 0, (), None)
    warning: str = ""
    keeps_video: bool = False
