"""A story game with a look of its own: a stage to show what happens, and prose to tell it."""

import inspect
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from duelstation.cards import Card
from duelstation.errors import in_a_row
from duelstation.games.events import EventKind
from duelstation.games.story.board import Board, BoardLine
from duelstation.games.story.data import load
from duelstation.games.story.prompts import Prompt
from duelstation.games.story.scene import Piece, Scene, Stage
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


class StagedTable(Table):
    """Each thing that it says is also looked up in the game's show.toml, which may give it:

    `heading`, which clears the stage; `caption`, which lays its card there; `result` with its
    `mood`, and `detail`; `more`, which adds to the detail; and `tell`, its prose, or several
    ways to put that.
    """

    def __init__(self) -> None:
        super().__init__()
        self.stage = Stage(result=self.text["title"], detail=self.text["blurb"])
        self._times_told: dict[str, int] = {}
        self._defaults = dict(self.setup)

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
        return text

    def say(
        self, key: str, /, card: Card | None = None, heading: bool = False, **fields: object
    ) -> None:
        if key in self.text["say"] or key not in self.text["show"]:
            super().say(key, card, heading, **fields)
        if shown := self.text["show"].get(key):
            fields["card"] = "" if card is None else card_in_words(card)
            self._stage(shown, card, fields)
            self._tell(key, shown.get("tell", ""), fields)

    def player_name(self, taken: Sequence[str]) -> Script[str]:
        if taken:
            self.stage = self.stage._replace(detail=f"At the table: {in_a_row(taken)}.")
        return super().player_name(taken)

    def lay(self, *pieces: Piece) -> None:
        self.stage = self.stage._replace(pieces=(*self.stage.pieces, *pieces)[-_MOST_PIECES:])

    def clear_pieces(self) -> None:
        self.stage = self.stage._replace(pieces=(), settled=0)

    def _stage(self, shown: dict[str, Any], card: Card | None, fields: dict[str, object]) -> None:
        def words(part: str) -> str:
            return str(shown.get(part, "").format(**fields))

        if "heading" in shown:
            self.stage = Stage(words("heading"))
        if "caption" in shown and card is not None:
            self.lay(Piece(words("caption"), card))
        if "result" in shown:
            mood = shown.get("mood", "plain")
            self.stage = self.stage._replace(
                result=words("result"), detail=words("detail"), mood=mood
            )
            if mood in _MOODS:
                self.events.append(_MOODS[mood])
        if "more" in shown:
            self.stage = self.stage._replace(detail=f"{self.stage.detail} {words('more')}".strip())

    def _tell(self, key: str, ways: str | list[str], fields: dict[str, object]) -> None:
        """Takes the ways to put it in turn, so that a tale does not repeat itself."""
        times = self._times_told[key] = self._times_told.get(key, -1) + 1
        self.told += passages_of(ways if isinstance(ways, str) else ways[times % len(ways)], fields)

    def _tell_entry(self, entry: BoardLine) -> None:
        pass  # show.toml puts it better

    def before_answer(self, prompt: Prompt) -> None:
        super().before_answer(prompt)
        if not self.answers_itself(prompt):
            self.stage = self.stage._replace(settled=len(self.stage.pieces))

    def scene(self, board: Board) -> Scene:
        return Scene(self.look, board.status, stage=self.stage, track=board.track)

    def inheritance(self) -> tuple[Action, ...]:
        changed = {k: v for k, v in self.setup.items() if v != self._defaults[k]}
        return *(Action.of(USUAL, *pair) for pair in changed.items()), *self.legacy()
