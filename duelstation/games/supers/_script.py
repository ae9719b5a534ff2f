"""The script of Card-draw supers: days of checks and fights, over a campaign of evenings."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from duelstation.cards import DECK
from duelstation.errors import RuleError
from duelstation.games.story import DISCARDS, STOCK, Board, Choice, Option, Panel, Script, Table
from duelstation.games.supers import _sheets as sheets
from duelstation.games.supers._character import Character
from duelstation.games.supers._checks import SPENT, Checks
from duelstation.record import Action

_THRESHOLDS = {"easy": 8, "medium": 12, "hard": 16, "heroic": 20}
_DEFENCES, _IMPOSSIBLE = range(1, 100), range(25, 100)
_MOST_OF_A_KIND = 8  # heroes, whose day cards could otherwise empty the deck, and NPCs
_THIN_DECK = 15
_LONG_FIGHT = 4
_ACES = DECK[-4:]


class Supers(Table):
    has_dice = False

    def __init__(self) -> None:
        super().__init__()
        self._cast: list[Character] = []
        self._checks = Checks(self)
        self._active: Character | None = None
        self._order: list[Character] = []
        self._day = self._round = 0

    def opening_lines(self) -> dict[str, Callable[[Action], Any]]:
        names = {character.name.casefold() for character in self._cast}
        room = {is_npc: self._has_room(is_npc) for is_npc in (False, True)}

        def read(action: Action) -> Character:
            character = Character.read(action)
            if character.name.casefold() in names:
                raise RuleError(f"{character.name} is already in this game.")
            if not room[character.is_npc]:
                raise RuleError(f"A game has at most {_MOST_OF_A_KIND} heroes and as many NPCs.")
            return character

        return {"character": read}

    def take_opening_line(self, value: Character) -> None:
        self._cast.append(value)

    def play(self) -> Script[None]:
        yield from self.set_up()
        yield from self._new_day()
        while True:
            self._active = None
            standing = self._standing(self._cast)
            barred = {
                "act": not standing,
                "fight": len(standing) < 2,
                "sheet": not self._cast,
                "sleep": not self._cast,
                "hero": not self._has_room(False),
                "npc": not self._has_room(True),
            }
            without = [word for word, is_barred in barred.items() if is_barred]
            match (yield from self.choose("do", self.options("do", without, act=3, end=0.9))):
                case "act":
                    yield from self._act((yield from self._pick("who", standing)))
                case "fight":
                    yield from self._fight(standing)
                case "sleep":
                    yield from self._new_day()
                case "hero" | "npc" as kind:
                    make = sheets.new_hero if kind == "hero" else sheets.new_npc
                    self._cast.append((yield from make(self, [c.name for c in self._cast])))
                    sheets.show_sheet(self, self._cast[-1])
                    yield from self._draw_day_cards(self._cast[-1])
                case "sheet":
                    yield from self._edit_sheet()
                case _:
                    break
        self.new_scene("ending")
        self.say("kept", names=", ".join(c.name for c in self._cast) or "nobody")

    def _has_room(self, is_npc: bool) -> bool:
        return sum(c.is_npc == is_npc for c in self._cast) < _MOST_OF_A_KIND

    def _standing(self, characters: list[Character]) -> list[Character]:
        return [c for c in characters if c.health and c in self._cast]

    def _pick(self, verb: str, among: list[Character], /, **fields: object) -> Script[Character]:
        name = yield from self.choose(verb, [Option(c.name, c.name) for c in among], **fields)
        return next(character for character in among if character.name == name)

    def _new_day(self) -> Script[None]:
        self._day += 1
        self._checks.pile.shuffle_in()
        self.new_scene("day", day=self._day)
        for character in self._cast:
            character.sleep()
        for character in self._cast:
            yield from self._draw_day_cards(character)
        if heroes := [c for c in self._cast if c.day_values]:
            heroes.sort(key=lambda hero: -hero.day_values["AGI"])
            self.say("speaking", names=", ".join(hero.name for hero in heroes))

    def _draw_day_cards(self, character: Character) -> Script[None]:
        if character.is_npc or self.setup["day_cards"] == "off":
            return
        self._active = character
        powers = [f"power {n + 1}" for n in range(len(character.powers))]
        divisor = 2 if self.setup["day_cards"] == "half" else 1
        for what in [*character.attributes, *powers]:
            label = sheets.day_label(character, what)
            card = yield from self._checks.day_card(character, label)
            value = character.day_values[what] = (card.rank + 2) // divisor
            self.say("day_card", card, name=character.name, what=label, value=value)

    def _edit_sheet(self) -> Script[None]:
        self._active = character = yield from self._pick("who", self._cast)
        if not (yield from sheets.edit_sheet(self, character)):
            self._remove(character)

    def _remove(self, character: Character) -> None:
        self._cast.remove(character)
        pile = self._checks.pile
        for card in pile.at(f"sheet of {character.name}"):
            pile.places[card] = SPENT if card in _ACES else DISCARDS

    def _act(self, character: Character) -> Script[None]:
        self._active, name = character, character.name
        attribute, power = yield from self._checks.approach(character)
        tiers = self.options("difficulty", without=[] if power else ["impossible"])
        threshold = _THRESHOLDS.get((yield from self.choose("difficulty", tiers)))
        if threshold is None:
            threshold = yield from self.number("threshold", _IMPOSSIBLE, 25, name=name)
        self.new_scene("action", name=name, threshold=threshold)
        yield from self._checks.attempt(character, attribute, power, threshold, "the action")

    def _fight(self, standing: list[Character]) -> Script[None]:
        self.new_scene("fight")
        self._order = yield from self._initiative((yield from self._choose_fighters(standing)))
        self.say("order", heading=True, names=", ".join(c.name for c in self._order))
        going = True
        while going:
            self._round += 1
            for fighter in self._order:
                if going and self._standing([fighter]):
                    going = (yield from self._turn(fighter)) and self._has_opponents()
        self._order, self._round = [], 0
        self.say("fight_over")

    def _has_opponents(self) -> bool:
        return len(self._standing(self._order)) > 1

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
        order: list[Character] = []
        for _, group in groupby(sorted(fighters, key=scores.__getitem__), scores.__getitem__):
            level = list(group)
            order += level if len(level) == 1 else (yield from self._initiative(level, True))
        return order

    def _turn(self, fighter: Character) -> Script[bool]:
        """Plays one turn, and returns whether the Master lets the fight go on."""
        while self._standing([fighter]) and self._has_opponents():
            self._active = fighter
            options = self.options("turn", attack=4)
            deed = yield from self.choose("turn", options, round=self._round, name=fighter.name)
            if deed == "sheet":
                yield from self._edit_sheet()
                continue
            if deed == "attack":
                yield from self._attack(fighter)
            elif deed == "act":
                yield from self._act(fighter)
            return deed != "end"
        return True

    def _attack(self, attacker: Character) -> Script[None]:
        others = [c for c in self._standing(self._order) if c is not attacker]
        target = yield from self._pick("target", others, name=attacker.name)
        attribute, power = yield from self._checks.approach(attacker)
        needed = yield from self.number("defence", _DEFENCES, target.defence, name=target.name)
        target.defence, attempt = needed, self._checks.attempt
        if needed in _IMPOSSIBLE and not power:
            self.new_scene("needs_power", name=target.name, threshold=needed)
            return
        self.new_scene("attack", name=attacker.name, target=target.name, threshold=needed)
        attack = yield from attempt(attacker, attribute, power, needed, "the attack")
        if not attack.succeeded:
            return
        damage, self._active = attack.value, target
        if (yield from self.agree("defend", name=target.name, damage=damage)):
            self.say("defends", heading=True, name=target.name)
            defence = yield from attempt(target, "AGI", None, attack.total, "the defence")
            if defence.succeeded:
                damage = 0 if defence.by_ace else damage // 2
        target.health = 0 if damage and target.is_glass else max(0, target.health - damage)
        self.say("damage", heading=True, name=target.name, damage=damage, health=target.health)
        if not target.health:
            dies = not target.is_npc and (yield from self.agree("dies", name=target.name))
            self.say("dead" if dies else "out", name=target.name)
            if dies:
                self._remove(target)

    def _panel(self, who: Character) -> Panel:
        stats = f"PP {who.patience} AGI {who.agility} {'NPC' if who.is_npc else f'XP {who.xp}'}"
        uses = ", ".join(f"{power.name} ×{power.uses}" for power in who.powers)
        detail = f"{stats}{' glass' if who.is_glass else ''}\n{uses}"
        figure = f"{who.health}/{who.pf}"
        return Panel(who.name, figure, detail, who is self._active, not who.health)

    def board(self) -> Board:
        pile, left, warning = self._checks.pile, self._checks.cards_in_play, ""
        if self._round >= _LONG_FIGHT:
            warning = self.text["say"]["long_fight"].format(round=self._round)
        elif left < _THIN_DECK:
            warning = self.text["say"]["thin_deck"].format(cards=left)
        status = f"Day {self._day} · {len(pile.at(STOCK))} cards in the deck" if self._day else ""
        aces = tuple(ace if pile.places[ace] in (STOCK, DISCARDS) else None for ace in _ACES)
        panels = tuple(map(self._panel, self._order or self._cast))
        return Board(status, panels, tokens=aces, warning=warning)

    def report(self) -> dict[str, Any]:
        def sheet(c: Character) -> dict[str, Any]:
            left = {"pf": c.health, "pp": c.patience, "agi": c.agility, "xp": c.xp}
            uses = {power.name: power.uses for power in c.powers}
            return left | {"uses": uses, "day": dict(c.day_values)}

        places: dict[str, list[str]] = {}
        for card, place in self._checks.pile.places.items():
            places.setdefault(place, []).append(str(card))
        last = self._checks.last
        return {
            "day": self._day,
            "characters": {character.name: sheet(character) for character in self._cast},
            "order": [character.name for character in self._order],
            "check": {"total": last.total, "succeeded": last.succeeded} if last else None,
            "cards": places,
        }

    def legacy(self) -> tuple[Action, ...]:
        return tuple(character.line() for character in self._cast)
