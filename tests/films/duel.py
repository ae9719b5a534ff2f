"""Films a whole duel and plays it to a running station, with only the referee's calls.

The players do not wait for the station: each hand is shown for as long as the seed says. If it has
not locked by then, the referee keys it, so that the duel can go on, and it counts as a miss.
"""

import math
from collections import Counter

from duelstation.cards import DECK, format_cards
from duelstation.poker import evaluate
from models.chance import Chance
from models.stage import Place, Stage
from tests.films.projector import Projector
from tests.station.driver import Driver

_WAYS = {"fan": 7, "a card at a time": 1.5, "laid out": 1.5}


class Duel:
    """Odd seeds have a stand for each side, and even seeds one that both sides share."""

    def __init__(self, seed, data, make_room, make_deck, on_frame=lambda frame: None):
        self.tally = Counter()
        self.misses = []
        self._chance = chance = Chance(seed)
        self._on_frame = on_frame
        flicker = chance.choice([0, 0.05, 0.15])
        self._stages = [
            Stage(make_room(chance, 1280, 720), chance, flicker) for _ in range(1 + seed % 2)
        ]
        self._cameras = [Projector() for _ in self._stages]
        for stage, camera in zip(self._stages, self._cameras, strict=True):
            camera.frames.put(stage.shoot())
        self._designs = [make_deck(chance) for _ in range(2)]
        self._decks = [chance.sample(DECK, len(DECK)) for _ in range(2)]
        self._floor_height = chance.uniform(14, 26)
        self.station = Driver(data, cameras=self._cameras)

    def play(self):
        station = self.station
        try:
            station.wait_for(lambda: all(feed.latest for feed in station.session.cameras.feeds))
            station.press("HIT NEXT")
            while not station.fight.cut_winner:
                side = len(station.fight.cuts) % 2
                self._show(side, [self._chance.choice(self._decks[side])], "cuts")
            station.press("NEXT")
            while not station.fight.over:
                self._turn()
        finally:
            station.close()
        return self

    def _turn(self):
        station = self.station
        chance = self._chance
        side = station.fight.side_of(station.fight.turn)
        hand = [self._decks[side].pop() for _ in range(station.fight.cards_due)]
        self._show(side, hand, "hands")
        self._drop(side, hand[1:])  # the first is thrown
        self._roll(side, self._stage(side).wait(chance.randint(1, 4)))
        station.press("HIT" if chance.maybe(0.45) else "DODGE")
        if station.fight.over:
            return
        target = self._decks[1 - side]
        damage = len(target) - station.fight.sides[1 - side][0].cards
        self._drop(1 - side, [target.pop() for _ in range(damage)])
        if chance.maybe(0.15):
            jolt = chance.randint(-40, 40), chance.randint(-25, 25)
            self._roll(1 - side, self._stage(1 - side).knock(*jolt))

    def _show(self, side, cards, kind):
        """Films the cards being shown, and sees what the station made of them."""
        station = self.station
        stage = self._stage(side)
        chance = self._chance
        (way,) = chance.choices(list(_WAYS), list(_WAYS.values()))
        cuts_before = station.fight.cuts
        self._roll(side, stage.wait(chance.randint(0, 4)))
        self._roll(side, self._showing(stage, self._designs[side], cards, way))
        fight = station.fight
        if kind == "cuts":
            got = [card for _, card in fight.cuts[-1:]] if fight.cuts != cuts_before else []
            is_right = bool(got) and got[0].rank == cards[0].rank
        else:
            got = fight.throw.cards if fight.throw else ()
            # Cards from the floor must not pass just because they score the same.
            strangers = {card.rank for card in got} - {card.rank for card in cards}
            is_right = bool(got) and fight.throw.hand == evaluate(cards) and not strangers
        self.tally.update(
            {kind: 1, f"{kind} locked": bool(got), "wrong": bool(got) and not is_right}
        )
        if not is_right:
            self.misses.append(
                f"{way}: {format_cards(cards)} gave {format_cards(got) or self._hint}"
            )
            if got:
                station.press("BACK")
            station.screen.take(cards)
            station.settle()

    def _showing(self, stage, design, cards, way):
        chance = self._chance
        height = self._chance.uniform(26, 46)
        frames = chance.randint(10, 18)
        tremor = chance.uniform(0.7, 5)
        rest = Place(chance.uniform(480, 800), chance.uniform(330, 430), chance.gauss(0, 0.2))
        if way == "laid out":
            sprites = [design.card(card, min(height, 34)) for card in cards]
            step = min(230, sprites[0].shape[1] * chance.uniform(0.7, 1.2))
            for number, sprite in enumerate(sprites):
                x = 640 + (number - (len(cards) - 1) / 2) * step
                yield from stage.lay(sprite, Place(x, chance.gauss(230, 6), chance.gauss(0, 0.06)))
                yield from stage.wait(chance.randint(1, 4))
            yield from stage.wait(frames)
            self._hint = self._hint_now()
            stage.lying.clear()
            return
        counts = range(1, len(cards) + 1) if way == "a card at a time" else [len(cards)]
        for count in counts:
            fan = design.fan(cards[:count], height)
            if count == counts[0]:
                yield from stage.bring(fan, rest, chance.randint(2, 6))
            yield from stage.hold(fan, rest, frames if count == len(cards) else 4, tremor)
        self._hint = self._hint_now()
        yield from stage.take_away(fan, rest)

    def _hint_now(self):
        sight = self.station.session.cameras.sight
        return f"no lock ({sight.hint if sight else ''})"

    def _drop(self, side, cards):
        """Two in three land face up, anywhere in the lower part of the picture."""
        chance = self._chance
        falling = []
        for card in cards:
            height = self._floor_height * chance.uniform(0.9, 1.1)
            sprite = self._designs[side].card(card if chance.maybe(0.67) else None, height)
            place = Place(
                chance.uniform(60, 1220), chance.uniform(440, 700), chance.uniform(0, math.tau)
            )
            falling.append((sprite, place))
        self._roll(side, self._stage(side).drop(falling))

    def _stage(self, side):
        return self._stages[side % len(self._stages)]

    def _roll(self, side, frames):
        station = self.station
        number = side % len(self._stages)
        for frame in frames:
            self._on_frame(frame)
            self._cameras[number].project(frame, station.session.cameras, number)
            station.now += 0.1
            station.settle()
