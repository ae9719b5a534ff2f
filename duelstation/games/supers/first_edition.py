"""Card-draw supers as first released. Stored games answer these questions, so none changes."""

from duelstation.games.story import Option, Script
from duelstation.games.supers import limits
from duelstation.games.supers.character import Character, power_slot
from duelstation.games.supers.checks import Attempt, CheckResult
from duelstation.games.supers.table import Supers
from duelstation.record import Action

_USUAL_DEFENCE = 12


class FirstSupers(Supers):
    opening_verbs = ("character",)

    def __init__(self) -> None:
        super().__init__()
        self._place = 0  # in the order, of whoever is due
        self._defences: dict[Character, int] = {}

    def take_opening_line(self, line: Action) -> None:
        self.cast.append(self.check_newcomer(Character.read(line)))

    def play(self) -> Script[None]:
        yield from self.set_up()
        self.introduce_all()
        yield from self.new_day()
        yield from self.go_on()

    def go_on(self) -> Script[None]:
        while True:
            if self.order:
                yield from self._take_turns()
            self.bookmark()
            self.active = None
            standing = self.standing(self.cast)
            barred = {
                "act": not standing,
                "fight": len(standing) < 2,
                "sheet": not self.cast,
                "sleep": not self.cast,
                "hero": not self.has_room(False),
                "npc": not self.has_room(True),
            }
            without = [word for word, is_barred in barred.items() if is_barred]
            match (yield from self.choose("do", self.options("do", without, act=3, end=0.9))):
                case "act":
                    yield from self._act(
                        (yield from self.pick("who", standing, does="tries something"))
                    )
                case "fight":
                    yield from self.begin_fight()
                case "sleep":
                    yield from self.new_day()
                case "hero" | "npc" as kind:
                    yield from self.make_character(kind)
                case "sheet":
                    yield from self.edit_sheet()
                case _:
                    break
        self.end()

    def draw_day_cards(self, character: Character) -> Script[None]:
        if not character.is_npc and self.setup["day_cards"] != "off":
            for slot in character.day_slots:
                yield from self.draw_day_card(character, slot)

    def speakers(self) -> list[Character]:
        heroes = [one for one in self.cast if "AGI" in one.day_values]
        return sorted(heroes, key=lambda hero: -hero.day_values["AGI"])

    def _approach(self, attempt: Attempt) -> Script[None]:
        """Asks for the attribute, and whether a power is used."""
        character = attempt.character
        attributes = [Option(word, f"{word} {n}") for word, n in character.attributes.items()]
        attempt.attribute = yield from self.choose("attribute", attributes, name=character.name)
        ready = character.ready_powers
        options = [Option("none", "No power")]
        options += [Option(n, f"{power.name} ({power.uses} left)") for n, power in ready.items()]
        answer = yield from self.choose("power", options, name=character.name)
        attempt.power_place = int(answer) - 1 if answer in ready else None

    def _attempt(self, attempt: Attempt) -> Script[CheckResult]:
        character = attempt.character
        attempt.bonus = yield from self.number("bonus", limits.BONUSES, 0, name=character.name)
        power = attempt.power
        slot = power_slot(character.powers.index(power)) if power else attempt.attribute
        result = yield from self.resolve(attempt, [slot])
        if result.by_ace and not character.is_npc:
            self.say("epic", name=character.name, before=self.stage.detail)
            yield from self.pause("epic", limits.EPIC_SECONDS, name=character.name)
        return result

    def _act(self, character: Character) -> Script[None]:
        self.active = character
        name = character.name
        attempt = Attempt(character, "action")
        yield from self._approach(attempt)
        tiers = self.options("difficulty", without=[] if attempt.power else ["impossible"])
        threshold = limits.THRESHOLDS.get((yield from self.choose("difficulty", tiers)))
        if threshold is None:
            threshold = yield from self.number("threshold", limits.IMPOSSIBLE, 25, name=name)
        self.new_scene("action", name=name, threshold=threshold)
        attempt.threshold = threshold
        yield from self._attempt(attempt)

    def _take_turns(self) -> Script[None]:
        going = True
        while going:
            self.bookmark()
            if self._place == 0:
                self.round += 1
            fighter = self.order[self._place]
            self._place = (self._place + 1) % len(self.order)
            if self.standing([fighter]):
                going = (yield from self._turn(fighter)) and self._has_opponents()
        self._place = 0
        self.end_fight()

    def _has_opponents(self) -> bool:
        return len(self.standing(self.order)) > 1

    def _turn(self, fighter: Character) -> Script[bool]:
        """Plays one turn, and returns whether the Master lets the fight go on."""
        while self.standing([fighter]) and self._has_opponents():
            self.active = self.actor = fighter
            options = self.options("turn", attack=4)
            deed = yield from self.choose("turn", options, round=self.round, name=fighter.name)
            if deed == "sheet":
                yield from self.edit_sheet()
                continue
            if deed == "attack":
                yield from self._attack(fighter)
            elif deed == "act":
                yield from self._act(fighter)
            return deed != "end"
        return True

    def _attack(self, attacker: Character) -> Script[None]:
        others = [c for c in self.standing(self.order) if c is not attacker]
        target = yield from self.pick("target", others, name=attacker.name)
        attempt = Attempt(attacker, "attack")
        yield from self._approach(attempt)
        usual = self._defences.get(target, _USUAL_DEFENCE)
        needed = yield from self.number("defence", limits.DEFENCES, usual, name=target.name)
        self._defences[target] = attempt.threshold = needed
        if needed in limits.IMPOSSIBLE and not attempt.power:
            self.new_scene("needs_power", name=target.name, threshold=needed)
            return
        self.new_scene("attack", name=attacker.name, target=target.name, threshold=needed)
        attack = yield from self._attempt(attempt)
        if not attack.succeeded:
            return
        self.active = target
        defence = None
        if (yield from self.agree("defend", name=target.name, damage=attack.value)):
            self.say("defends", heading=True, name=target.name)
            defence = yield from self._attempt(Attempt(target, "defence", attack.total))
        yield from self.wound(target, attack.damage_past(defence))
