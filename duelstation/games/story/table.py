"""The base of a story game's script, which reads like the rules and yields its prompts."""

import inspect
import pickle
from collections.abc import Callable, Generator, Iterable, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from duelstation.cards import BLACK_JOKER, JOKER, RED_JOKER, Card
from duelstation.errors import RecordError
from duelstation.games.events import EventKind
from duelstation.games.results import Campaign, Names
from duelstation.games.story.board import Board, BoardLine, plain_scene
from duelstation.games.story.data import load
from duelstation.games.story.pile import DISCARDS, STOCK, Pile
from duelstation.games.story.prompts import Choice, Draw, Number, Option, Prompt, Roll, Text
from duelstation.games.story.scene import Invitation, Scene, Seat
from duelstation.games.story.tale import Begins, Passage
from duelstation.record import Action

T = TypeVar("T")
Script = Generator[Prompt, Any, T]
Cards = tuple[Card, ...]
JOKERS = (JOKER, RED_JOKER, BLACK_JOKER)
_ANSWERS_A_BOOKMARK = 16  # so an undo plays few answers again, and the copies stay few
_CARDS = {
    "label": "Cards",
    "note": "How cards usually reach the station. Any one draw can be made another way.",
    "values": {"station": "dealt", "camera": "by camera", "keys": "keyed"},
}
_REAL_CARDS = {**_CARDS, "values": {"keys": "keyed", "camera": "by camera"}}
_DICE = {
    "label": "Dice",
    "note": "Who usually rolls. Any one roll can be made the other way.",
    "values": {"station": "station's", "keys": "keyed"},
}


