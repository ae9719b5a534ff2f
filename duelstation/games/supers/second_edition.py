"""Card-draw supers' second edition: one campaign's days run on from evening to evening."""

from dataclasses import replace
from typing import Any

from duelstation.games.base import expect, read_number
from duelstation.games.events import EventKind
from duelstation.games.story import RULING, SOURCES, USUAL, Option, Script
from duelstation.games.supers import campaign
from duelstation.games.supers.character import Character
from duelstation.games.supers.fights import SidedFights
from duelstation.record import Action


class SecondSupers(SidedFights):
    opening_verbs = (
        USUAL,
        RULING,
        "campaign",
        "day",
        "character",
        "spent",
        *campaign.CHARACTER_VERBS,
    )

    def take_opening_line(self, line: Action) -> None:
        if line.verb == "campaign":
            self.campaign = campaign.read_campaign(line)
        elif line.verb == "day":
            self.day = read_number(expect(line, "NUMBER", 1)[0], campaign.NUMBERS, "`day`")
        elif line.verb == "character":
            self.cast.append(self._newcomer(line))
            self.show_title()  # the sheets need the room that the account had
        elif line.verb == "spent":
            campaign.spend_ace(line, self.pile)
        elif line.verb in campaign.CHARACTER_VERBS:
            campaign.take_line(line, self.cast, self.pile)
        else:
            super().take_opening_line(line)

    def _newcomer(self, line: Action) -> Character:
        character = self.check_newcomer(Character.read(line))
        self.make_room(character.is_npc)
        return character

    def set_up_options(self) -> list[Option]:
        rename = self.option("rename", 0.2, name=self.campaign.name)
        return [*self._attendance_options(), rename, *super().set_up_options()]

    def _attendance_options(self) -> list[Option]:
        return [
            self.option("away" if hero.is_absent else "here", 0.2, word=str(place), name=hero.name)
            for place, hero in enumerate(self.cast, 1)
            if not hero.is_npc
        ]

    def take_set_up(self, word: str) -> Script[None]:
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
            deed = yield replace(self.choice("do", self._deeds()), also=("character",))
            if deed == "end":
                break
            yield from self._do(deed)
        yield from self._drop_the_beaten()
        self.end()

    def _able(self, is_npc: bool) -> list[Character]:
        """Those who can make a check. A hero who fell in a fight is back once it is over."""
        standing = [one for one in self.standing(self.cast) if one.is_npc == is_npc]
        if is_npc:
            return standing
        heroes = [one for one in self.cast if not (one.is_npc or one.is_absent)]
        return self.widened("fallen_heroes_act", heroes, standing)

    def _deeds(self) -> list[Option]:
        standing = self.standing(self.cast)
        heroes = self._able(is_npc=False)
        deeds = []
        if heroes:
            deeds.append(self.option("act", 3))
        if self.has_room(False):
            deeds.append(self.option("hero")._replace(is_rare=bool(heroes)))
        if len(standing) > 1:
            deeds.append(self.option("fight"))
        if self.cast:
            deeds += [self.option("sleep"), self.option("sheet")]
        if self.wounded():
            deeds.append(self.option("heal", 0.3))
        if self.learners():
            deeds.append(self.option("spend"))
        if self.has_room(True):
            deeds.append(self.option("npc"))
        if self._able(is_npc=True):
            deeds.append(self.option("npc_act", 0.3))
        if self._attendance_options():
            deeds.append(self.option("attendance", 0.2))
        return [*deeds, SOURCES, self.option("end", 0.6)]

    def _do(self, deed: str | Action) -> Script[None]:
        match deed:
            case Action():
                yield from self.admit(self._newcomer(deed))
            case "act" | "npc_act":
                among = self._able(is_npc=deed == "npc_act")
                last = self.usual.get(deed, "")
                who = yield from self.pick_again("who", among, last, does="tries something")
                self.active = who
                self.usual[deed] = who.name
                yield from self.play_action(who)
            case "fight":
                yield from self.begin_fight()
            case "sleep":
                yield from self.new_day()
            case "hero" | "npc":
                yield from self.make_character(deed)
                if deed == "hero" and self.has_room(False):
                    self.say("room_for_heroes")
            case "spend":
                yield from self.spend_xp()
            case "attendance":
                yield from self._take_attendance()
            case _:
                yield from self.masters_deed(deed)

    def _take_attendance(self) -> Script[None]:
        was_absent = {one: one.is_absent for one in self.cast}
        while True:
            options = self.option("done", 4), *self._attendance_options()
            answer = yield from self.switch("present", options)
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
            self.release_day_cards(character)
            return
        slots = ["AGI"] if self.setup["day_cards"] == "off" else character.day_slots
        for slot in slots:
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
            self.say("beaten")
            options = [self.option("done", 4)] + [
                self.option("kept" if n in kept else "dropped", word=n, name=npc.name)
                for n, npc in beaten.items()
            ]
            answer = yield from self.switch("keep", options)
            if answer == "done":
                break
            kept ^= {answer}
        for place, npc in beaten.items():
            if place not in kept:
                self.remove(npc, "beaten")

    def report(self) -> dict[str, Any]:
        absent = [one.name for one in self.cast if one.is_absent]
        return super().report() | {"campaign": self.campaign.name, "absent": absent}
