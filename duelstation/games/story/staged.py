"""A story game with a look of its own: a stage to show what happens, and prose to tell it."""

import inspect
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Protocol, TypeVar

from duelstation.cards import Card
from duelstation.errors import in_a_row
from duelstation.games.events import EventKind
from duelstation.games.story.board import BoardLine
from duelstation.games.story.data import load
from duelstation.games.story.prompts import Draw, Option, Prompt, Roll
from duelstation.games.story.scene import Invitation, Piece, Scene, Stage
from duelstation.games.story.table import Script, Table
from duelstation.games.story.tale import card_in_words, passages_of
from duelstation.record import Action

USUAL = "usual"  # the verb of an opening line that carries a table's choice into its next game
_MOODS = {
    "good": EventKind.WENT_WELL,
    "bad": EventKind.WENT_BADLY,
    "tokens": EventKind.TOKENS_MOVED,
    "death": EventKind.DEATH,
    "epic": EventKind.EPIC_MOMENT,
}
_MOST_PIECES = 24


class _HasName(Protocol):
    name: str


Named = TypeVar("Named", bound=_HasName)


class StagedTable(Table):
    """Each thing that it says is also looked up in the game's show.toml, which may give it:

    `heading`, which clears the stage; `caption`, which lays its card there, with `whose` it is;
    `result` with its `mood`, and `detail`; `more`, which adds to the detail; `invite`, a subject
    and a question for the table's own line; and `tell`, its prose, or several ways to put that.
    """

    def __init__(self) -> None:
        super().__init__()
        self.show_title()
        self._times_told = Counter[str]()
        self._defaults = dict(self.setup)
        self._drawer = ""  # of the latest card

    @classmethod
    @cache
    def words(cls) -> dict[str, Any]:
        """The game's text.toml, with a later edition's changes to each of its sections."""
        folder = Path(inspect.getfile(cls)).parent
        text = load(folder / "text.toml") | {"show": load(folder / "show.toml")}
        if cls.edition > 1:
            for section, changes in load(folder / f"edition-{cls.edition}.toml").items():
                text[section] = text.get(section, {}) | changes
        return cls.with_tables(text, folder)

    @classmethod
    def with_tables(cls, text: dict[str, Any], folder: Path) -> dict[str, Any]:
        """The same words, with any tables of cards spread out and checked."""
        return text

    def say(
        self, key: str, /, card: Card | None = None, heading: bool = False, **fields: object
    ) -> None:
        if key in self.text["say"] or key not in self.text["show"]:
            self.entries.append(BoardLine(self.line("say", key, **fields), card, heading=heading))
        if shown := self.text["show"].get(key):
            fields["card"] = "" if card is None else card_in_words(card)
            self._stage(shown, card, fields)
            self._tell(key, shown.get("tell", ""), fields)

    def ask(
        self, verb: str, options: Sequence[Option], likely: str = "", /, **fields: object
    ) -> Script[str]:
        """A choice in the way of this edition, which in a first edition is a plain list."""
        return self.choose(verb, options, **fields)

    def pick(
        self, verb: str, among: Sequence[Named], likely: str = "", /, **fields: object
    ) -> Script[Named]:
        """Asks for one of these by name."""
        by_name = {one.name: one for one in among}
        options = [Option(name, name) for name in by_name]
        return by_name[(yield from self.ask(verb, options, likely, **fields))]

    def player_name(self, taken: Sequence[str]) -> Script[str]:
        name = yield from super().player_name(taken)
        if not self.scene().seats:
            self.restage(detail=f"At the table: {in_a_row([*taken, name])}.")
        return name

    def show_title(self) -> None:
        self.stage = Stage(result=self.text["title"], detail=self.text["blurb"])

    def restage(self, **changes: Any) -> None:
        """Changes some fields of the stage."""
        self.stage = self.stage._replace(**changes)

    def lay(self, *pieces: Piece) -> None:
        laid = (piece._replace(drawer=self._drawer) for piece in pieces)
        self.restage(pieces=(*self.stage.pieces, *laid)[-_MOST_PIECES:])

    def clear_pieces(self) -> None:
        self.restage(pieces=(), settled=0)

    def _stage(self, shown: dict[str, Any], card: Card | None, fields: dict[str, object]) -> None:
        def words(part: str) -> str:
            return str(shown.get(part, "").format(**fields))

        if "heading" in shown:
            self.stage = Stage(words("heading"))
        if "caption" in shown and card is not None:
            self.lay(Piece(words("caption"), card, whose=words("whose")))
        if "result" in shown:
            mood = shown.get("mood", "plain")
            self.restage(result=words("result"), detail=words("detail"), mood=mood)
            if mood in _MOODS:
                self.events.append(_MOODS[mood])
        if "more" in shown:
            self.restage(detail=f"{self.stage.detail} {words('more')}".strip())
        if "invite" in shown and self.edition > 1:
            self.invitation = Invitation(*(part.format(**fields) for part in shown["invite"]))

    def _tell(self, key: str, ways: str | list[str], fields: dict[str, object]) -> None:
        """Takes the ways to put it in turn, so that a tale does not repeat itself."""
        way = ways if isinstance(ways, str) else ways[self._times_told[key] % len(ways)]
        self._times_told[key] += 1
        self.told += passages_of(way, fields)

    def before_answer(self, prompt: Prompt) -> None:
        super().before_answer(prompt)
        if isinstance(prompt, Draw):
            self._drawer = prompt.drawer
        if not isinstance(prompt, Draw | Roll):  # an invitation outlasts the cards of its moment
            self.invitation = None
        if not self.answers_itself(prompt):
            self.restage(settled=len(self.stage.pieces))

    def scene(self) -> Scene:
        """For a game that has a `board`. One with more to show gives its own."""
        return super().scene()._replace(look=self.look, stage=self.stage)

    def legacy(self) -> tuple[Action, ...]:
        changed = [name for name in self.setup if self.setup[name] != self._defaults[name]]
        return tuple(Action.of(USUAL, name, self.setup[name]) for name in changed)
