"""Yarn cards' second edition: an event comes whole, and the referee's choices wait beside it."""

from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

from duelstation.cards import Card
from duelstation.errors import counted, in_a_row
from duelstation.games.story import Note, Option, Scene, Script, SecondEdition, cards_named
from duelstation.games.yarn.table import FOLLOWED_UNASKED, Yarn
from duelstation.games.yarn.tables import NOTHING

_MOST_OPEN = 20  # threads; past that, the oldest is left to the chronicle, but a Finale last
_MOST_FACTS = 3
_EARLIER_SHOWN = 3


class _Offer(NamedTuple):
    """Events of which the referee may take one, to add to the event on the board."""

    events: tuple[str, ...]
    depth: int


class _Thread(NamedTuple):
    """What stays on the board until it is taken up: a hook, a finale or a completion."""

    event: str
    number: int  # of the event that it comes from
    origin: str  # whose event that was, or else its number in words
    words: str = ""

    @property
    def about(self) -> str:
        return f"{self.origin}: {self.words}" if self.words else self.origin


class SecondYarn(SecondEdition, Yarn):
    def __init__(self) -> None:
        super().__init__()
        self._offers: list[_Offer] = []
        self._threads: list[_Thread] = []
        self._waiting: list[str] = []  # the townsfolk who have yet to have today's event
        self._earlier: list[str] = []
        self._who = self._aspect = ""
        self._number = self._facts = 0  # of the event on the board

    def play(self) -> Script[None]:
        self.say("account")
        yield from self.go_on()

    def go_on(self) -> Script[None]:
        while True:
            choice = self.choice("event", self._menu_options())
            answer = yield choice if self.events_told else replace(choice, also=self.opening_verbs)
            if answer == "end":
                break
            if isinstance(answer, str):
                yield from self._take_up(answer)
            else:
                self.take_opening_line(answer)
            self.bookmark()
        for thread in self._threads:
            self._tell_left_open(thread)
        self.end()

    def _menu_options(self) -> list[Option]:
        """The random event or the next in town, the last kind picked, and what waits."""
        random, *kinds = self.menu_events()
        kinds.insert(0, self.option("town", 0.3))
        usual = self.usual.get("event", "town")
        if usual in ("finale", "completion"):  # a plot has only one
            usual = "town"
        kinds = [
            kind._replace(button="dodge") if kind.word == usual else kind._replace(is_rare=True)
            for kind in kinds
        ]
        first = [random]
        if self._waiting:
            first = [self.option("next", 20, who=self._waiting[0]), random._replace(is_rare=True)]
        if waiting := self._loose_ends():
            label = waiting[0].label if len(waiting) == 1 else self.option("follow").label
            first.append(self.option("follow", 3)._replace(label=label))
        hooks = [self.option("close")] if self._open("hook") else []
        return [*first, *kinds, *hooks, self.option("settings", 0.1), self.option("end", 2)]

    def _open(self, *events: str) -> list[_Thread]:
        return [thread for thread in self._threads if thread.event in events]

    def _loose_ends(self) -> list[Option]:
        """Each word is an event, then which offer or thread it comes from."""
        options = {
            event: Option(f"{event}.{place + 1}", self._offer_label(event))
            for place, offer in enumerate(self._offers)
            for event in offer.events
        }
        return [*options.values()] + [
            Option(f"open.{place + 1}", f"{self.label_of(thread.event)}: {thread.origin}")
            for place, thread in enumerate(self._threads)
            if thread.event != "hook"
        ]

    def _offer_label(self, event: str) -> str:
        return str(self.text["offers"].get(event, f"Add: {self.label_of(event)}"))

    def _take_up(self, answer: str) -> Script[None]:
        if answer == "settings":
            yield from self.change_settings(list(self.setup))
        elif answer == "follow":
            yield from self._follow_up((yield from self.ask("follow", self._loose_ends())))
        elif answer == "close":
            yield from self._close_a_hook()
        elif answer == "next":
            yield from self._begin("random", self._waiting.pop(0))
        elif answer == "town":
            self.usual["event"] = answer
            options = [self.option("same"), self.option("other")]
            are_the_same = self.townsfolk and (yield from self.ask("same_folk", options)) == "same"
            self._note_earlier()
            yield from self.gather_townsfolk(bool(are_the_same))
            first, *self._waiting = self.townsfolk
            yield from self._begin("random", first)
        else:
            if answer != "random":
                self.usual["event"] = answer
            yield from self._begin(answer)

    def _note_earlier(self) -> None:
        if self.stage.pieces:
            self._earlier.append(f"{self._number}. {self.stage.result}")
            del self._earlier[:-_EARLIER_SHOWN]

    def _begin(self, event: str, who: str = "") -> Script[None]:
        self._note_earlier()
        self.entries = []
        self._offers = []
        self._who = who
        self._facts = 0
        self._number = self.events_told + 1
        yield from self.whole_event(event, who)

    def _follow_up(self, word: str) -> Script[None]:
        event, place = word.split(".")
        if event == "open":
            thread = self._threads.pop(int(place) - 1)
            yield from self._begin(thread.event)
            self.say("taken_up", number=thread.number)
        else:
            yield from self.play_event(event, self._offers.pop(int(place) - 1).depth, 1)

    def _close_a_hook(self) -> Script[None]:
        hooks = {str(place): hook for place, hook in enumerate(self._open("hook"), 1)}
        options = [Option(word, hook.origin, hook.words) for word, hook in hooks.items()]
        hook = hooks[(yield from self.choose("hook", options))]
        self._threads.remove(hook)
        self.say("hook_closed", number=hook.number)

    def follow(self, names: str, depth: int, level: int) -> Script[None]:
        events = names.split("|")
        is_choice = len(events) > 1 or self.text["events"][events[0]].get("offered")
        if names == "completion" or (names == "finale" and self._who):
            self._leave_open(names)
            self.note(f"open_{names}", depth)
        elif names == "another_fact":
            self._facts += 1
            if self._facts < _MOST_FACTS:
                self._offers.append(_Offer((names,), depth))
        elif is_choice or level > FOLLOWED_UNASKED:
            self._offers.append(_Offer(tuple(e for e in events if e != NOTHING), depth))
        else:
            yield from self.play_event(names, depth, level)

    def _leave_open(self, event: str, words: str = "") -> None:
        origin = self._who or f"Event {self._number}"
        self._threads.append(_Thread(event, self._number, origin, words))
        if len(self._threads) > _MOST_OPEN:
            oldest = (self._open("hook", "completion") or self._threads)[0]
            self._threads.remove(oldest)
            self._tell_left_open(oldest)

    def _tell_left_open(self, thread: _Thread) -> None:
        self.say("left_open", label=self.label_of(thread.event), number=thread.number)

    def lasting_warning(self) -> str:
        is_full = len(self._threads) == _MOST_OPEN
        return self.line("say", "board_full", most=_MOST_OPEN) if is_full else ""

    def row_of(self, table: str, card: Card) -> list[str]:
        for ruling in self.rulings:
            change = self.text["rulings"][ruling]
            if change["table"] == table and card in cards_named(change["cards"], ruling):
                return list(change["row"])
        return super().row_of(table, card)

    def tell_row(self, table: str, text: str, card: Card) -> None:
        super().tell_row(table, text, card)
        if table == "aspect":
            self._aspect = text
        elif table == "opening":
            self._leave_open("hook", f"{text}. {self._aspect}")
            self.say("hook_laid", number=self._number)

    def scene(self) -> Scene:
        threads = self._open("finale") + self._open("hook", "completion")[::-1]
        notes = [Note(self.label_of(thread.event), thread.about) for thread in threads]
        if self._earlier:
            notes.insert(0, Note("Earlier", "\n".join(self._earlier[::-1])))
        scene = super().scene()
        counts = Counter(self.label_of(thread.event) for thread in threads)
        waiting = in_a_row(counted(count, label) for label, count in counts.items())
        status = f"{scene.status} · {waiting} open" if threads else scene.status
        return scene._replace(notes=tuple(notes), status=status)

    def report(self) -> dict[str, Any]:
        return super().report() | {"open": [thread.event for thread in self._threads]}
