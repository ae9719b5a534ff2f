"""Card-draw supers' second edition: one campaign's days run on from evening to evening."""

from collections.abc import Callable
from typing import Any

from duelstation.games.base import expect
from duelstation.games.events import EventKind
from duelstation.games.story import SOURCES, USUAL, Choice, Option, Script, read_number
from duelstation.games.supers import campaign
from duelstation.games.supers.character import Character
from duelstation.games.supers.fights import SidedFights
from duelstation.record import Action

_OPENING_VERBS = "campaign", "day", "character", "spent", *campaign.CHARACTER_VERBS


class SecondSupers(SidedFights):
    def opening_lines(self) -> dict[str, Callable[[Action], Any]]:
        lines = super().opening_lines()
        return lines | dict.fromkeys(_OPENING_VERBS, lines[USUAL])

    def take_opening_line(self, value: Action) -> None:
        if value.verb == "campaign":
            self.campaign = campaign.read_campaign(value)
        elif value.verb == "day":
            self.day = read_number(expect(value, "NUMBER", 1)[0], campaign.NUMBERS, "`day`")
        elif value.verb == "character":
            self.cast.append(self.check_newcomer(Character.read(value)))
        elif value.verb == "spent":
            campaign.spend_ace(value, self._checks)
        elif value.verb in campaign.CHARACTER_VERBS:
            campaign.take_line(value, self.cast, self._checks)
        else:
            super().take_opening_line(value)

    def set_up_options(self) -> list[Option]:
        assert self.campaign is not None
        rename = self.option("rename", 0.2, name=self.campaign.name)
        return [*self._attendance_options(), rename, *super().set_up_options()]

    def _attendance_options(self) -> list[Option]:
        return [
            self.option("away" if hero.is_absent else "here", 0.2, name=hero.name)._replace(
                word=str(place)
            )
            for place, hero in enumerate(self.cast, 1)
            if not hero.is_npc
        ]

    def take_set_up(self, word: str) -> Script[None]:
        assert self.campaign is not None
        if word.isdigit():
            hero = self.cast[int(word) - 1]
            hero.is_absent = not hero.is_absent
        elif word == "rename":
            ideas = [self.campaign.name, *self.text["campaigns"]]
            self.campaign = self.campaign._replace(name=(yield from self.name("title", ideas)))
        else:
            yield from super().take_set_up(word)

    def play(self) -> Script[None]:
        yield from self.set_up()
        self.events.append(EventKind.STORY_OPENED)
        self.introduce_all()
        self.day = self.day or 1
        self.new_scene("day", day=self.day)
        self.say("first_day", day=self.day)
        yield from self.deal_the_day()
        yield from self.go_on()

    def go_on(self) -> Script[None]:
        while True:
            self.bookmark()
            if self.order:
                yield from self.fight_on()
                continue
            self.active = None
            deed = yield self.with_lines(self.choice("do", self._deeds()), ["character"])
            if deed == "end":
                break
            yield from self._do(deed)
        yield from self._drop_the_beaten()
        self.end()

    def _deeds(self) -> list[Option]:
        standing, deeds = self.standing(self.cast), []
        heroes = [one for one in standing if not one.is_npc]
        if heroes:
            deeds.append(self.option("act", 3))
        if self.has_room(False):
            deeds.append(self.option("hero")._replace(is_rare=bool(heroes)))
        if len(standing) > 1:
            deeds.append(self.option("fight"))
        if self.cast:
            deeds += [self.option("sleep"), self.option("sheet")]
        if self.has_room(True):
            deeds.append(self.option("npc"))
        if len(standing) > len(heroes):
            deeds.append(self.option("npc_act", 0.3))
        if self._attendance_options():
            deeds.append(self.option("attendance", 0.2))
        return [*deeds, SOURCES, self.option("end", 0.6)]

    def _do(self, deed: str | Action) -> Script[None]:
        match deed:
            case Action():
                yield from self.admit(self.check_newcomer(Character.read(deed)))
            case "act" | "npc_act":
                among = [c for c in self.standing(self.cast) if c.is_npc == (deed == "npc_act")]
                self.active = who = yield from self.pick_again(
                    "who", among, self.usual.get(deed, "")
                )
                self.usual[deed] = who.name
                yield from self._checks.action(who)
            case "fight":
                yield from self.begin_fight()
            case "sleep":
                yield from self.new_day()
            case "hero" | "npc":
                yield from self.make_character(deed)
            case "attendance":
                yield from self._take_attendance()
            case _:
                yield from self.masters_deed(deed)

    def _take_attendance(self) -> Script[None]:
        was_absent = {one: one.is_absent for one in self.cast}
        while True:
            options = self.option("done", 4), *self._attendance_options()
            answer = yield Choice("present", self.question("present"), options, is_switches=True)
            if answer == "done":
                break
            yield from self.take_set_up(answer)
        for hero in self.cast:
            if hero.is_absent != was_absent[hero]:
                self.say("sits_out" if hero.is_absent else "returns", name=hero.name)
                yield from self.draw_day_cards(hero)

    def edit_sheet(self) -> Script[None]:
        yield from super().edit_sheet()
        if self.active in self.cast:  # who may have learnt a power
            yield from self.draw_day_cards(self.active)

    def draw_day_cards(self, character: Character) -> Script[None]:
        """Draws those that a hero lacks. Where none counts, AGI's still orders the speaking."""
        if character.is_npc or character.is_absent:
            self._checks.release_day_cards(character)
            return
        for slot in ["AGI"] if self.setup["day_cards"] == "off" else character.day_slots:
            if slot not in character.day_cards:
                yield from self.draw_day_card(character, slot)
        character.day_values = {s: self.day_value(c) for s, c in character.day_cards.items()}

    def speakers(self) -> list[Character]:
        heroes = [one for one in self.cast if "AGI" in one.day_cards and not one.is_absent]
        return sorted(heroes, key=lambda hero: (-hero.day_cards["AGI"].rank, -hero.agility))

    def _drop_the_beaten(self) -> Script[None]:
        beaten = {str(n): c for n, c in enumerate(self.cast, 1) if c.is_npc and not c.health}
        kept: set[str] = set()
        while beaten:
            options = [self.option("done", 4)] + [
                self.option("kept" if n in kept else "dropped", name=npc.name)._replace(word=n)
                for n, npc in beaten.items()
            ]
            answer = yield Choice("keep", self.question("keep"), (*options,), is_switches=True)
            if answer == "done":
                break
            kept ^= {answer}
        for place, npc in beaten.items():
            if place not in kept:
                self.remove(npc, "beaten")

    def report(self) -> dict[str, Any]:
        assert self.campaign is not None
        absent = [one.name for one in self.cast if one.is_absent]
        return super().report() | {"campaign": self.campaign.name, "absent": absent}
