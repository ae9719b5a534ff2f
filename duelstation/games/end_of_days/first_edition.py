"""End of Days as first released. Stored games are the answers to these questions: change none."""

from duelstation.cards import SUIT_NAMES
from duelstation.games.end_of_days.table import HINDRANCES, Contestant, EndOfDays
from duelstation.games.story import Script


class FirstEndOfDays(EndOfDays):
    def play(self) -> Script[None]:
        yield from self.set_up()
        yield from self.gather()
        yield from self.go_on()

    def play_round(self) -> Script[None]:
        self.new_scene("round", number=self.round, **self.roles)
        self.say("round_told", **self.roles)
        yield from self.pause("scene", **self.roles)
        attacker = None
        while not attacker and len(self.leads) < HINDRANCES:
            hindrance = yield from self.play_card("hinder", self.narrator, len(self.leads) + 1)
            answer = yield from self.play_card("answer", self.survivor)
            self.score_hindrance(answer.rank - hindrance.rank)
            attacker = yield from self._find_attacker(answer.suit)
        self.settle_hindrances()
        if attacker:
            self.announce_attack(attacker)
            yield from self.fight_with_cards(attacker)
        self.active = None
        yield from self.pause("told")

    def _find_attacker(self, suit: int) -> Script[Contestant | None]:
        """The first willing Terror whose hidden card matches."""
        verb = f"{self.setup['terrors']}_attack"
        for terror in self.seats[2:]:
            self.active = terror
            is_willing = yield from self.agree(verb, name=terror.name, suit=SUIT_NAMES[suit])
            if is_willing and (yield from self.turn_up(terror, suit)):
                return terror
        return None
