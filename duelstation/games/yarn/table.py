"""The rules of Yarn cards, which its editions share: an event is a tree of cards and tables."""

import re
from pathlib import Path
from typing import Any

from duelstation.cards import DECK, RANKS, SUITS, Card
from duelstation.errors import counted, in_a_row
from duelstation.games import story
from duelstation.games.story import BoardLine, Option, Piece, Pile, Scene, Script, StagedTable
from duelstation.games.yarn.tables import load_tables

FOLLOWED_UNASKED = 3  # levels of results that draw again
_ODD = "A3579JK"
_TOWNSFOLK = range(1, 13)
_LOTS = "1 or 2", "3 or 4", "5 or 6"
_OWN_TERMS = re.compile(r" \(T13: [^)]*\)")


def plainly(text: str) -> str:
    """Without the terms that only those who play T13 need."""
    return _OWN_TERMS.sub("", text)


def _as_sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


class Yarn(StagedTable):
    """The table of either edition. Its `entries` are the tree of the event on the board."""

    look = "yarn"

    @classmethod
    def with_tables(cls, text: dict[str, Any], folder: Path) -> dict[str, Any]:
        return text | {"tables": load_tables(folder, text["events"], text.get("tables"))}

    def __init__(self) -> None:
        super().__init__()
        self._pile = Pile(DECK)
        self.townsfolk: list[str] = []
        self.events_told = 0
        self._captions: list[str] = []  # of the events that the next card begins

    def follow(self, names: str, depth: int, level: int) -> Script[None]:
        """Plays the event that a result calls for; "a|b" leaves the choice to the referee."""
        raise NotImplementedError

    def label_of(self, event: str) -> str:
        return str(self.text["events"][event]["label"])

    def menu_events(self) -> list[Option]:
        events = self.text["events"]
        return [
            Option(name, event["label"], _as_sentence(event["means"]))
            for name, event in events.items()
            if event.get("menu")
        ]

    def gather_townsfolk(self, are_the_same: bool) -> Script[None]:
        if not are_the_same:
            ideas = self.townsfolk + self.text["townsfolk"]
            self.townsfolk = []
            for place in range((yield from self.number("townsfolk", _TOWNSFOLK, 3))):
                name = yield from self.name("name", ideas, self.townsfolk, number=place + 1)
                self.townsfolk.append(name)
        folk = (re.sub("^The ", "the ", name) for name in self.townsfolk)
        self.new_scene("day", folk=in_a_row(folk))

    def whole_event(self, name: str, who: str = "") -> Script[None]:
        """An event with a number of its own. In town it befalls someone."""
        key = "event_for" if who else "event"
        self.say(key, number=self.events_told + 1, label=self.label_of(name), who=who)
        yield from self.play_event(name, 0, 0, who)
        self.events_told += 1

    def _add(self, text: str, depth: int, card: Card | None = None, die: int | None = None) -> None:
        self.entries.append(BoardLine(text, card, depth))
        self.lay(Piece(". ".join(self._captions), card, die, meaning=text))
        self._captions = []

    def note(self, key: str, depth: int, die: int | None = None, **fields: Any) -> None:
        """A line for the referee. The chronicle has its own words for it, or leaves it out."""
        self._add(self.line("say", key, **fields), depth, die=die)
        if f"told_{key}" in self.text["show"]:
            self.say(f"told_{key}", **fields)

    def play_event(self, name: str, depth: int, level: int, heading: str = "") -> Script[None]:
        """Plays an event at a `depth` in the tree. `level` counts the results that led to it."""
        label = self.label_of(name)
        self.entries.append(BoardLine(heading or label, None, depth, heading=True))
        if name != "random" and (means := self.text["events"][name].get("means")):
            self._captions.append(f"{label}: {means}")
            self.say("means", sentence=_as_sentence(plainly(means)))
        elif depth and not self._captions:
            self._captions.append(label)
        for step in self.text["events"][name]["steps"]:
            yield from self._step({"what": f"the {label.lower()}"} | step, depth + 1, level)

    def _step(self, step: dict[str, Any], depth: int, level: int) -> Script[None]:
        if "read" in step:
            yield from self._read(step, depth, level)
        elif "follow" in step:
            yield from self.follow(step["follow"], depth, level)
        elif "note" in step:
            self.note(step["note"], depth)
        elif "pick" in step:
            picks = self.text["picks"][step["pick"]]
            options = []
            for word, (label, note) in picks.items():
                options.append(Option(word, label, _as_sentence(note)))
            label, note = picks[(yield from self.choose("pick", options, what=step["what"]))]
            self._add(f"{label}: {note}", depth)
            self.say(f"picked_{step['pick']}", label=label, small=label.lower(), note=plainly(note))
        elif "facts" in step:
            # A Revelation inside another event keeps to one fact.
            facts = (yield from self.number("facts", range(1, 4), 1)) if level == 0 else 1
            for _ in range(facts):
                yield from self.play_event("fact", depth, level)
        elif "dice" in step:
            count = step["plus"]
            for _ in range(step["dice"]):
                roll = yield from self.roll("die", sides=6, what="their number")
                count += roll
                self.lay(Piece(die=roll, meaning=f"Rolled {roll} for their number"))
            self.note("count", depth, count=count)
        elif "lots" in step:
            yield from self._draw_lots(step, depth)
        elif "one_in" in step:
            sides = step["one_in"]
            roll = yield from self.roll("die", sides, sides=sides, what=step["what"])
            self.note("rolled", depth, roll, roll=roll, text=step["hit" if roll == 1 else "miss"])
            if roll == 1:
                yield from self.follow(step["event"], depth, level + 1)
        else:
            yield from self.play_event(step["event"], depth, level)

    def _draw(self, step: dict[str, Any], depth: int) -> Script[Card]:
        while True:
            card = yield from self.draw("card", self._pile, story.JOKERS, what=step["what"])
            if not card.is_joker and RANKS[card.rank] != step.get("redraw"):
                return card
            self._add(self.text["say"]["joker" if card.is_joker else "redraw"], depth, card)

    def _draw_lots(self, step: dict[str, Any], depth: int) -> Script[None]:
        """Three cards, of which a die picks one."""
        cards = []
        for faces in _LOTS:
            cards.append((yield from self._draw(step, depth)))
            self._add(self.line("say", "lot", faces=faces), depth, cards[-1])
        roll = yield from self.roll("die", sides=6, what="the card that strikes")
        self.note("struck", depth, roll, drawn=story.card_in_words(cards[(roll - 1) // 2]))

    def row_of(self, table: str, card: Card) -> list[str]:
        """A text, and then the events that it calls for."""
        return list(self.text["tables"][table][card])

    def _read(self, step: dict[str, Any], depth: int, level: int) -> Script[None]:
        card = yield from self._draw(step, depth)
        read_as = Card.of(card.rank, SUITS.index(step["suit"])) if "suit" in step else card
        rows = {table: self.row_of(table, read_as) for table in step["read"]}
        leads = self.text["leads"]
        lines = (f"{leads.get(table, '')}{text}" for table, (text, *_) in rows.items())
        self._add(". ".join(lines), depth, card)
        for table, (text, *_) in rows.items():
            self.tell_row(table, plainly(text), card)
        may_be_false = step["read"] == ["channel"] and self.setup["odd"] == "false"
        if may_be_false and RANKS[card.rank] in _ODD:
            self.note("false", depth)
        for _, *followers in rows.values():
            for follower in followers:
                yield from self.follow(follower, depth + 1, level + 1)

    def tell_row(self, table: str, text: str, card: Card) -> None:
        """`small` is the row as it reads inside a sentence."""
        self.say(f"read_{table}", card, text=text, small=text[:1].lower() + text[1:])

    def end(self) -> None:
        events = self.events_told
        self.new_scene("ending", events=events, counted=counted(events, "event"))

    def scene(self) -> Scene:
        status = f"Events: {self.events_told} · {len(self._pile.stock)} cards in the deck"
        return Scene(self.look, status, stage=self.stage)

    def report(self) -> dict[str, Any]:
        return {
            "events": self.events_told,
            "tree": [[e.depth, str(e.card) if e.card else None, e.text] for e in self.entries],
            "cards": {place: len(self._pile.at(place)) for place in (story.STOCK, story.DISCARDS)},
        }
