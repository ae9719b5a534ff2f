"""End of Days as first released. Stored games are the answers to these questions: change none."""

from duelstation.cards import SUIT_NAMES
from duelstation.games.end_of_days.table import HINDRANCES, Contestant, EndOfDays
from duelstation.games.story import Script


class FirstEndOfDays(EndOfDays):
    def play(self) -> Script[None]:
        yield from self.set_up()
        yield from self._gather()
        yield from self.go_on()

    def _play_round(self) -> Script[None]:
        survivor, narrator, *_ = self._seats
        self.new_scene("round", None, number=self._round, **self._names)
        self.say("round_told", None, False, number=self._round, **self._names)
        yield from self.pause("scene", **self._names)
        attacker = None
        while not attacker and len(self._leads) < HINDRANCES:
            hindrance = yield from self._play_card("hinder", narrator, len(self._leads) + 1)
            answer = yield from self._play_card("answer", survivor)
            self._score_hindrance(answer.rank - hindrance.rank)
            attacker = yield from self._find_attacker(answer.suit)
        self._settle_hindrances()
        if attacker:
            self._announce(attacker)
            yield from self._fight_with_cards(attacker)
        self._active = None
        yield from self.pause("told")

    def _find_attacker(self, suit: int) -> Script[Contestant | None]:
        """The first willing Terror whose hidden card matches."""
        for terror in self._seats[2:]:
            self._active, verb = terror, f"{self.setup['terrors']}_attack"
            is_willing = yield from self.agree(verb, name=terror.name, suit=SUIT_NAMES[suit])
            if is_willing and (yield from self._turn_up(terror, suit)):
                return terror
        return None
