"""Healing, and spending XP. The text prices neither, so the Master names each number."""

from duelstation.games.story import Number, Option, Script
from duelstation.games.supers import sheets
from duelstation.games.supers.character import ATTRIBUTES, Character
from duelstation.games.supers.limits import ANY_COST, MOST_POWERS, STATS
from duelstation.games.supers.quick_checks import QuickChecks


class Upkeep(QuickChecks):
    def wounded(self) -> list[Character]:
        return [one for one in self.cast if one.health < one.pf and not one.is_absent]

    def heal(self) -> Script[None]:
        heroes_first = sorted(self.wounded(), key=lambda one: one.is_npc)
        self.active = patient = yield from self.pick("patient", heroes_first)
        self.new_scene("healing", name=patient.name, health=patient.health, full=patient.pf)
        question = self.question("health", name=patient.name)
        allowed = range(patient.health + 1, patient.pf + 1)
        patient.health = yield Number("health", question, allowed, patient.pf, is_pad=True)
        self.say("heals", name=patient.name, health=patient.health)

    def learners(self) -> list[Character]:
        """The heroes who have XP, and something to spend it on."""
        heroes = (one for one in self.cast if not (one.is_npc or one.is_absent))
        return [hero for hero in heroes if hero.xp and self._gains(hero)]

    def _gains(self, hero: Character) -> list[Option]:
        words = [word for word in ATTRIBUTES if getattr(hero, word.lower()) < STATS[-1]]
        gains = [Option(word, f"{word} +1") for word in words]
        for number, power in enumerate(hero.powers, 1):
            if power.cost < ANY_COST[-1]:
                gains.append(Option(str(number), f"{power.name} +1", short=f"Power {number} +1"))
        return [*gains, self.option("power", 0.3)] if len(hero.powers) < MOST_POWERS else gains

    def spend_xp(self) -> Script[None]:
        self.active = hero = yield from self.pick("learner", self.learners())
        sheets.show_sheet(self, hero)
        gain = yield from self.ask("gain", self._gains(hero), name=hero.name)
        usual = self.usual_number("price", 1)
        price = yield from self.number("price", range(1, hero.xp + 1), usual, name=hero.name)
        self.usual["price"] = str(price)
        hero.xp -= price
        if gain == "power":
            yield from sheets.learn_power(self, hero)
        elif gain in ATTRIBUTES:
            sheets.set_number(hero, gain.lower(), getattr(hero, gain.lower()) + 1)
            self.say("grows", name=hero.name, what=self.text["attributes"][gain])
        else:
            power = hero.powers[int(gain) - 1]
            hero.powers[int(gain) - 1] = power._replace(cost=power.cost + 1)
            self.say("grows", name=hero.name, what=f"“{power.name}”")
        sheets.show_sheet(self, hero)
        self.say("spent_xp", price=price)
        yield from self.draw_day_cards(hero)
