"""A fight as anyone may see it: every hidden name and count is masked before it leaves here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

from duelstation.cards import Card
from duelstation.games.huckster.fight import Fight
from duelstation.games.huckster.fight_state import DRAW, Fighter, Outcome, Throw
from duelstation.games.huckster.highlights import best_hand, turning_point
from duelstation.games.huckster.narration import blow_line, last_line
from duelstation.games.spec import GameView
from duelstation.poker import Hand
from duelstation.record import Action
from duelstation.system.text import letters_of

_LOW_CARDS = 2 * DRAW
_LOW_SHARE = 1 / 8  # of a foe's many decks
_CALL_NAMES = {
    "hit": "Hit!",
    "dodge": "Dodged",
    "self": "Self-hit!",
    "flourish": "Flourish!",
    "royal": "Royal Flush!",
}


class Place(NamedTuple):
    """Where a fighter is in a view's `sides`."""

    side: int
    row: int


class Bar(NamedTuple):
    """A deck as a health bar: its cards, of how many, and those that a hit would take."""

    cards: int
    full: int
    at_stake: int
    is_low: bool


class FighterView(NamedTuple):
    name: str
    cards: str  # a count, or "?"
    role: str  # WINNER, OUT, THROWS, TARGET or nothing
    talent: str | None
    is_out: bool
    is_empty: bool  # known to have no cards
    is_last_stand: bool
    figure: int | None  # for a foe, which of the drawn ones it looks like
    bar: Bar | None  # None if the count is hidden

    @property
    def tag(self) -> str:
        """The few words under the count."""
        if self.role in ("WINNER", "OUT"):
            return self.role
        if self.is_empty:
            return "empty, still in"
        return "LAST STAND" if self.is_last_stand else self.talent or ""


class HandView(NamedTuple):
    """A hand on show. It has no cards if the referee only named it."""

    label: str
    cards: tuple[Card, ...]
    unsure: frozenset[int]
    is_rare: bool


class CutView(NamedTuple):
    cards: tuple[Card | None, ...]  # one for each side
    cutter: str | None  # who cuts next
    winner: str | None
    is_tie: bool


class Stake(NamedTuple):
    """What the hand on show will do if it hits."""

    terms: str
    damage: str
    target: str


class CallView(NamedTuple):
    """The last throw, and how it ended."""

    name: str
    is_safe: bool
    is_knockout: bool  # of the last to go out
    hand: HandView | None
    result: str  # like "Full House: 8 damage"
    order: str  # like "Doc, discard 8"
    thrown_from: Place
    thrown_at: Place
    discarded: int  # 0 if that would give a hidden count away


class Memory(NamedTuple):
    """A line of the ending, like "Best hand", "Full House", "Doc, throw 3"."""

    heading: str
    what: str
    whose: str


class EndingView(NamedTuple):
    verdict: str
    remark: str  # how it came about
    side: int | None = None  # the winners'
    memories: tuple[Memory, ...] = ()


@dataclass(frozen=True, kw_only=True)
class FightView(GameView):
    sides: tuple[tuple[FighterView, ...], ...]
    has_boss: bool
    heading: str
    told: str  # the GM's line for this moment: the foe's entrance, the last blow, or the end
    paces: int | None
    throws: int
    turn: int | None  # the thrower's side
    thrower: str
    cards_to_show: int | None  # None if the count is hidden
    places: int  # empty ones, for the hand that is due
    cut: CutView | None
    hand: HandView | None
    stake: Stake | None
    call: CallView | None
    just_out: tuple[Place, ...]  # whoever went out last
    ending: EndingView | None

    def fighters(self) -> Iterator[tuple[Place, FighterView]]:
        for side, fighters in enumerate(self.sides):
            yield from ((Place(side, row), one) for row, one in enumerate(fighters))


