"""The rules of Card-draw supers that its editions share: the cast, days, initiative and wounds."""

from itertools import groupby
from operator import attrgetter
from typing import Any

from duelstation.cards import Card
from duelstation.errors import RuleError, in_a_row
from duelstation.games.story import (
    DISCARDS,
    STOCK,
    Board,
    Choice,
    Note,
    Option,
    Panel,
    Scene,
    Script,
    Seat,
    StagedTable,
)
from duelstation.games.supers import campaign, sheets
from duelstation.games.supers.character import Character
from duelstation.games.supers.checks import ACES, SPENT, Checks
from duelstation.games.supers.seats import Shown, shown
from duelstation.record import Action

_MOST_OF_A_KIND = 8  # heroes, whose day cards could otherwise empty the deck, and NPCs
_THIN_DECK = 15
_LONG_FIGHT = 4


class Supers(StagedTable):
    look = "supers"
    has_dice = False

    def __init__(self) -> None:
        super().__init__()
        self.campaign = campaign.usual_campaign(self.text, 1)
        self._cast: list[Character] = []
        self._checks = Checks(self)
        self._active: Character | None = None
        self._order: list[Character] = []
        self._scores: dict[Character, tuple[int, int]] = {}  # initiative and AGI, in this fight
        self._day = self._round = 0
        self._shown: dict[Character, Shown] = {}

    def _draw_day_cards(self, character: Character) -> Script[None]:
        raise NotImplementedError

    def _speakers(self) -> list[Character]:
        """The heroes in the order that they speak."""
        raise NotImplementedError

    def _check_newcomer(self, character: Character) -> Character:
        if character.name.casefold() in (one.name.casefold() for one in self._cast):
            raise RuleError(f"{character.name} is already in this game.")
        if not self._has_room(character.is_npc):
            raise RuleError(f"A game has at most {_MOST_OF_A_KIND} heroes and as many NPCs.")
        return character

    def _has_room(self, is_npc: bool) -> bool:
        return sum(c.is_npc == is_npc for c in self._cast) < _MOST_OF_A_KIND

    def _standing(self, characters: list[Character]) -> list[Character]:
        return [c for c in characters if c.health and not c.is_absent and not c.fate]

    def _pick(self, verb: str, among: list[Character], /, **fields: object) -> Script[Character]:
        name = yield from self.choose(verb, [Option(c.name, c.name) for c in among], **fields)
        return next(character for character in among if character.name == name)

    def _make(self, kind: str) -> Script[Character]:
        """Builds a new hero or npc."""
        make = sheets.new_hero if kind == "hero" else sheets.new_npc
        character = yield from make(self, [one.name for one in self._cast])
        yield from self._admit(character)
        return character

    def _admit(self, character: Character) -> Script[None]:
        self._cast.append(character)
        sheets.show_sheet(self, character)
        self._introduce(character, "npc_arrives" if character.is_npc else "hero_arrives")
        yield from self._draw_day_cards(character)

    def _introduce(self, character: Character, key: str) -> None:
        self.say(key, name=character.name)
        if character.powers:
            self.say("has_powers", powers=in_a_row(power.name for power in character.powers))

    def _introduce_all(self) -> None:
        assert self.campaign is not None
        self.say("evening", campaign=self.campaign.name)
        for character in self._cast:
            if character.is_absent:
                self.say("sits_out", name=character.name)
            else:
                self._introduce(character, "npc_is_here" if character.is_npc else "hero_is_here")

    def _new_day(self) -> Script[None]:
        self._day += 1
        self._checks.pile.shuffle_in()
        self.new_scene("day", day=self._day)
        self.say("dawn" if self._day > 1 else "first_day", day=self._day)
        for character in self._cast:
            character.sleep()
        yield from self._deal_the_day()

    def _deal_the_day(self) -> Script[None]:
        for character in self._cast:
            yield from self._draw_day_cards(character)
        self.clear_pieces()
        if heroes := self._speakers():
            self.say("speaking", names=", ".join(hero.name for hero in heroes))

    def _draw_day_card(self, character: Character, slot: str) -> Script[None]:
        self._active, label = character, character.label_of(slot)
        card = character.day_cards[slot] = yield from self._checks.day_card(character, label)
        value = character.day_values[slot] = self._day_value(card)
        self.say("day_card", card, name=character.name, what=label, value=value)

    def _day_value(self, card: Card) -> int:
        value = card.rank + 2
        return {"half": value // 2, "off": 0}.get(self.setup["day_cards"], value)

    def _edit_sheet(self) -> Script[None]:
        self._active = character = yield from self._pick("who", self._cast)
        if not (yield from sheets.edit_sheet(self, character)):
            self._remove(character, "retired")
            self.say("retires", name=character.name)

    def _remove(self, character: Character, fate: str) -> None:
        character.fate = fate
        self._cast.remove(character)
        self._checks.release_day_cards(character)
        self.departed.append(shown(character, sheets.is_glass(self, character)).seat)

    def _choose_fighters(self, standing: list[Character]) -> Script[list[Character]]:
        joined = set(standing)
        while len(standing) > 2:
            options = [Option("begin", "Begin", weight=9)] if len(joined) > 1 else []
            for n, one in enumerate(standing, 1):
                options.append(Option(str(n), f"{one.name}: {'in' if one in joined else 'not in'}"))
            question = self.question("fighters")
            answer = yield Choice("fighters", question, tuple(options), is_switches=True)
            if answer == "begin":
                break
            joined ^= {standing[int(answer) - 1]}
        return [character for character in standing if character in joined]

    def _begin_fight(self) -> Script[None]:
        self.new_scene("fight")
        fighters = yield from self._choose_fighters(self._standing(self._cast))
        self._order = yield from self._initiative(fighters)
        names = [fighter.name for fighter in self._order]
        self.say("order", None, True, names=", ".join(names), all=in_a_row(names), first=names[0])

    def _initiative(self, fighters: list[Character], tied: bool = False) -> Script[list[Character]]:
        """The order of turns: by card plus AGI, then by AGI, and then by a fresh draw."""
        scores = {}
        for fighter in fighters:
            self._active = fighter
            what = "the tie" if tied else "initiative"
            card, value, _ = yield from self._checks.draw(fighter, what)
            total = value + fighter.agility
            scores[fighter] = -total, -fighter.agility
            sums = {"value": value, "agility": fighter.agility, "total": total}
            self.say("tie_break" if tied else "initiative", card, False, name=fighter.name, **sums)
        if not tied:
            self._scores |= scores
        order: list[Character] = []
        for _, group in groupby(sorted(fighters, key=scores.__getitem__), scores.__getitem__):
            level = list(group)
            order += level if len(level) == 1 else (yield from self._initiative(level, True))
        return order

    def _end_fight(self) -> None:
        standing = [fighter.name for fighter in self._standing(self._order)]
        self._order, self._scores, self._round = [], {}, 0
        self.say("fight_over", standing=in_a_row(standing) or "nobody")

    def _wound(self, target: Character, damage: int) -> Script[None]:
        name, is_shattered = target.name, damage and sheets.is_glass(self, target)
        target.health = 0 if is_shattered else max(0, target.health - damage)
        fields = {"name": name, "damage": damage, "health": target.health}
        self.say("damage", None, True, **fields)
        before = self.stage.detail
        self.say("hurt" if damage else "unhurt", None, False, before=before, **fields)
        if not target.health:
            self.say("falls", name=name, damage=damage, before=before)
            dies = not target.is_npc and (yield from self.agree("dies", name=name))
            self.say("dead" if dies else "out", name=name)
            if dies:
                self._remove(target, "dead")

    def _end(self) -> None:
        names = [character.name for character in self._cast]
        self._active = None
        self.new_scene("ending")
        self.say("kept", names=", ".join(names) or "nobody", all=in_a_row(names) or "nobody")

    def _before_snapshot(self) -> None:
        """Most actions change one sheet or none, so a campaign's moments share all the rest."""
        for one in *self._cast, *(dead for dead in self._order if dead.fate):
            if one not in self._shown or self._shown[one].facts != vars(one):
                self._shown[one] = shown(one, sheets.is_glass(self, one))

    def _panel(self, who: Character) -> Panel:
        panel = self._shown[who].panel
        return panel._replace(active=True) if who is self._active else panel

    def _seat(self, who: Character) -> Seat:
        seat = self._shown[who].seat
        return seat._replace(is_active=True) if who is self._active else seat

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_shown": {}}

    def board(self) -> Board:
        pile, left, warning = self._checks.pile, self._checks.cards_in_play, ""
        if self._round >= _LONG_FIGHT:
            warning = self.text["say"]["long_fight"].format(round=self._round)
        elif left < _THIN_DECK:
            warning = self.text["say"]["thin_deck"].format(cards=left)
        status = f"Day {self._day} · {len(pile.at(STOCK))} cards in the deck" if self._day else ""
        aces = tuple(ace if pile.places[ace] in (STOCK, DISCARDS) else None for ace in ACES)
        panels = tuple(map(self._panel, self._order or self._cast))
        return Board(status, panels, tokens=aces, warning=warning)

    def scene(self, board: Board) -> Scene:
        assert self.campaign is not None
        seats = map(self._seat, sorted(self._cast, key=attrgetter("is_npc")))
        notes = []
        if self._order:
            notes.append(Note(f"Round {max(1, self._round)}"))
        elif len(speakers := self._speakers()) > 1:
            notes.append(Note("Speaking order", ", ".join(hero.name for hero in speakers)))
        status = " · ".join(filter(None, [self.campaign.name, board.status]))
        order = tuple(fighter.name for fighter in self._order if not fighter.fate)
        return Scene(
            self.look, status, (*notes,), (*seats,), self.stage, (0, 0), order, board.tokens
        )

    def report(self) -> dict[str, Any]:
        places: dict[str, list[str]] = {}
        for card, place in self._checks.pile.places.items():
            places.setdefault(place, []).append(str(card))
        last = self._checks.last
        return {
            "day": self._day,
            "characters": {one.name: self._shown[one].report for one in self._cast},
            "order": [character.name for character in self._order],
            "check": {"total": last.total, "succeeded": last.succeeded} if last else None,
            "cards": places,
        }

    def legacy(self) -> tuple[Action, ...]:
        return tuple(character.line() for character in self._cast)

    def inheritance(self) -> tuple[Action, ...]:
        assert self.campaign is not None
        lines = [campaign.campaign_line(self.campaign), Action.of("day", self._day)]
        lines += super().inheritance()
        lines += [line for character in self._cast for line in campaign.lines_of(character)]
        return *lines, *(Action.of("spent", ace) for ace in self._checks.pile.at(SPENT))
