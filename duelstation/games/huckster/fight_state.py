"""A fight's state, and the rules that move it on once it has begun."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from duelstation.cards import Card
from duelstation.errors import RuleError, quoted
from duelstation.games.base import State
from duelstation.games.huckster.house_rules import BY_DECKS, HouseRules
from duelstation.games.huckster.telling import Telling
from duelstation.poker import Hand

DRAW = 5
ALL_IN_COUNTS = range(6, 11)


class Fighter(NamedTuple):
    """One deck in a fight. Only the `public_` name and count may be shown or spoken."""

    name: str
    cards: int
    decks: int = 1
    is_boss: bool = False
    out: bool = False
    talent: str | None = None
    name_hidden: bool = False
    called: str = "???"  # in place of a hidden name
    count_hidden: bool = False
    flourished: bool = False
    wounds: int = 0
    shown: tuple[Card, ...] = ()  # what this deck is known to have spent

    @property
    def public_name(self) -> str:
        return self.called if self.name_hidden else self.name

    @property
    def public_count(self) -> int | None:
        return None if self.count_hidden else self.cards


class HitRates(NamedTuple):
    """The share of each side's throws that the odds expect to hit. Duellists have the party's."""

    party: float
    boss: float

    def __str__(self) -> str:
        return f"{self.party:.0%}" if self.party == self.boss else "{:.0%} v {:.0%}".format(*self)


class Cut(NamedTuple):
    name: str
    card: Card


class Throw(NamedTuple):
    """A hand that has been drawn and awaits the call. It has no cards if it was only named."""

    hand: Hand
    drawn: int
    cards: tuple[Card, ...] = ()
    unsure: frozenset[int] = frozenset()

    @property
    def is_rare(self) -> bool:
        return self.hand >= Hand.STRAIGHT  # one draw in 130 is this good or better


class Outcome(NamedTuple):
    """How a throw ended: `call` is hit, dodge, self, flourish or royal (won on show)."""

    number: int  # of the throw, from 1
    call: str
    thrower: str
    target: str
    throw: Throw | None
    discarded: int = 0

    @property
    def hand(self) -> Hand:
        """A throw that was called with no hand shown counts as the lowest."""
        return self.throw.hand if self.throw else Hand.HIGH_CARD

    @property
    def is_safe(self) -> bool:
        return self.call in ("dodge", "flourish")

    def struck(self, name: str) -> bool:
        return self.target == name and not self.is_safe


@dataclass(frozen=True)
class FightState(State):
    """A moment in a fight. `Fight` adds the actions that lead from one to the next."""

    rules: HouseRules = HouseRules()
    fighters: tuple[Fighter, ...] = ()
    telling: Telling = Telling()
    hit_rates: HitRates | None = None
    paces: int | None = None
    cuts: tuple[Cut, ...] = ()
    begun: bool = False
    turn: str | None = None
    throw: Throw | None = None
    aim: str | None = None
    all_in: bool = False
    last_player: str | None = None  # whose turn it was last, the boss aside
    unanswered: frozenset[str] = frozenset()  # players who have thrown since the boss did
    earned: int = 0  # towards the boss's next throw, which costs one for each player
    outcome: Outcome | None = None  # of the last throw
    throws: int = 0
    winners: tuple[str, ...] = ()
    voided: bool = False
    # Only for the show, so two fights that differ in these are still at the same moment.
    at_start: tuple[Fighter, ...] = field(default=(), compare=False, repr=False)
    outcomes: tuple[Outcome, ...] = field(default=(), compare=False, repr=False)
    last_out: tuple[str, ...] = field(default=(), compare=False, repr=False)
    yielded: tuple[str, ...] = field(default=(), compare=False, repr=False)
    knocked_out: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def over(self) -> bool:
        return self.voided or bool(self.winners)

    def fighter(self, name: str) -> Fighter:
        for fighter in self.fighters:
            if fighter.name == name:
                return fighter
        alike = [fighter for fighter in self.fighters if fighter.name.casefold() == name.casefold()]
        if len(alike) != 1:
            raise RuleError(f"Nobody in this fight is called {quoted(name)}.")
        return alike[0]

    @property
    def boss(self) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.is_boss), None)

    @property
    def is_prepared(self) -> bool:
        """Whether its foe is one that a GM wrote."""
        return bool(self.telling.one("called"))

    @property
    def earning(self) -> int:
        """What each player's throw adds to `earned`. With a deck for each, it is a whole throw."""
        if self.boss is None or self.rules.value("boss") == "once_per_round":
            return 0
        players = len(self.players)
        return min(self.boss.decks, players) if self.rules.value("boss") == BY_DECKS else players

    @property
    def players(self) -> tuple[Fighter, ...]:
        return tuple(fighter for fighter in self.fighters if not fighter.is_boss)

    @property
    def standing(self) -> tuple[Fighter, ...]:
        return tuple(fighter for fighter in self.fighters if not fighter.out)

    @property
    def sides(self) -> tuple[tuple[Fighter, ...], tuple[Fighter, ...]]:
        """The party and the boss, or the two duellists."""
        boss = self.boss
        return (self.players, (boss,)) if boss else (self.fighters[:1], self.fighters[1:])

    @property
    def leaders(self) -> list[Fighter]:
        """The first of each side, who cuts for it."""
        return [side[0] for side in self.sides]

    def side_of(self, name: str) -> int:
        return int(any(fighter.name == name for fighter in self.sides[1]))

    def opposite(self, name: str) -> Fighter:
        """The other side's leader."""
        return self.leaders[1 - self.side_of(name)]

    @property
    def next_to_cut(self) -> Fighter | None:
        """Who shows a card next, before the fight. After a tie both cut again."""
        if self.begun or self.over or self.cut_winner or not all(self.sides):
            return None
        return self.opposite(self.cuts[0].name) if len(self.cuts) == 1 else self.leaders[0]

    @property
    def cut_winner(self) -> str | None:
        """Who cut the higher card. Aces are high and suits equal, so a tie has no winner."""
        by_rank = {card.rank: name for name, card in self.cuts}
        return by_rank[max(by_rank)] if len(by_rank) == 2 else None

    @property
    def is_cut_tied(self) -> bool:
        return len(self.cuts) == 2 and self.cut_winner is None

    @property
    def thrower(self) -> Fighter:
        if self.turn is None:
            raise RuleError("The fight has not begun; say who throws first with `first NAME`.")
        return self.fighter(self.turn)

    @property
    def target(self) -> Fighter:
        """Whom a hit strikes unless the referee names another."""
        if self.aim is not None and not self.fighter(self.aim).out:
            return self.fighter(self.aim)
        if not self.thrower.is_boss:
            return self.boss or self._next_player()
        if self.last_player is not None and not self.fighter(self.last_player).out:
            return self.fighter(self.last_player)
        return self._next_player()

    @property
    def cards_due(self) -> int:
        """Five, or all that is left if that is fewer or the thrower has gone all in."""
        if self.throw:
            return self.throw.drawn
        return self.thrower.cards if self.all_in else min(DRAW, self.thrower.cards)

    @property
    def cards_held(self) -> int:
        """The thrower's deck, with any hand on show."""
        return self.thrower.cards + (self.throw.drawn if self.throw else 0)

    @property
    def may_go_all_in(self) -> bool:
        return self.cards_held in ALL_IN_COUNTS and self.rules.has("all_in") and not self.all_in

    def is_last_discard_secret(self, outcome: Outcome) -> bool:
        """A last discard is cut down to what was left, and so would give a hidden count away."""
        target = self.fighter(outcome.target)
        return target.count_hidden and target.out

    def starting_count(self, fighter: Fighter) -> int:
        return next((one for one in self.at_start if one.name == fighter.name), fighter).cards

    def jokers_of(self, fighter: Fighter) -> int:
        jokers = 2 * fighter.decks if self.rules.has("jokers") else 0
        return jokers + 1 if fighter.talent == "wild" else jokers

    @property
    def possible_hands(self) -> list[Hand]:
        """What the thrower's draw could make, weakest first, as far as anyone may know."""
        if self.thrower.count_hidden:
            return list(Hand)
        hands = (hand for hand in Hand if self.thrower.decks > 1 or hand != Hand.FIVE_OF_A_KIND)
        return [hand for hand in hands if hand.cards_needed <= self.cards_due]

    @property
    def repeats(self) -> tuple[Card, ...]:
        """Cards in the standing hand that the thrower's deck should have run out of."""
        cards = self.throw.cards if self.throw else ()
        plain = (card for card in dict.fromkeys(cards) if not card.is_joker)
        return tuple(c for c in plain if (self.thrower.shown + cards).count(c) > self.thrower.decks)

    def damage(self, hand: Hand, struck: Fighter) -> int | None:
        """What the thrower's `hand` would make `struck` discard; None means everything."""
        return self.damage_between(hand, self.thrower, struck, self.all_in)

    def at_stake(self, hand: Hand, struck: Fighter) -> int:
        """The cards that a hit would really take, since nobody discards more than they have."""
        damage = self.damage(hand, struck)
        return struck.cards if damage is None else min(damage, struck.cards)

    def damage_between(
        self, hand: Hand, thrower: Fighter, struck: Fighter, doubled: bool = False
    ) -> int | None:
        """What a hit deals between these two, in play and in the odds. None wins outright."""
        damage = self.rules.damage_of(hand)
        if damage is None:
            return None
        if doubled:
            damage *= 2
        if thrower.talent == "fierce":
            damage += 1
        return damage - 1 if struck.talent == "tough" and damage > 1 else damage

    def report(self) -> dict[str, Any]:
        return {
            "counts": {fighter.name: fighter.cards for fighter in self.fighters},
            "out": [fighter.name for fighter in self.fighters if fighter.out],
            "turn": self.turn,
            "winners": list(self.winners),
            "hand": self.throw.hand.word if self.throw else None,
            "over": self.over,
        }

    def summary(self) -> str:
        report = self.report()
        parts = [
            report["hand"],
            ", ".join(f"{name} {cards}" for name, cards in report["counts"].items()),
            report["out"] and f"out {' '.join(report['out'])}",
            self.turn and f"turn {self.turn}",
            self.winners and f"winners {' '.join(self.winners)}",
            self.voided and "void",
        ]
        return "; ".join(str(part) for part in parts if part)

    def change(self, name: str, **changes: Any) -> Self:
        """Changes one fighter's fields."""
        fighters = (f._replace(**changes) if f.name == name else f for f in self.fighters)
        return replace(self, fighters=tuple(fighters))

    def _next_player(self) -> Fighter:
        players = self.players
        names = [player.name for player in players]
        start = 0 if self.last_player is None else names.index(self.last_player) + 1
        return next(player for player in players[start:] + players[:start] if not player.out)

    def give_turn(self, name: str) -> Self:
        """Starts a turn. Whoever has nothing to draw goes out, and the boss does not answer."""
        fighter = self.fighter(name)
        fight = replace(self, turn=name, throw=None, aim=None, all_in=False)
        if fighter.is_boss:
            spent = len(self.players) if self.earned else 0  # an opening throw is free
            fight = replace(fight, unanswered=frozenset(), earned=self.earned - spent)
        else:
            fight = replace(fight, last_player=name)
        return fight if fighter.cards else fight.put_out(name).next_turn()

    def put_out(self, name: str) -> Self:
        """Puts a fighter out. With nobody left on that side, all of the other wins."""
        fight = replace(self.change(name, out=True), last_out=(name,))
        for side, other in (fight.sides, fight.sides[::-1]):
            if all(fighter.out for fighter in side):
                winners = tuple(fighter.name for fighter in other)
                return replace(fight, winners=winners, turn=None, throw=None)
        return fight

    def next_turn(self) -> Self:
        if self.over:
            return self
        player = self._next_player()
        is_due = (
            self.earned >= len(self.players) if self.earning else player.name in self.unanswered
        )
        if is_due and self.boss:
            return self.give_turn(self.boss.name)
        return self.give_turn(player.name)

    def show(self, throw: Throw) -> Self:
        """Shows a hand. The first of a turn costs the draw; another replaces it for nothing."""
        left = self.cards_held - throw.drawn
        return replace(self.change(self.thrower.name, cards=left), throw=throw)

    def wound(self, name: str, cards: int) -> Self:
        """A hit can put its target out; drawing one's own last cards cannot."""
        struck = self.fighter(name)
        wounded = self.change(name, cards=struck.cards - cards, wounds=struck.wounds + cards)
        if cards < struck.cards:
            return wounded
        return replace(wounded, knocked_out=(*self.knocked_out, name)).put_out(name)

    def call(self, call: str, target: Fighter) -> Self:
        """Ends the throw, and passes the turn. The draw is spent even if no hand was shown."""
        thrower = self.thrower
        throw = self.throw or Throw(Hand.HIGH_CARD, self.cards_due)
        known = tuple(card for place, card in enumerate(throw.cards) if place not in throw.unsure)
        fight = self.show(throw).change(thrower.name, shown=thrower.shown + known)
        if not thrower.is_boss:
            unanswered = fight.unanswered | {thrower.name}
            fight = replace(fight, unanswered=unanswered, earned=fight.earned + fight.earning)
        outcome = Outcome(self.throws + 1, call, thrower.name, target.name, self.throw)
        if not outcome.is_safe:
            lost = fight.at_stake(throw.hand, fight.fighter(target.name))
            outcome = outcome._replace(discarded=lost)
            fight = fight.wound(target.name, lost)
        past = (*self.outcomes, outcome)
        return replace(fight, outcome=outcome, throws=outcome.number, outcomes=past).next_turn()
