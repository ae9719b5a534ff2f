"""The second edition's checks: one press for the way, with bonuses and the like kept aside."""

from duelstation.cards import SUITS
from duelstation.games.story import Option, Script, SecondEdition
from duelstation.games.supers.character import ATTRIBUTES, Character, Power, power_slot
from duelstation.games.supers.checks import (
    BONUSES,
    DEFENCES,
    EPIC_SECONDS,
    IMPOSSIBLE,
    JOKER_VALUES,
    THRESHOLDS,
    Attempt,
    CheckResult,
    Checks,
)

# Each keeps its button, whichever others are on offer.
_BUTTONS = {
    **dict(zip(ATTRIBUTES, ("hit", "dodge", "plus"), strict=True)),
    **{"power1": "minus", "power2": "hold minus", "power3": "hold plus"},
    **dict(zip(THRESHOLDS, ("hit", "dodge", "plus", "minus"), strict=True)),
    "impossible": "hold minus",
}


class QuickChecks(Checks):
    """A `way` is an attribute, or a power's place on the sheet, such as "power1"."""

    _table: SecondEdition

    def action(self, character: Character) -> Script[None]:
        table, attempt = self._table, Attempt(character, "action")
        table.new_scene("acts", name=character.name)
        ways = self._ways(attempt)
        while extra := (yield from self._ask_way(attempt, ways, self._extras(attempt))):
            yield from self._take_extra(attempt, extra)
        self._say_way(attempt)
        while not attempt.threshold:
            tiers = table.options("difficulty", without=[] if attempt.power else ["impossible"])
            tiers = _on_their_buttons(tiers)
            extras = [*self._extras(attempt), table.option("threshold", 0.2)]
            words = [tier.word for tier in tiers]
            usual = (
                table.usual["difficulty"] if table.usual.get("difficulty") in words else "medium"
            )
            answer = yield from table.ask("difficulty", [*tiers, *extras], usual)
            if answer == "threshold":
                allowed = DEFENCES if attempt.power else range(1, IMPOSSIBLE[0])
                attempt.threshold = yield from table.number(
                    answer, allowed, 12, name=character.name
                )
            elif answer in words:
                table.usual["difficulty"] = answer
                attempt.threshold = THRESHOLDS.get(answer, IMPOSSIBLE[0])
            else:
                yield from self._take_extra(attempt, answer)
                self._say_way(attempt)
        table.new_scene("action", name=character.name, threshold=attempt.threshold)
        self.direct_if_ace(character, (yield from self._draw_for(attempt)))

    def attack(self, attacker: Character, target: Character) -> Script[CheckResult | None]:
        """None if the attacker thinks again, having drawn nothing."""
        table, attempt = self._table, Attempt(attacker, "attack")
        while True:
            attempt.threshold = needed = target.set_defence or target.usual_defence
            fields = {"name": attacker.name, "target": target.name, "threshold": needed}
            table.new_scene("aims", None, **fields)
            self._say_extras(attempt)
            ways, others = self._ways(attempt), [table.option("defence", 0.2, name=target.name)]
            if needed in IMPOSSIBLE:
                table.say("needs_power", name=target.name, threshold=needed)
                ways = [way for way in ways if way.word not in ATTRIBUTES]
                others.insert(0, table.option("back", 3))
            answer = yield from self._ask_way(attempt, ways, [*others, *self._extras(attempt)])
            if answer is None:
                break
            if answer == "back":
                return None
            if answer == "defence":
                defence = yield from table.number("defence", DEFENCES, needed, name=target.name)
                target.set_defence = None if defence == target.usual_defence else defence
            else:
                yield from self._take_extra(attempt, answer)
        table.new_scene("attack", None, **fields)
        result = yield from self._draw_for(attempt)
        self.direct_if_ace(attacker, result)
        return result

    def defence(self, target: Character, attack: CheckResult) -> Script[CheckResult | None]:
        """None if the target takes the hit without drawing."""
        table, attempt = self._table, Attempt(target, "defence", attack.total)
        while True:
            way = self._likely_way(attempt, self._ways(attempt))
            options = [
                table.option("defend", 3, way=way.label),
                table.option("take", 2, damage=attack.value),
                table.option("way"),
                *self._extras(attempt),
            ]
            answer = yield from table.ask("defend", options, name=target.name, damage=attack.value)
            if answer == "take":
                return None
            if answer == "defend":
                self._set_way(attempt, way.word)
            elif answer == "way":
                yield from self._ask_way(attempt, self._ways(attempt), [])
            else:
                yield from self._take_extra(attempt, answer)
                continue
            table.say("defends", heading=True, name=target.name)
            return (yield from self._draw_for(attempt))

    def direct_if_ace(self, character: Character, result: CheckResult) -> None:
        """An Epic Moment's clock runs beside the next question, and so costs no press."""
        if result.by_ace and not character.is_npc:
            self._table.say("epic", name=character.name, before=self._table.stage.detail)
            self._table.clock_seconds = EPIC_SECONDS

    def _ready_powers(self, character: Character) -> dict[str, Power]:
        return {f"power{n}": power for n, power in enumerate(character.powers, 1) if power.uses}

    def _ways(self, attempt: Attempt) -> list[Option]:
        character = attempt.character
        ways = [Option(word, f"{word} {value}") for word, value in character.attributes.items()]
        powers = self._ready_powers(character)
        ways += [Option(word, f"{power.name} ×{power.uses}") for word, power in powers.items()]
        return _on_their_buttons(ways)

    def _likely_way(self, attempt: Attempt, ways: list[Option]) -> Option:
        """Their last way at this, or else AGI for a defence and their best for anything else."""
        character, by_word = attempt.character, {way.word: way for way in ways}
        first = "AGI" if attempt.kind == "defence" else _best_attribute(character)
        return by_word.get(character.habits.get(attempt.kind, "")) or by_word.get(first) or ways[0]

    def _ask_way(
        self, attempt: Attempt, ways: list[Option], others: list[Option]
    ) -> Script[str | None]:
        """Sets the attempt's way, or returns which of the `others` was chosen instead."""
        table, name = self._table, attempt.character.name
        likely = self._likely_way(attempt, ways).word if ways else "back"
        answer = yield table.choice("approach", [*ways, *others], likely, name=name)
        if answer in (option.word for option in others):
            return str(answer)
        self._set_way(attempt, answer)
        return None

    def _set_way(self, attempt: Attempt, way: str) -> None:
        character = attempt.character
        character.habits[attempt.kind] = way
        attempt.power_place = None if way in ATTRIBUTES else int(way.removeprefix("power")) - 1
        attempt.attribute = _power_attribute(character) if attempt.power else way

    def _say_way(self, attempt: Attempt) -> None:
        power, value = attempt.power, attempt.character.attributes[attempt.attribute]
        way = f"{attempt.attribute} {value}"
        way = f"{power.name}, and {way}" if power else way
        self._table.say("tries", name=attempt.character.name, way=way)
        self._say_extras(attempt)

    def _say_extras(self, attempt: Attempt) -> None:
        if attempt.is_granted:
            self._table.say("granted")
        if attempt.bonus:
            self._table.say("has_bonus", bonus=attempt.bonus)

    def _extras(self, attempt: Attempt) -> list[Option]:
        table, character, extras = self._table, attempt.character, []
        if character.day_cards and table.setup["day_cards"] == "granted" and not attempt.is_granted:
            extras.append(table.option("grant"))
        if self._ready_powers(character):
            extras.append(table.option("attribute", 0.1, attribute=_power_attribute(character)))
        return [*extras, table.option("bonus", 0.3)]

    def _take_extra(self, attempt: Attempt, word: str) -> Script[None]:
        table, character = self._table, attempt.character
        if word == "grant":
            attempt.is_granted = True
        elif word == "bonus":
            attempt.bonus = yield from table.number(
                word, BONUSES, attempt.bonus, name=character.name
            )
        else:
            ways, usual = self._ways(attempt)[: len(ATTRIBUTES)], _power_attribute(character)
            character.habits["power"] = yield from table.ask(word, ways, usual, name=character.name)
            if attempt.power:
                attempt.attribute = character.habits["power"]
        if word != "attribute":
            table.say("granted" if word == "grant" else "has_bonus", bonus=attempt.bonus)

    def _draw_for(self, attempt: Attempt) -> Script[CheckResult]:
        character, power, slots = attempt.character, attempt.power, []
        if attempt.is_granted or self._table.setup["day_cards"] != "granted":
            slots.append(attempt.attribute)
        if attempt.power_place is not None:
            slots.append(power_slot(attempt.power_place))
        drawn = yield from self.draw(character, f"the {attempt.kind}")
        result = self.resolve(attempt, drawn, slots)
        if power and power.major:
            self._table.say("drains")
        return result

    def name_joker(self, name: str) -> Script[tuple[int, int]]:
        """It is worth the most that it can be, unless its drawer says otherwise."""
        table, value = self._table, JOKER_VALUES[-1]
        while True:
            options = [*self.suit_options(), table.option("value", 0.3)]
            answer = yield from table.ask("joker_suit", options, name=name, value=value)
            if answer != "value":
                return value, SUITS.index(answer)
            value = yield from table.number("joker_value", JOKER_VALUES, value, name=name)


def _on_their_buttons(options: list[Option]) -> list[Option]:
    return [option._replace(button=_BUTTONS[option.word]) for option in options]


def _best_attribute(character: Character) -> str:
    return max(character.attributes, key=character.attributes.__getitem__)


def _power_attribute(character: Character) -> str:
    """The attribute that goes with this character's powers."""
    habit = character.habits.get("power", "")
    return habit if habit in ATTRIBUTES else _best_attribute(character)
