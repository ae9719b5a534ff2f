"""Yarn cards as first released. Stored games are the answers to these questions: change none."""

from duelstation.games.story import Option, Script
from duelstation.games.yarn.table import FOLLOWED_UNASKED, Yarn
from duelstation.games.yarn.tables import NOTHING


class FirstYarn(Yarn):
    def play(self) -> Script[None]:
        yield from self.set_up()
        yield from self.go_on()

    def go_on(self) -> Script[None]:
        first, *others = self.menu_events()
        town = Option("town", "A day in town", "One random event for each of your townsfolk.", 0.3)
        menu = [first, town, *others, Option("end", "End the yarn", weight=2)]
        while (name := (yield from self.choose("event", menu))) != "end":
            self.entries = []
            yield from self._day_in_town() if name == "town" else self.whole_event(name)
            self.bookmark()
        self.end()

    def _day_in_town(self) -> Script[None]:
        are_the_same = bool(self.townsfolk) and (yield from self.agree("same_folk"))
        yield from self.gather_townsfolk(are_the_same)
        for name in self.townsfolk:
            yield from self.whole_event("random", name)
            yield from self.pause("next", name=name)

    def follow(self, names: str, depth: int, level: int) -> Script[None]:
        labels = {n: "Nothing more" if n == NOTHING else self.label_of(n) for n in names.split("|")}
        name = yield from self.choose("either", [Option(n, label) for n, label in labels.items()])
        if name == NOTHING:
            return
        if level <= FOLLOWED_UNASKED or (yield from self.agree("deeper", what=labels[name])):
            yield from self.play_event(name, depth, level)
        else:
            self.note("skipped", depth, what=labels[name])