def fight_view(fight: Fight, _last: Action | None) -> FightView:
    due = _cards_due(fight)
    return FightView(
        title="the fight",
        summary=" against ".join(map(_side_in_words, fight.sides)),
        names=tuple(one.public_name for one in fight.fighters if one.public_name != "???"),
        sides=tuple(tuple(_fighter(fight, one) for one in side) for side in fight.sides),
        has_boss=fight.boss is not None,
        heading=_heading(fight),
        told=_told(fight),
        paces=fight.paces,
        throws=fight.throws,
        turn=fight.side_of(fight.turn) if fight.turn else None,
        thrower=name_of(fight, fight.turn) if fight.turn else "",
        cards_to_show=due,
        places=DRAW if due is None else due,
        cut=None if fight.begun or fight.over else _cut(fight),
        hand=hand_view(fight.throw) if fight.throw else None,
        stake=_stake(fight, fight.throw.hand) if fight.throw else None,
        call=_call(fight, fight.outcome) if fight.outcome else None,
        just_out=tuple(_place(fight, name) for name in fight.last_out),
        ending=_ending(fight) if fight.over else None,
    )


def shortened(name: str, most: int = 40) -> str:
    """A name that leaves room for the rest of a line. No accent or emoji is cut in two."""
    if len(name) <= most:
        return name
    letters = letters_of(name)
    return name if len(letters) <= most else "".join(letters[: most - 1]).rstrip() + "…"


def side_in_short(names: Sequence[str]) -> str:
    return f"A party of {len(names)}" if len(names) > 2 else " and ".join(names)


def name_of(fight: Fight, name: str) -> str:
    return shortened(fight.fighter(name).public_name)


def count_of(fighter: Fighter) -> str:
    return "?" if fighter.count_hidden else str(fighter.cards)


def earns_dance(fight: Fight) -> bool:
    """Whether a Royal Flush won it."""
    outcome = fight.outcome
    if outcome is None or outcome.hand != Hand.ROYAL_FLUSH:
        return False
    return outcome.call in ("hit", "royal") and outcome.thrower in fight.winners


def is_last_stand(fight: Fight, fighter: Fighter) -> bool:
    """Whether a fighter is known to be on their last draw, or to be empty and still in."""
    if fighter.count_hidden or fighter.out or fight.turn is None:
        return False
    if fighter.name == fight.turn and not fight.throw:
        return fight.cards_due == fighter.cards
    return fighter.cards == 0


def is_low(fight: Fight, fighter: Fighter) -> bool:
    """Whether a deck is known to be nearly empty."""
    few = max(_LOW_CARDS, fight.starting_count(fighter) * _LOW_SHARE)
    return not fighter.count_hidden and fighter.cards <= few


def _heading(fight: Fight) -> str:
    """A prepared foe gets no label, since the rules ask the GM to keep it a mystery."""
    if fight.boss and len(fight.players) > 1 and not fight.is_prepared:
        return "Boss fight"
    return f"{fight.paces} paces" if fight.paces else ""


def _told(fight: Fight) -> str:
    if fight.over:
        return last_line(fight)
    return blow_line(fight) if fight.throws else fight.telling.one("entrance")


def _cards_due(fight: Fight) -> int | None:
    """The size of a short draw would give a hidden count away."""
    if fight.turn is None:
        return 0
    return None if fight.thrower.count_hidden else fight.cards_due


def _side_in_words(side: tuple[Fighter, ...]) -> str:
    return side_in_short([f"{shortened(one.public_name)} ({count_of(one)})" for one in side])


def _fighter(fight: Fight, fighter: Fighter) -> FighterView:
    return FighterView(
        name=fighter.public_name,
        cards=count_of(fighter),
        role=_role(fight, fighter),
        talent=fighter.talent,
        is_out=fighter.out,
        is_empty=fighter.public_count == 0,
        is_last_stand=is_last_stand(fight, fighter),
        figure=_figure(fight, fighter) if fighter.is_boss else None,
        bar=None if fighter.count_hidden else _bar(fight, fighter),
    )


def _figure(fight: Fight, foe: Fighter) -> int:
    chosen = fight.telling.one("figure")
    return int(chosen) if chosen.isdecimal() else crc32(foe.public_name.encode())


def _bar(fight: Fight, fighter: Fighter) -> Bar:
    at_stake = 0
    if fight.throw and fighter.name == fight.target.name:
        at_stake = fight.at_stake(fight.throw.hand, fighter)
    full = max(fighter.cards, fight.starting_count(fighter))
    return Bar(fighter.cards, full, at_stake, is_low(fight, fighter))


