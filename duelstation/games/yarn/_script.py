"""The script of Yarn cards: each event is a tree of cards, read against tables."""

from functools import cache
from pathlib import Path
from typing import Any

from duelstation.cards import DECK, RANKS, SUITS, Card
from duelstation.errors import RecordError
from duelstation.games import story
from duelstation.games.story import DISCARDS, STOCK, Board, Entry, Option, Pile, Script, Table

_FOLDER = Path(__file__).parent
_FOLLOWED_UNASKED = 3
_ODD = "A3579JK"
_NOTHING = "nothing"

Step = dict[str, Any]


def load_tables(folder: Path, events: dict[str, Any]) -> dict[str, dict[Card, list[str]]]:
    """Each table's rows by card, as the text and then the events that follow."""
    path, embodiment = folder / "tables.toml", folder / "embodiment.toml"
    sources = {name: (rows, f"{path}, [{name}]") for name, rows in story.load(path).items()}
    sources["embodiment"] = story.load(embodiment), str(embodiment)
    tables = {}
    for name, (rows, where) in sources.items():
        rows = {key: row if isinstance(row, list) else [row] for key, row in rows.items()}
        for key, row in rows.items():
            is_text = row and all(isinstance(part, str) for part in row)
            followers = (name for part in row[1:] for name in part.split("|"))
            if not is_text or not {*events, _NOTHING}.issuperset(followers):
                raise RecordError(f"{where}: the row {key!r} must be a text, then known events.")
        tables[name] = story.by_card(rows, where)
    return tables


class Yarn(Table):
    @classmethod
    @cache
    def words(cls) -> dict[str, Any]:
        text = story.load(_FOLDER / "text.toml")
        return text | {"tables": load_tables(_FOLDER, text["events"])}

    def __init__(self) -> None:
        super().__init__()
        self._pile = Pile(DECK)
        self._events: dict[str, Any] = self.text["events"]
        self._townsfolk: list[str] = []
        self._count = 0

    def play(self) -> Script[None]:
        yield from self.set_up()
        first, *others = (Option(n, e["label"]) for n, e in self._events.items() if e.get("menu"))
        town = Option("town", "A day in town", "One random event for each of your townsfolk.", 0.3)
        menu = [first, town, *others, Option("end", "End the yarn", weight=2)]
        while (name := (yield from self.choose("event", menu))) != "end":
            self.entries = []
            if name == "town":
                yield from self._day_in_town()
            else:
                yield from self._event(name, 0, 0)
                self._count += 1
        self.new_scene("ending", events=self._count)

    def _day_in_town(self) -> Script[None]:
        if not self._townsfolk or not (yield from self.agree("same_folk")):
            ideas, self._townsfolk = self._townsfolk + self.text["townsfolk"], []
            for place in range((yield from self.number("townsfolk", range(1, 13), 3))):
                name = yield from self.name("name", ideas, self._townsfolk, number=place + 1)
                self._townsfolk.append(name)
        self.new_scene("day")
        for name in self._townsfolk:
            yield from self._event("random", 0, 0, name)
            self._count += 1
            yield from self.pause("next", name=name)

    def _add(self, text: str, depth: int, card: Card | None = None) -> None:
        self.entries.append(Entry(text, card, depth))

    def _note(self, key: str, depth: int, card: Card | None = None, **fields: object) -> None:
        self._add(self.text["say"][key].format(**fields), depth, card)

    def _event(self, name: str, depth: int, level: int, heading: str = "") -> Script[None]:
        """Plays an event at a `depth` in the tree. `level` counts the results that led to it."""
        label = self._events[name]["label"]
        self.entries.append(Entry(heading or label, None, depth, heading=True))
        for step in self._events[name]["steps"]:
            yield from self._step({"what": f"the {label.lower()}"} | step, depth + 1, level)

    def _step(self, step: Step, depth: int, level: int) -> Script[None]:
        if "read" in step:
            yield from self._read(step, depth, level)
        elif "note" in step:
            self._add(step["note"], depth)
        elif "pick" in step:
            picks = self.text["picks"][step["pick"]]
            options = []
            for word, (label, note) in picks.items():
                options.append(Option(word, label, f"{note[0].upper()}{note[1:]}."))
            picked = yield from self.choose("pick", options, what=step["what"])
            self._add(": ".join(picks[picked]), depth)
        elif "facts" in step:
            # A Revelation inside another event keeps to one fact.
            for _ in range((yield from self.number("facts", range(1, 4), 1)) if level == 0 else 1):
                yield from self._event("fact", depth, level)
        elif "dice" in step:
            count = step["plus"]
            for _ in range(step["dice"]):
                count += yield from self.roll("die", sides=6, what="their number")
            self._note("count", depth, count=count)
        elif "one_in" in step:
            sides = step["one_in"]
            roll = yield from self.roll("die", sides, sides=sides, what=step["what"])
            self._note("rolled", depth, roll=roll, text=step["hit" if roll == 1 else "miss"])
            if roll == 1:
                yield from self._follow(step["event"], depth, level + 1)
        else:
            yield from self._event(step["event"], depth, level)

    def _read(self, step: Step, depth: int, level: int) -> Script[None]:
        while True:
            card = yield from self.draw("card", self._pile, story.JOKERS, what=step["what"])
            if not card.is_joker and RANKS[card.rank] != step.get("redraw"):
                break
            self._note("joker" if card.is_joker else "redraw", depth, card)
        read_as = Card.of(card.rank, SUITS.index(step["suit"])) if "suit" in step else card
        rows = [self.text["tables"][table][read_as] for table in step["read"]]
        self._add(". ".join(row[0] for row in rows), depth, card)
        may_be_false = step["read"] == ["channel"] and self.setup["odd"] == "false"
        if may_be_false and RANKS[card.rank] in _ODD:
            self._note("false", depth)
        for row in rows:
            for follower in row[1:]:
                yield from self._follow(follower, depth + 1, level + 1)

    def _follow(self, names: str, depth: int, level: int) -> Script[None]:
        events = self._events | {_NOTHING: {"label": "Nothing more"}}
        options = [Option(name, events[name]["label"]) for name in names.split("|")]
        name = yield from self.choose("either", options)
        if name == _NOTHING:
            return
        label = self._events[name]["label"]
        if level <= _FOLLOWED_UNASKED or (yield from self.agree("deeper", what=label)):
            yield from self._event(name, depth, level)
        else:
            self._note("skipped", depth, what=label)

    def board(self) -> Board:
        return Board(f"Events: {self._count} · {len(self._pile.at(STOCK))} cards in the deck")

    def report(self) -> dict[str, Any]:
        return {
            "events": self._count,
            "tree": [[e.depth, str(e.card) if e.card else None, e.text] for e in self.entries],
            "cards": {place: len(self._pile.at(place)) for place in (STOCK, DISCARDS)},
        }