class Table:
    """A story game's script and all that it keeps track of. Others see only its snapshots.

    `words()` gives the game's text file: `ask` has each prompt's question under its verb,
    `options` the labels of fixed choices, `say` the story's lines, and `rules` the house rules.
    """

    edition: ClassVar[int] = 1
    look: ClassVar[str] = ""
    station_deals: ClassVar[bool] = True
    has_dice: ClassVar[bool] = True
    opening_verbs: ClassVar[tuple[str, ...]] = ()  # of other lines that the set-up takes

    def __init__(self) -> None:
        self.entries: list[BoardLine] = []
        self.warning = ""
        self.events: list[EventKind] = []  # what the latest answer led to, for sounds
        self.told: list[Passage] = []  # the same, for the chronicle
        self.departed: list[Seat] = []  # the same, for the last sheets of any who have left
        self.campaign: Campaign | None = None
        self.invitation: Invitation | None = None
        self._answers = 0  # since the last bookmark
        self.new_bookmark: bytes | None = None
        self.settings: dict[str, Any] = {"cards": _CARDS if self.station_deals else _REAL_CARDS}
        if self.has_dice:
            self.settings["dice"] = _DICE
        self.settings |= self.text.get("rules", {})
        self.setup = {name: str(next(iter(item["values"]))) for name, item in self.settings.items()}

    @classmethod
    @cache
    def words(cls) -> dict[str, Any]:
        path = Path(inspect.getfile(cls)).with_name("text.toml")
        text = load(path)
        if missing := [key for key in ("title", "blurb", "help") if key not in text]:
            raise RecordError(f"{path} needs a `{missing[0]}`.")
        return text

    @property
    def text(self) -> dict[str, Any]:
        return self.words()

    def line(self, section: str, key: str, /, **fields: object) -> str:
        """A line of the text file, with its fields filled in."""
        try:
            return str(self.text[section][key].format(**fields))
        except KeyError as error:
            where = f"`{key}` under [{section}] in the text.toml of {self.text['title']}"
            raise RecordError(f"{error} is missing, for {where}.") from None

    def play(self) -> Script[None]:
        raise NotImplementedError

    def go_on(self) -> Script[None]:
        """The rest of the game from a bookmark. Only a script that leaves one needs this."""
        raise NotImplementedError

    def bookmark(self) -> None:
        """Says that `go_on` could take over from here, so that an undo need replay no more.

        A script with no limit to its length should call this often.
        """
        if self._answers >= _ANSWERS_A_BOOKMARK:
            self._answers = 0
            self.new_bookmark = None  # or the copy would hold the last one
            self.new_bookmark = pickle.dumps(self)  # a quick deep copy, never stored on disk

    def is_dealt(self, prompt: Prompt | None) -> bool:
        """Whether this is a card or a roll that the table leaves to the station."""
        if isinstance(prompt, Draw):
            return bool(prompt.stock) and self.setup["cards"] == "station"
        return isinstance(prompt, Roll) and self.setup.get("dice", "station") == "station"

    def answers_itself(self, prompt: Prompt | None) -> bool:
        """Whether the station's dealer answers this with no press."""
        return False

    def before_answer(self, prompt: Prompt) -> None:
        """Forgets what the last answer led to."""
        self.warning = ""
        self.events = []
        self.told = []
        self.departed = []
        self._answers += 1

    def hint(self, prompt: Prompt | None) -> str:
        """What a newcomer needs to know, to answer this."""
        return ""

    def spend_hint(self, prompt: Prompt) -> None:
        """Notes that the table has answered this, and so has read its hint."""

    def board(self) -> Board:
        """The short way to a scene. A game that gives its own `scene` needs no board."""
        raise NotImplementedError

    def scene(self) -> Scene:
        return plain_scene(self.board(), self.entries)

    def status_of(self, scene: Scene) -> str:
        """Where the game has got to, for `replay` and the menus."""
        return scene.status

    def names_in(self, scene: Scene) -> Names:
        """Whom the history lists."""
        return tuple(seat.name for seat in scene.seats)

    def lasting_warning(self) -> str:
        """Shown for as long as it holds, unless the last answer led to a `warning`."""
        return ""

    def report(self) -> dict[str, Any]:
        raise NotImplementedError

    def legacy(self) -> tuple[Action, ...]:
        """The opening lines that the next game of this kind, in the latest edition, inherits."""
        return ()

    def say(
        self, key: str, /, card: Card | None = None, heading: bool = False, **fields: object
    ) -> None:
        text = self.line("say", key, **fields)
        self.entries.append(BoardLine(text, card, heading=heading))
        self.told.append(Passage(text, Begins.PARAGRAPH if heading else Begins.SENTENCE))

    def new_scene(self, key: str, /, card: Card | None = None, **fields: object) -> None:
        self.entries = []
        self.say(key, card, heading=True, **fields)

    def question(self, verb: str, /, **fields: object) -> str:
        return self.line("ask", verb, **fields)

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

    def switch(self, verb: str, options: Iterable[Option]) -> Script[str]:
        """Asks one turn of a list of switches, which comes again after each answer."""
        return (yield Choice(verb, self.question(verb), tuple(options), is_switches=True))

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

    def player_name(self, taken: Sequence[str]) -> Script[str]:
        """The next player's name."""
        number = len(taken) + 1
        used = set(map(str.casefold, taken))
        ideas = (f"Player {n}" for n in count(number))
        free = next(idea for idea in ideas if idea.casefold() not in used)
        question = self.question("name", number=number)
        return (yield Text("name", question, (free,), tuple(taken), is_person=True))

    def player_names(self, allowed: range, usual: int) -> Script[list[str]]:
        names: list[str] = []
        for _ in range((yield from self.number("players", allowed, usual))):
            names.append((yield from self.player_name(names)))
        return names

    def roll(self, verb: str, sides: int = 6, /, **fields: object) -> Script[int]:
        return (yield Roll(verb, self.question(verb, **fields), sides))

    def draw(self, verb: str, pile: Pile, extra: Cards = (), /, **fields: object) -> Script[Card]:
        """A card, now among the discards. The `extra` cards are accepted, but not tracked."""
        card = yield from self.draw_or(verb, pile, extra, (), **fields)
        assert isinstance(card, Card)
        return card

    def draw_or(
        self, verb: str, pile: Pile, extra: Cards, options: Sequence[Option], /, **fields: object
    ) -> Script[Card | str]:
        """The same, or one of the `options` in its place, so that a card needs no other press."""
        if not pile.stock:
            pile.shuffle_in(DISCARDS)
        stock = pile.stock if self.station_deals else ()
        question = self.question(verb, **fields)
        drawer = str(fields.get("name", ""))
        answer = yield Draw(verb, question, (*pile.places, *extra), stock, tuple(options), drawer)
        if isinstance(answer, Card):
            self.track(pile, answer)
        return answer

    def track(self, pile: Pile, card: Card, place: str = DISCARDS) -> None:
        """Moves a card. A real card always wins over the tracked deck, with a warning."""
        if card in pile.places:
            if pile.places[card] != STOCK:
                self.warning = f"By the station's count, {card} had already left the deck."
            pile.move(card, place)

    def take_opening_line(self, line: Action) -> None:
        """Takes a line with one of the `opening_verbs`."""
        raise NotImplementedError

    def setting_options(self, names: Iterable[str]) -> list[Option]:
        """Every value of these sources or house rules. The one listed is the next in turn."""
        options = []
        for name in names:
            item = self.settings[name]
            values = list(item["values"])
            then = values[(values.index(self.setup[name]) + 1) % len(values)]
            label = f"{item['label']}: {item['values'][self.setup[name]]}"
            for value in values:
                options.append(Option(f"{name}={value}", label, item["note"], listed=value == then))
        return options

    def set_up_options(self) -> list[Option]:
        return self.setting_options(self.settings)

    def take_set_up(self, word: str) -> Script[None]:
        """Takes one of the `set_up_options`, which may lead to questions of its own."""
        name, value = word.split("=")
        self.setup[name] = value
        yield from ()

    def set_up(self) -> Script[None]:
        """Sources and house rules, until `setup begin`."""
        return self.ask_settings("Begin", self.set_up_options, self.opening_verbs)

    def ask_settings(
        self, done: str, options: Callable[[], list[Option]], also: tuple[str, ...] = ()
    ) -> Script[None]:
        while True:
            listed = Option("begin", done, weight=4), *options()
            answer = yield Choice("setup", "Set up the table.", listed, also=also, is_switches=True)
            if answer == "begin":
                return
            if isinstance(answer, str):
                yield from self.take_set_up(answer)
            else:
                self.take_opening_line(answer)
