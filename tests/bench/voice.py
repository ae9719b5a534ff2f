"""How long the voice talks, from the samples that it would play. Each figure is the longest."""

import random
import statistics
import tempfile
from pathlib import Path

from duelstation.cards import DECK, parse_cards
from duelstation.devices.waves import RATE
from duelstation.poker import Hand
from tests.bench.timing import verdict
from tests.station.driver import Driver

NAMES = "Calamity Alice", "Doc Holloway"
_TARGETS = {"a hand": 1.8, "a hit": 3.5, "a dodge": 1.8, "an undo": 4}
_DUELS = 10


class Listener:
    """Stands in for the loudspeaker. Each sentence includes the pause left for its effect."""

    def __init__(self, station):
        self.station, self.sentences = station, []
        self._sound = station.devices.sound
        self._sound.speak = self._hear

    def _hear(self, phrases, lead_in):
        if phrases:
            words = b"".join(map(self._sound.samples, phrases))
            self.sentences.append(bytes(2 * int(lead_in * RATE)) + words)

    def seconds(self, since=-1):
        return sum(map(len, self.sentences[since:])) / 2 / RATE

    def hear_out(self):
        self.station.wait(self.seconds() + 0.125)


def _open(station, first, cards=52):
    fighters = "; ".join(f'fighter "{name}" {cards}' for name in NAMES)
    station.open_game(f'{fighters}; paces 3; first "{first}"')


def _moments(station, listener):
    """Every hand that one deck can make, for either thrower, and with counts low enough to say."""
    hands = set(Hand) - {Hand.FIVE_OF_A_KIND}
    for first in NAMES:
        for hand in hands:
            for cards in 52, 9 + (station.session.settings.house_rules.damage_of(hand) or 0):
                _open(station, first, cards)
                steps = [("a hand", f"hand {hand.word}"), ("a dodge", "dodge"), ("an undo", "undo")]
                if hand is not Hand.ROYAL_FLUSH:  # which ends the duel
                    steps += [("a hit", "hit"), ("an undo", "undo")]
                for moment, action in [*steps, ("an undo", "undo")]:
                    station.now += 20
                    station.act(action)
                    yield moment, listener.seconds()
                station.screen.leave()
    for first in NAMES:
        _open(station, first)
        station.screen.take_read(parse_cards("7s 7h 7d 2c 9s"))
        station.settle()
        yield "a hand", listener.seconds()
        station.screen.leave()


def opening(station, listener):
    """From NEXT to the end of "Draw!", when each cut and press comes as the voice falls silent."""
    station.press("HIT")
    station.press("NEXT")
    started = station.now
    while "Turn" not in station.ear.last:
        station.wait(0.25)
    for card in "Kd", "9c":
        listener.hear_out()
        station.screen.take_read(parse_cards(card))
        station.settle()
    listener.hear_out()
    station.press("NEXT", pause=0)
    while "Draw!" not in station.ear.last:
        station.wait(0.25)
    return station.now - started + listener.seconds()


def duel(station, seed):
    """Plays the one that is open to its end. Half of the throws hit."""
    chance = random.Random(seed)
    decks = {name: chance.sample(DECK, len(DECK)) for name in NAMES}
    while not station.fight.over:
        deck = decks[station.fight.turn]
        station.now += 8
        station.screen.take_read([deck.pop() for _ in range(station.fight.cards_due)])
        station.settle()
        station.press(chance.choice(["HIT", "DODGE"]), pause=4)
    station.screen.leave()


def run():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "settings.toml").write_text('[duel]\nleft = "{}"\nright = "{}"'.format(*NAMES))
        station = Driver(Path(folder))
        listener = Listener(station)
        heard = list(_moments(station, listener))
        for moment, target in _TARGETS.items():
            longest = max(seconds for kind, seconds in heard if kind == moment)
            yield verdict(f"seconds of speech for {moment}", longest, at_most=target)
        openings, duels = [], []
        for seed in range(_DUELS):
            first = len(listener.sentences) + 1
            openings.append(opening(station, listener))
            duel(station, seed)
            duels.append(listener.seconds(since=first))
        station.close()
    yield verdict('seconds from NEXT to "Draw!", with a cut', max(openings), at_most=18)
    print(f"       a whole duel has {statistics.mean(duels):.0f} s of speech, on average")
