"""The rules of Card-draw supers that its editions share: the cast, days, initiative and wounds."""

from itertools import groupby
from operator import attrgetter
from typing import Any

from duelstation.cards import Card
from duelstation.errors import RuleError, in_a_row
from duelstation.games.results import Campaign, Names
from duelstation.games.story import DISCARDS, STOCK, Note, Option, Scene, Script, Seat
from duelstation.games.supers import campaign, sheets
from duelstation.games.supers.character import Character
from duelstation.games.supers.checks import ACES, SPENT, Checks
from duelstation.games.supers.limits import MOST_OF_A_KIND
from duelstation.games.supers.seats import Shown, shown
from duelstation.record import Action

_IN_PLAY = STOCK, DISCARDS
_THIN_DECK = 15
_LONG_FIGHT = 4


class Supers(Checks):
    """The table of either edition. `active` is whoever the board has lit.

    `order` is a fight's, and `actor` whose turn it is there, even while a target defends.
    """

    campaign: Campaign
    look = "supers"
    has_dice = False

    def __init__(self) -> None:
        super().__init__()
        self.campaign = campaign.usual_campaign(self.text, 1)
        self.cast: list[Character] = []
        self.active: Character | None = None
        self.actor: Character | None = None
        self.order: list[Character] = []
        self.scores: dict[Character, tuple[int, int]] = {}  # initiative and AGI, in this fight
        self.day = self.round = 0
        self._shown: dict[Character, Shown] = {}

    def draw_day_cards(self, character: Character) -> Script[None]:
        raise NotImplementedError

    def speakers(self) -> list[Character]:
        """The heroes in the order that they speak."""
        raise NotImplementedError

    def check_newcomer(self, character: Character) -> Character:
        if character.name.casefold() in (one.name.casefold() for one in self.cast):
            raise RuleError(f"{character.name} is already in this game.")
        if not self.has_room(character.is_npc):
            raise RuleError(f"A game has at most {MOST_OF_A_KIND} heroes and as many NPCs.")
        return character

    def has_room(self, is_npc: bool) -> bool:
        return sum(c.is_npc == is_npc for c in self.cast) < MOST_OF_A_KIND

    def standing(self, characters: list[Character]) -> list[Character]:
        return [c for c in characters if c.health and not c.is_absent and not c.fate]

    def make_character(self, kind: str) -> Script[Character]:
        """Builds a new hero or npc."""
        self.active = None
        self.new_scene(f"new_{kind}")
        make = sheets.new_hero if kind == "hero" else sheets.new_npc
        character = yield from make(self, [one.name for one in self.cast])
        yield from self.admit(character)
        return character

    def admit(self, character: Character) -> Script[None]:
        self.cast.append(character)
        sheets.show_sheet(self, character)
        self._introduce(character, "npc_arrives" if character.is_npc else "hero_arrives")
        yield from self.draw_day_cards(character)
        if character.day_cards:
            self.say("holds_day_cards")

    def _introduce(self, character: Character, key: str) -> None:
        self.say(key, name=character.name)
        if powers := [f"“{power.name}”" for power in character.powers]:
            self.say("has_powers" if len(powers) > 1 else "has_power", powers=in_a_row(powers))

    def introduce_all(self) -> None:
        self.say("evening", campaign=self.campaign.name)
        for character in self.cast:
            if character.is_absent:
                self.say("sits_out", name=character.name)
            else:
                self._introduce(character, "npc_is_here" if character.is_npc else "hero_is_here")

    def new_day(self) -> Script[None]:
        self.day += 1
        self.pile.shuffle_in()
        self.new_scene("day", day=self.day)
        self.say("dawn" if self.day > 1 else "first_day", day=self.day)
        for character in self.cast:
            character.sleep()
        yield from self.deal_the_day()

    def deal_the_day(self) -> Script[None]:
        for character in self.cast:
            yield from self.draw_day_cards(character)
        self.clear_pieces()
        if heroes := self.speakers():
            self.say("speaking", all=in_a_row(hero.name for hero in heroes))

    def draw_day_card(self, character: Character, slot: str) -> Script[None]:
        self.active = character
        label = character.label_of(slot)
        card = character.day_cards[slot] = yield from self.draw_for_sheet(character, label)
        value = character.day_values[slot] = self.day_value(card)
        self.say("day_card", card, name=character.name, what=label, value=value)

    def day_value(self, card: Card) -> int:
        value = card.rank + 2
        return {"half": value // 2, "off": 0}.get(self.setup["day_cards"], value)

    def edit_sheet(self) -> Script[None]:
        by_name = {one.name: one for one in self.cast}
        options = [Option(name, name) for name in by_name]
        name = yield from self.choose("who", options, does="has the sheet to change")
        self.active = character = by_name[name]
        if not (yield from sheets.edit_sheet(self, character)):
            self.remove(character, "retired")
            self.say("retires", name=character.name)

    def remove(self, character: Character, fate: str) -> None:
        character.fate = fate
        self.cast.remove(character)
        self.release_day_cards(character)
        self.departed.append(self._show(character).seat)

    def _choose_fighters(self, standing: list[Character]) -> Script[list[Character]]:
        joined = set(standing)
        while len(standing) > 2:
            options = [Option("begin", "Begin", weight=9)] if len(joined) > 1 else []
            for n, one in enumerate(standing, 1):
                options.append(Option(str(n), f"{one.name}: {'in' if one in joined else 'not in'}"))
            answer = yield from self.switch("fighters", options)
            if answer == "begin":
                break
            joined ^= {standing[int(answer) - 1]}
        return [character for character in standing if character in joined]

    def begin_fight(self) -> Script[None]:
        self.new_scene("fight")
        fighters = yield from self._choose_fighters(self.standing(self.cast))
        self.order = yield from self.initiative(fighters)
        names = [fighter.name for fighter in self.order]
        self.say("order", heading=True, all=in_a_row(names), first=names[0])

    def initiative(self, fighters: list[Character], tied: bool = False) -> Script[list[Character]]:
        """The order of turns: by card plus AGI, then by AGI, and then by a fresh draw."""
        scores = {}
        for fighter in fighters:
            self.active = fighter
            what = "the tie" if tied else "initiative"
            card, value, _ = yield from self.draw_for(fighter, what)
            total = value + fighter.agility
            scores[fighter] = -total, -fighter.agility
            sums: dict[str, Any] = {"value": value, "agility": fighter.agility, "total": total}
            self.say("tie_break" if tied else "initiative", card, name=fighter.name, **sums)
        if not tied:
            self.scores |= scores
        order: list[Character] = []
        for _, group in groupby(sorted(fighters, key=scores.__getitem__), scores.__getitem__):
            level = list(group)
            order += level if len(level) == 1 else (yield from self.initiative(level, True))
        return order

    def end_fight(self) -> None:
        standing = [fighter.name for fighter in self.standing(self.order)]
        self.order = []
        self.actor = None
        self.scores = {}
        self.round = 0
        self.say("fight_over", standing=in_a_row(standing) or "nobody")

    def wound(self, target: Character, damage: int) -> Script[None]:
        name = target.name
        is_shattered = damage and sheets.is_glass(self, target)
        target.health = 0 if is_shattered else max(0, target.health - damage)
        fields: dict[str, Any] = {"name": name, "damage": damage, "health": target.health}
        self.say("damage", heading=True, **fields)
        before = self.stage.detail
        self.say("hurt" if damage else "unhurt", before=before, **fields)
        if not target.health:
            self.say("falls", name=name, damage=damage, before=before)
            dies = not target.is_npc and (yield from self.agree("dies", name=name))
            self.say("dead" if dies else "out", name=name)
            if dies:
                self.remove(target, "dead")

    def end(self) -> None:
        names = [character.name for character in self.cast]
        self.active = None
        self.new_scene("ending")
        self.say("kept" if names else "none_kept", all=in_a_row(names))

    def _show(self, who: Character) -> Shown:
        """Most actions change one sheet or none, so a campaign's moments share all the rest."""
        if who not in self._shown or self._shown[who].facts != vars(who):
            self._shown[who] = shown(who, sheets.is_glass(self, who))
        return self._shown[who]

    def _seat(self, who: Character) -> Seat:
        seat = self._show(who).seat
        return seat._replace(is_active=True) if who is self.active else seat

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_shown": {}}  # so that a bookmark stays small

    def _day_and_deck(self) -> str:
        return f"Day {self.day} · {len(self.pile.stock)} cards in the deck" if self.day else ""

    def scene(self) -> Scene:
        seats = map(self._seat, sorted(self.cast, key=attrgetter("is_npc")))
        status = " · ".join(filter(None, [self.campaign.name, self._day_and_deck()]))
        aces = tuple(ace if self.pile.places[ace] in _IN_PLAY else None for ace in ACES)
        scene = Scene(self.look, status, seats=tuple(seats), stage=self.stage, aces=aces)
        if self.order:
            order = tuple(fighter.name for fighter in self.order if not fighter.fate)
            notes = (Note(f"Round {max(1, self.round)}"),)
            turn = self.actor.name if self.actor else ""
            return scene._replace(notes=notes, order=order, turn=turn)
        if len(speakers := self.speakers()) > 1:
            order = tuple(hero.name for hero in speakers)
            return scene._replace(notes=(Note("Who speaks first"),), order=order)
        return scene

    def status_of(self, scene: Scene) -> str:
        return self._day_and_deck()

    def names_in(self, scene: Scene) -> Names:
        """A fight's order, or else the cast as they came, where the seats have heroes first."""
        return tuple(one.name for one in self.order or self.cast)

    def lasting_warning(self) -> str:
        if self.round >= _LONG_FIGHT:
            return self.line("say", "long_fight", round=self.round)
        cards = sum(place in _IN_PLAY for place in self.pile.places.values())
        return self.line("say", "thin_deck", cards=cards) if cards < _THIN_DECK else ""

    def report(self) -> dict[str, Any]:
        places: dict[str, list[str]] = {}
        for card, place in self.pile.places.items():
            places.setdefault(place, []).append(str(card))
        last = self.last_check
        return {
            "day": self.day,
            "characters": {one.name: self._show(one).report for one in self.cast},
            "order": [character.name for character in self.order],
            "check": {"total": last.total, "succeeded": last.succeeded} if last else None,
            "cards": places,
        }

    def legacy(self) -> tuple[Action, ...]:
        lines = [campaign.campaign_line(self.campaign), Action.of("day", self.day)]
        lines += super().legacy()
        lines += [character.line() for character in self.cast]
        lines += [line for character in self.cast for line in campaign.lines_of(character)]
        return *lines, *(Action.of("spent", ace) for ace in self.pile.at(SPENT))
