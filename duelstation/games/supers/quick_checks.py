"""The second edition's checks: one press for the way, with bonuses and the like kept aside."""

from duelstation.cards import SUITS, Card
from duelstation.games.story import Option, Script, SecondEdition
from duelstation.games.supers import limits
from duelstation.games.supers.character import ATTRIBUTES, Character, power_slot
from duelstation.games.supers.checks import Attempt, CheckResult, Drawn
from duelstation.games.supers.limits import DEFENCES, IMPOSSIBLE, JOKER_VALUES, THRESHOLDS
from duelstation.games.supers.table import Supers

_BY_EXAMPLE = "powers_by_example"
# Each keeps its button, whichever others are on offer.
_BUTTONS = {
    **dict(zip(ATTRIBUTES, ("hit", "dodge", "plus"), strict=True)),
    **{"power1": "minus", "power2": "hold minus", "power3": "hold plus"},
    **dict(zip(THRESHOLDS, ("hit", "dodge", "plus", "minus"), strict=True)),
    "impossible": "hold minus",
}


class QuickChecks(SecondEdition, Supers):
    """A `way` is an attribute, or a power's place on the sheet, such as "power1"."""

    weighty_verbs = "colour", "gain"

    def play_action(self, character: Character) -> Script[None]:
        attempt = Attempt(character, "action")
        self.new_scene("acts", name=character.name)
        ways = self._ways(attempt)
        while extra := (yield from self._ask_way(attempt, ways, self._extras(attempt))):
            yield from self._take_extra(attempt, extra)
        self._say_way(attempt)
        while not attempt.threshold:
            tiers = self.options("difficulty", without=[] if attempt.power else ["impossible"])
            tiers = _on_their_buttons(tiers)
            extras = [*self._extras(attempt), self.option("threshold", 0.2)]
            words = [tier.word for tier in tiers]
            risky = (word for word in words[1:] if THRESHOLDS.get(word, 0) > attempt.least)
            last = self.usual.get("difficulty", "")
            usual = last if last in words else next(risky, "heroic")
            answer = yield from self.ask("difficulty", [*tiers, *extras], usual)
            if answer == "threshold":
                allowed = DEFENCES if attempt.power else range(1, IMPOSSIBLE[0])
                attempt.threshold = yield from self.number(answer, allowed, 12, name=character.name)
            elif answer in words:
                self.usual["difficulty"] = answer
                attempt.threshold = THRESHOLDS.get(answer, IMPOSSIBLE[0])
            else:
                yield from self._take_extra(attempt, answer)
                self._say_way(attempt)
        self.new_scene("action", name=character.name, threshold=attempt.threshold)
        self.direct_if_ace(character, (yield from self._draw_and_resolve(attempt)))

    def play_attack(self, attacker: Character, target: Character) -> Script[CheckResult | None]:
        """None if the attacker thinks again, having drawn nothing."""
        attempt = Attempt(attacker, "attack")
        while True:
            attempt.threshold = needed = target.set_defence or target.usual_defence
            self.new_scene("aims", name=attacker.name, target=target.name, threshold=needed)
            self._say_extras(attempt)
            ways = self._ways(attempt)
            others = [self.option("defence", 0.2, name=target.name)]
            if needed in IMPOSSIBLE:
                self.say("needs_power", name=target.name, threshold=needed)
                ways = [way for way in ways if way.word not in ATTRIBUTES]
                others.insert(0, self.option("back", 3))
            answer = yield from self._ask_way(attempt, ways, [*others, *self._extras(attempt)])
            if answer is None:
                break
            if answer == "back":
                return None
            if answer == "defence":
                defence = yield from self.number("defence", DEFENCES, needed, name=target.name)
                target.set_defence = None if defence == target.usual_defence else defence
            else:
                yield from self._take_extra(attempt, answer)
        self.new_scene("attack", name=attacker.name, target=target.name, threshold=needed)
        result = yield from self._draw_and_resolve(attempt)
        self.direct_if_ace(attacker, result)
        return result

    def play_defence(self, target: Character, attack: CheckResult) -> Script[CheckResult | None]:
        """None if the target takes the hit without drawing."""
        attempt = Attempt(target, "defence", attack.total)
        while True:
            way = self._likely_way(attempt, self._ways(attempt))
            options = [
                self.option("defend", 3, way=way.label.partition(",")[0]),
                self.option("take", 2, damage=attack.value),
                self.option("way"),
                *self._extras(attempt),
            ]
            answer = yield from self.ask("defend", options, name=target.name, damage=attack.value)
            if answer == "take":
                return None
            if answer == "defend":
                yield from self._set_way(attempt, way.word)
            elif answer == "way":
                yield from self._ask_way(attempt, self._ways(attempt), [])
            else:
                yield from self._take_extra(attempt, answer)
                continue
            self.say("defends", heading=True, name=target.name)
            return (yield from self._draw_and_resolve(attempt))

    def direct_if_ace(self, character: Character, result: CheckResult) -> None:
        """An Epic Moment's clock runs beside the next question, and so costs no press."""
        if result.by_ace and not character.is_npc:
            self.say("epic", name=character.name, before=self.stage.detail)
            self.clock_seconds = limits.EPIC_SECONDS

    def _ways(self, attempt: Attempt) -> list[Option]:
        character = attempt.character
        ways = [
            Option(word, f"{word} {value}, {self.text['attributes'][word]}")
            for word, value in character.attributes.items()
        ]
        for number, power in character.ready_powers.items():
            way = Option(f"power{number}", f"{power.name} ×{power.uses}")
            ways.append(way._replace(short=f"Power {number} ×{power.uses}"))
        return _on_their_buttons(ways)

    def _likely_way(self, attempt: Attempt, ways: list[Option]) -> Option:
        """Their last way at this, or else AGI for a defence and their best for anything else."""
        by_word = {way.word: way for way in ways}
        last = attempt.character.habits.get(attempt.kind, "")
        first = "AGI" if attempt.kind == "defence" else _best_attribute(attempt.character)
        return by_word.get(last) or by_word.get(first) or ways[0]

    def _ask_way(
        self, attempt: Attempt, ways: list[Option], others: list[Option]
    ) -> Script[str | None]:
        """Sets the attempt's way, or returns which of the `others` was chosen instead."""
        likely = self._likely_way(attempt, ways).word if ways else "back"
        options = [*ways, *others]
        answer = yield self.choice("approach", options, likely, name=attempt.character.name)
        if answer in (option.word for option in others):
            return str(answer)
        yield from self._set_way(attempt, answer)
        return None

    def _set_way(self, attempt: Attempt, way: str) -> Script[None]:
        character = attempt.character
        character.habits[attempt.kind] = way
        if way in ATTRIBUTES:
            attempt.power_place = None
            attempt.attribute = way
            return
        attempt.power_place = place = int(way.removeprefix("power")) - 1
        if not self.attribute_of(character, place):
            yield from self._name_attribute(attempt, place)
        attempt.attribute = self.attribute_of(character, place)

    def attribute_of(self, character: Character, power_place: int) -> str:
        """The Master's choice comes first. A power of the table's own has none until it is used."""
        for habit in power_slot(power_place), "power":
            if character.habits.get(habit) in ATTRIBUTES:
                return character.habits[habit]
        if _BY_EXAMPLE in self.rulings:
            return str(self.text["power_attributes"].get(character.powers[power_place].name, ""))
        return _best_attribute(character)

    def _name_attribute(self, attempt: Attempt, place: int) -> Script[None]:
        """Without the ruling, the answer is for all of a character's powers."""
        character = attempt.character
        is_for_one = _BY_EXAMPLE in self.rulings
        what = character.powers[place].name if is_for_one else "a power"
        ways = self._ways(attempt)[: len(ATTRIBUTES)]
        usual = self.attribute_of(character, place) or "AGI"
        word = yield from self.ask("attribute", ways, usual, name=character.name, power=what)
        character.habits[power_slot(place) if is_for_one else "power"] = word

    def _say_way(self, attempt: Attempt) -> None:
        way = f"{attempt.attribute} {attempt.character.attributes[attempt.attribute]}"
        if attempt.power:
            way = f"{attempt.power.name}, and {way}"
        self.say("tries", name=attempt.character.name, way=way, least=attempt.least)
        self._say_extras(attempt)

    def _say_extras(self, attempt: Attempt) -> None:
        if attempt.is_granted:
            self.say("granted")
        if attempt.bonus:
            self.say("has_bonus", bonus=attempt.bonus)

    def _extras(self, attempt: Attempt) -> list[Option]:
        character = attempt.character
        extras = []
        if character.day_cards and self.setup["day_cards"] == "granted" and not attempt.is_granted:
            extras.append(self.option("grant"))
        if character.ready_powers:
            extras.append(self.option("attribute", 0.1))
        return [*extras, self.option("bonus", 0.3)]

    def _take_extra(self, attempt: Attempt, word: str) -> Script[None]:
        character = attempt.character
        if word == "grant":
            attempt.is_granted = True
            self.say("granted")
        elif word == "bonus":
            bonus = yield from self.number(word, limits.BONUSES, attempt.bonus, name=character.name)
            attempt.bonus = bonus
            self.say("has_bonus", bonus=bonus)
        else:
            place = attempt.power_place or 0
            if attempt.power is None and _BY_EXAMPLE in self.rulings:
                powers = [Option(str(n), one.name) for n, one in enumerate(character.powers, 1)]
                place = int((yield from self.ask("which_power", powers))) - 1
            yield from self._name_attribute(attempt, place)
            if attempt.power:
                attempt.attribute = self.attribute_of(character, place)

    def _day_slots(self, attempt: Attempt) -> list[str]:
        """Those whose cards count in this draw."""
        power = _power_slots(attempt)
        if self.setup["day_cards"] != "granted":
            return [attempt.attribute, *power]
        if _BY_EXAMPLE in self.rulings:
            return (power or [attempt.attribute]) if attempt.is_granted else []
        return [attempt.attribute, *power] if attempt.is_granted else power

    def offer_day_card(self, attempt: Attempt, failure: CheckResult) -> Script[str]:
        if _BY_EXAMPLE not in self.rulings or self._day_slots(attempt):
            return ""
        values = attempt.character.day_values
        short_by = attempt.threshold - failure.total
        slots = [*_power_slots(attempt), attempt.attribute]
        slot = next((slot for slot in slots if values.get(slot, 0) >= short_by), "")
        if not slot:
            return ""
        self.say("falls_short", total=failure.total, threshold=attempt.threshold)
        options = [self.option("stands"), self.option("turn", word="grant", value=values[slot])]
        answer = yield from self.ask("day_bonus", options, total=failure.total + values[slot])
        return slot if answer == "grant" else ""

    def _draw_and_resolve(self, attempt: Attempt) -> Script[CheckResult]:
        result = yield from self.resolve(attempt, self._day_slots(attempt))
        if attempt.power and attempt.power.major:
            self.say("drains")
        return result

    def name_joker(self, joker: Card, name: str) -> Script[Drawn]:
        """It is worth the most that it can be, unless its drawer says otherwise."""
        value = JOKER_VALUES[-1]
        while True:
            options = [*self.suit_options(), self.option("value", 0.3)]
            answer = yield from self.ask("joker_suit", options, name=name, value=value)
            if answer != "value":
                return Drawn(joker, value, SUITS.index(answer))
            value = yield from self.number("joker_value", JOKER_VALUES, value, name=name)


def _on_their_buttons(options: list[Option]) -> list[Option]:
    return [option._replace(button=_BUTTONS[option.word]) for option in options]


def _best_attribute(character: Character) -> str:
    return max(character.attributes, key=character.attributes.__getitem__)


def _power_slots(attempt: Attempt) -> list[str]:
    return [] if attempt.power_place is None else [power_slot(attempt.power_place)]