def _place(fight: Fight, name: str) -> Place:
    side = fight.side_of(name)
    return Place(side, fight.sides[side].index(fight.fighter(name)))


def _role(fight: Fight, fighter: Fighter) -> str:
    if fighter.name in fight.winners:
        return "WINNER"
    if fighter.out:
        return "OUT"
    if fighter.name == fight.turn:
        return "THROWS"
    if fight.turn and fight.boss and fighter.name == fight.target.name:
        return "TARGET"
    return ""


def _cut(fight: Fight) -> CutView:
    cards = {fight.side_of(name): card for name, card in fight.cuts}
    cutter = name_of(fight, fight.next_to_cut.name) if fight.next_to_cut else None
    winner = name_of(fight, fight.cut_winner) if fight.cut_winner else None
    return CutView((cards.get(0), cards.get(1)), cutter, winner, fight.is_cut_tied)


def hand_view(throw: Throw) -> HandView:
    return HandView(throw.hand.label, throw.cards, throw.unsure, throw.is_rare)


def _stake(fight: Fight, hand: Hand) -> Stake:
    damage = fight.damage(hand, fight.target)
    terms = "all in: doubled" if fight.all_in else "at stake"
    figure = "ALL" if damage is None else str(damage)
    return Stake(terms, figure, name_of(fight, fight.target.name))


def _call(fight: Fight, outcome: Outcome) -> CallView:
    return CallView(
        name=_CALL_NAMES[outcome.call],
        is_safe=outcome.is_safe,
        is_knockout=fight.last_out == (outcome.target,) == fight.knocked_out[-1:],
        hand=hand_view(outcome.throw) if outcome.throw else None,
        result=_result(fight, outcome),
        order=_order(fight, outcome),
        thrown_from=_place(fight, outcome.thrower),
        thrown_at=_place(fight, outcome.target),
        discarded=0 if fight.is_last_discard_secret(outcome) else outcome.discarded,
    )


def loss_in_words(fight: Fight, outcome: Outcome) -> str:
    return "is out" if fight.is_last_discard_secret(outcome) else f"discards {outcome.discarded}"


def _result(fight: Fight, outcome: Outcome) -> str:
    hand = outcome.hand.label if outcome.throw else "No hand shown"
    if outcome.is_safe:
        return f"{hand}: {'dodged' if outcome.call == 'dodge' else 'turned aside'}"
    if outcome.target in fight.knocked_out:
        return f"{hand}: knockout"
    return f"{hand}: {outcome.discarded} {'to the thrower' if outcome.call == 'self' else 'damage'}"


def _order(fight: Fight, outcome: Outcome) -> str:
    name = name_of(fight, outcome.target)
    if outcome.target in fight.knocked_out:
        return f"{name} is out"
    return f"{name}, discard {outcome.discarded}" if outcome.discarded else ""


def _ending(fight: Fight) -> EndingView:
    if fight.voided:
        return EndingView("Void: no result", "")
    winner = "The party" if len(fight.winners) > 1 else name_of(fight, fight.winners[0])
    side = fight.side_of(fight.winners[0])
    return EndingView(f"{winner} wins!", _why_it_ended(fight), side, tuple(_memories(fight)))


def _memories(fight: Fight) -> Iterator[Memory]:
    def whose(outcome: Outcome) -> str:
        return f"{name_of(fight, outcome.thrower)}, throw {outcome.number}"

    if best := best_hand(fight):
        yield Memory("Best hand", best.hand.label, whose(best))
    if turn := turning_point(fight):
        what = "comes back" if turn.call == "self" else "hits"
        yield Memory("Turning point", f"{turn.hand.label} {what}", whose(turn))


def _why_it_ended(fight: Fight) -> str:
    (loser,) = fight.last_out
    if earns_dance(fight) and loser in fight.knocked_out:
        return "A Royal Flush earns a victory dance!"
    return f"{name_of(fight, loser)} {why_out(fight, loser)}"


def why_out(fight: Fight, name: str) -> str:
    if name in fight.yielded:
        return "yields."
    return "is knocked out." if name in fight.knocked_out else "has no cards left to draw."
