"""A story game as a picture: who is at the table, and what has just happened on its stage."""

from typing import NamedTuple

from duelstation.cards import Card


class Piece(NamedTuple):
    """A card, a die, a token or a plain figure. One with a `meaning` is there to be read.

    `whose` is a name to put with it, where there is room.
    """

    caption: str = ""
    card: Card | None = None
    die: int | None = None
    figure: str = ""
    is_token: bool = False
    is_hostile: bool = False  # a die that is rolled against the players
    meaning: str = ""
    drawer: str = ""  # of its card, which has the face of their pack
    whose: str = ""


class Stage(NamedTuple):
    """The middle of the board. The `result` is the largest thing on it.

    The `mood` is plain, good, bad, tokens, death or epic. The first `settled` pieces were there
    before the table's last answer.
    """

    heading: str = ""
    pieces: tuple[Piece, ...] = ()
    result: str = ""
    detail: str = ""
    mood: str = "plain"
    settled: int = 0


class Trait(NamedTuple):
    """A line of a character's sheet, such as an ability, a bond or a power.

    Where there is room, the `note` says its value in full.
    """

    label: str
    value: str = ""
    card: Card | None = None
    is_gone: bool = False
    note: str = ""


class Seat(NamedTuple):
    """A player or a character. `health` is what is left, and its full amount."""

    name: str
    role: str = ""
    traits: tuple[Trait, ...] = ()
    bonds: tuple[Trait, ...] = ()
    tokens: int | None = None
    health: tuple[int, int] | None = None
    is_active: bool = False
    is_out: bool = False


class Note(NamedTuple):
    """Something that the table still needs, which stays in view. It may go with a suit."""

    label: str
    text: str = ""
    suit: int | None = None


class Invitation(NamedTuple):
    """Asks the table for a line, which the chronicle keeps under the words `about`."""

    about: str
    question: str


class Scene(NamedTuple):
    """All that the screen and the pages draw. It holds nothing that the table may not see.

    `look` names the game's colours, type and sounds. `track` is (steps done, steps in all),
    `order` the names in turn, of which `turn` acts now, and a spent ace is None. The `hint` says
    what to do at the table, the first time that a question comes.
    """

    look: str = ""
    status: str = ""
    notes: tuple[Note, ...] = ()
    seats: tuple[Seat, ...] = ()
    stage: Stage = Stage()
    track: tuple[int, int] = (0, 0)
    order: tuple[str, ...] = ()
    aces: tuple[Card | None, ...] = ()
    turn: str = ""
    hint: str = ""
    invitation: Invitation | None = None
