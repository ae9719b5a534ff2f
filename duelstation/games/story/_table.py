"""The base of a story game's script, which reads like the rules and yields its prompts."""

import inspect
from collections.abc import Callable, Generator, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from duelstation.cards import BLACK_JOKER, JOKER, RED_JOKER, Card
from duelstation.errors import RecordError
from duelstation.games.events import EventKind
from duelstation.games.story._board import Board, Entry
from duelstation.games.story._data import load
from duelstation.games.story._pile import DISCARDS, STOCK, Pile
from duelstation.games.story._prompts import Choice, Draw, Number, Option, Prompt, Roll, Text
from duelstation.record import Action

T = TypeVar("T")
Script = Generator[Prompt, Any, T]
JOKERS = (JOKER, RED_JOKER, BLACK_JOKER)
_SOURCES = {
    "cards": {
        "label": "Cards",
        "note": "How cards usually reach the station. Any one draw can be made another way.",
        "values": {"station": "dealt", "camera": "by camera", "keys": "keyed"},
    },
    "dice": {
        "label": "Dice",
        "note": "Who usually rolls. Any one roll can be made the other way.",
        "values": {"station": "station's", "keys": "keyed"},
    },
}


class Table:
    """A story game's script and all that it keeps track of. Others see only its snapshots.

    `words()` gives the game's text file: `ask` has each prompt's question under its verb,
    `options` the labels of fixed choices, `say` the story's lines, and `rules` the house rules.
    """

    station_deals: ClassVar[bool] = True
    has_dice: ClassVar[bool] = True

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.warning = ""
        self.events: list[EventKind] = []  # what the latest answer led to, for sounds
        self.text = self.words()
        self._menu: dict[str, Any] = {name: dict(source) for name, source in _SOURCES.items()}
        self._menu |= self.text.get("rules", {})
        if not self.has_dice:
            del self._menu["dice"]
        if not self.station_deals:
            self._menu["cards"]["values"] = {"keys": "keyed", "camera": "by camera"}
        self.setup = {name: str(next(iter(item["values"]))) for name, item in self._menu.items()}

    @classmethod
    @cache
    def words(cls) -> dict[str, Any]:
        text = load(path := Path(inspect.getfile(cls)).with_name("text.toml"))
        if missing := [key for key in ("title", "blurb", "help") if key not in text]:
            raise RecordError(f"{path} needs a `{missing[0]}`.")
        return text

    def _line(self, section: str, key: str, fields: dict[str, object]) -> str:
        try:
            return str(self.text[section][key].format(**fields))
        except KeyError as error:
            where = f"`{key}` under [{section}] in the text.toml of {self.text['title']}"
            raise RecordError(f"{error} is missing, for {where}.") from None

    def play(self) -> Script[None]:
        raise NotImplementedError

    def board(self) -> Board:
        raise NotImplementedError

    def report(self) -> dict[str, Any]:
        raise NotImplementedError

    def legacy(self) -> tuple[Action, ...]:
        """The opening lines that the next game of this kind inherits."""
        return ()

    def say(
        self, key: str, /, card: Card | None = None, heading: bool = False, **fields: object
    ) -> None:
        self.entries.append(Entry(self._line("say", key, fields), card, heading=heading))

    def new_scene(self, key: str, /, card: Card | None = None, **fields: object) -> None:
        self.entries = []
        self.say(key, card, heading=True, **fields)

    def question(self, verb: str, /, **fields: object) -> str:
        return self._line("ask", verb, fields)

    def options(self, verb: str, without: Iterable[str] = (), **weights: float) -> list[Option]:
        labels = self.text["options"][verb]
        words = (word for word in labels if word not in without)
        return [Option(word, labels[word], weight=weights.get(word, 1)) for word in words]

    def choose(
        self, verb: str, options: Iterable[Option] | None = None, /, **fields: object
    ) -> Script[str]:
        """Asks for one of the options, and gives its word. A choice of one is not asked."""
        listed = tuple(self.options(verb) if options is None else options)
        if len(listed) == 1:
            return listed[0].word
        return (yield Choice(verb, self.question(verb, **fields), listed))

    def pause(self, verb: str, seconds: int = 0, /, **fields: object) -> Script[None]:
        yield Choice(verb, self.question(verb, **fields), (Option("done", "Go on"),), seconds)

    def agree(self, verb: str, /, **fields: object) -> Script[bool]:
        answer = yield from self.choose(verb, (Option("no", "No"), Option("yes", "Yes")), **fields)
        return answer == "yes"

    def number(self, verb: str, allowed: range, usual: int, /, **fields: object) -> Script[int]:
        usual = max(allowed[0], min(allowed[-1], usual))
        return (yield Number(verb, self.question(verb, **fields), allowed, usual))

    def name(
        self, verb: str, ideas: Sequence[str], taken: Sequence[str] = (), /, **fields: object
    ) -> Script[str]:
        used = set(map(str.casefold, taken))
        ideas = [idea for idea in dict.fromkeys(ideas) if idea.casefold() not in used]
        return (yield Text(verb, self.question(verb, **fields), tuple(ideas), tuple(taken)))

    def player_names(self, allowed: range, usual: int) -> Script[list[str]]:
        names: list[str] = []
        for place in range((yield from self.number("players", allowed, usual))):
            ideas = [f"Player {number + 1}" for number in range(place, place + len(names) + 1)]
            free = next(idea for idea in ideas if idea.casefold() not in map(str.casefold, names))
            names.append((yield from self.name("name", [free], names, number=place + 1)))
        return names

    def roll(self, verb: str, sides: int = 6, /, **fields: object) -> Script[int]:
        return (yield Roll(verb, self.question(verb, **fields), sides))

    def draw(
        self, verb: str, pile: Pile, extra: tuple[Card, ...] = (), /, **fields: object
    ) -> Script[Card]:
        """A card, now among the discards. The `extra` cards are accepted, but not tracked."""
        if not pile.at(STOCK):
            pile.shuffle_in(DISCARDS)
        stock = pile.at(STOCK) if self.station_deals else ()
        card: Card = yield Draw(verb, self.question(verb, **fields), (*pile.places, *extra), stock)
        self.track(pile, card)
        return card

    def track(self, pile: Pile, card: Card, place: str = DISCARDS) -> None:
        """Moves a card. A real card always wins over the tracked deck, with a warning."""
        if card in pile.places:
            if pile.places[card] != STOCK:
                self.warning = f"By the station's count, {card} had already left the deck."
            pile.places[card] = place

    def opening_lines(self) -> dict[str, Callable[[Action], Any]]:
        """Readers for other lines allowed in the set-up. Like prompts, they must change nothing."""
        return {}

    def take_opening_line(self, value: Any) -> None:
        raise NotImplementedError

    def set_up(self) -> Script[None]:
        """Sources and house rules, until `setup begin`."""
        while True:
            options = [Option("begin", "Begin", weight=4)]
            for name, item in self._menu.items():
                values = list(item["values"])
                then = values[(values.index(self.setup[name]) + 1) % len(values)]
                label = f"{item['label']}: {item['values'][self.setup[name]]}"
                note = item["note"]
                options += [Option(f"{name}={v}", label, note, listed=v == then) for v in values]
            question, also = "Set up the table.", self.opening_lines()
            answer = yield Choice("setup", question, tuple(options), also=also, is_switches=True)
            if answer == "begin":
                return
            if isinstance(answer, str):
                name, value = answer.split("=")
                self.setup[name] = value
            else:
                self.take_opening_line(answer)
