"""What the second editions share: they teach, deal unasked, remember, and follow new rulings."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import ClassVar

from duelstation.errors import RuleError, quoted
from duelstation.games.base import expect, read_text
from duelstation.games.story.prompts import Choice, Draw, Option, Prompt
from duelstation.games.story.staged import USUAL, StagedTable
from duelstation.games.story.table import Script
from duelstation.record import Action

SOURCES = Option(
    "sources", "Set up the table", "Real or dealt cards, from now on.", 0.05, is_rare=True
)
RULING = "ruling"  # the verb of an opening line that names one of the game's [rulings]
_MOST_USUAL = 40


class SecondEdition(StagedTable):
    """`usual` holds the last answer to each question that is worth remembering, by its verb.

    A new game opens with all of its `rulings`, and a stored one follows only those that it has.
    """

    edition = 2
    opening_verbs: ClassVar[tuple[str, ...]] = USUAL, RULING
    weighty_verbs: ClassVar[tuple[str, ...]] = ()  # of choices that settle someone's luck or fate

    def __init__(self) -> None:
        super().__init__()
        self.usual: dict[str, str] = {}
        self.rulings: set[str] = set()
        self.clock_seconds = 0  # for the next choice to count down
        self._taught: set[str] = set()

    def answers_itself(self, prompt: Prompt | None) -> bool:
        return self.is_dealt(prompt)

    def hint(self, prompt: Prompt | None) -> str:
        return str(self.text.get("teach", {}).get(self._lesson(prompt), ""))

    def _lesson(self, prompt: Prompt | None) -> str:
        """The first key still due under [teach]: a verb, and any answer that it is about."""
        if prompt is None or self.answers_itself(prompt):
            return ""
        options = prompt.options if isinstance(prompt, Choice | Draw) else ()
        due = {prompt.verb, *(f"{prompt.verb} {option.word}" for option in options)} - self._taught
        return next((key for key in self.text.get("teach", ()) if key in due), "")

    def spend_hint(self, prompt: Prompt) -> None:
        self._taught.add(self._lesson(prompt))

    def set_up(self) -> Script[None]:
        if "account" in self.text["show"]:
            self.say("account")
        yield from super().set_up()
        self.show_title()

    def option(self, key: str, /, weight: float = 1, word: str = "", **fields: object) -> Option:
        """An answer from [answers], whose `word` in the record is its key unless one is given."""
        item = self.text["answers"][key]
        label = item.get("label", "").format(**fields)
        note = item.get("note", "").format(**fields)
        option = Option(word or key, label, note, weight, short=item.get("short", ""))
        return option._replace(is_rare=item.get("rare", False), button=item.get("button", ""))

    def choice(
        self, verb: str, options: Iterable[Option], likely: str = "", /, **fields: object
    ) -> Choice:
        """A choice whose answers each have a button. It starts the clock, if one is waiting."""
        seconds = self.clock_seconds
        self.clock_seconds = 0
        question = self.question(verb, **fields)
        choice = Choice(verb, question, tuple(options), seconds, likely=likely, is_pad=True)
        return replace(choice, is_weighty=verb in self.weighty_verbs and len(choice.options) > 1)

    def ask(
        self, verb: str, options: Sequence[Option], likely: str = "", /, **fields: object
    ) -> Script[str]:
        """Asks such a choice, unless it has only one answer."""
        if len(options) == 1:
            return options[0].word
        return (yield self.choice(verb, options, likely, **fields))

    def pause(self, verb: str, seconds: int = 0, /, **fields: object) -> Script[None]:
        yield self.choice(verb, [Option("done", "Go on")], **fields)

    def number(self, verb: str, allowed: range, usual: int, /, **fields: object) -> Script[int]:
        if len(allowed) == 1:
            return allowed[0]
        return (yield from super().number(verb, allowed, usual, **fields))

    def usual_number(self, verb: str, first: int) -> int:
        word = self.usual.get(verb, "")
        return int(word) if word.isascii() and word.isdigit() else first

    def player_names(self, allowed: range, usual: int) -> Script[list[str]]:
        names = yield from super().player_names(allowed, self.usual_number("players", usual))
        self.usual["players"] = str(len(names))
        return names

    def change_settings(self, names: Sequence[str] = ("cards", "dice")) -> Script[None]:
        """Changes, in the middle of a game, settings that leave what has happened alone."""
        names = [name for name in names if name in self.setup]
        return self.ask_settings("Back to the game", lambda: self.setting_options(names))

    def take_opening_line(self, line: Action) -> None:
        if line.verb == RULING:
            self._take_ruling(*expect(line, "NAME", 1))
        else:
            self._take_usual(line)

    def _take_ruling(self, name: str) -> None:
        if name not in self.text.get("rulings", {}):
            raise RuleError(f"This release has no ruling {quoted(name)} for {self.text['title']}.")
        self.rulings.add(name)

    def _take_usual(self, line: Action) -> None:
        name, word = (read_text(arg, f"`{USUAL}`") for arg in expect(line, "NAME ANSWER", 2))
        if name in self.setup:
            values = self.settings[name]["values"]
            if word not in values:
                raise RuleError(f"`{name}` is one of {', '.join(values)}, not {quoted(word)}.")
            self.setup[name] = word
        elif name in self.usual or len(self.usual) < _MOST_USUAL:
            self.usual[name] = word
        else:
            raise RuleError(f"A game remembers at most {_MOST_USUAL} usual answers.")

    def legacy(self) -> tuple[Action, ...]:
        return *(Action.of(USUAL, *pair) for pair in self.usual.items()), *super().legacy()
