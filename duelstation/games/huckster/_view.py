"""A fight as anyone may see it: every hidden name and count is masked before it leaves here."""

from dataclasses import dataclass
from typing import NamedTuple

from duelstation.cards import Card, card_name
from duelstation.games.huckster._fight import Fight
from duelstation.games.huckster._fight_state import DRAW, Fighter, Outcome, Throw
from duelstation.games.spec import GameView
from duelstation.poker import Hand
from duelstation.record import Action

_CALL_NAMES = {
    "hit": "Hit!",
    "dodge": "Dodged",
    "self": "Self-hit!",
    "flourish": "Flourish!",
    "royal": "Royal Flush!",
}


class FighterView(NamedTuple):
    name: str
    cards: str  # a count, or "?"
    role: str  # WINNER, OUT, THROWS, TARGET or nothing
    talent: str | None
    is_out: bool
    is_empty: bool  # known to have no cards


class HandView(NamedTuple):
    """A hand on show. It has no cards if the referee only named it."""

    label: str
    cards: tuple[Card, ...]
    unsure: frozenset[int]


class CutView(NamedTuple):
    cards: tuple[Card | None, ...]  # one for each side
    cutter: str | None  # who cuts next
    winner: str | None
    is_tie: bool


class Stake(NamedTuple):
    """What the hand on show will do if it hits."""

    terms: str
    damage: str
    words: str


class CallView(NamedTuple):
    """The last throw, and how it ended."""

    name: str
    is_safe: bool
    hand: HandView | None
    target: str
    loss: str


class Ending(NamedTuple):
    verdict: str
    remark: str
    earns_dance: bool


class Instructions(NamedTuple):
    """What to do with the real cards, for those at the lane, who can count them anyway.

    Only here does a hidden count show through, at a deck's last cards. No page is sent these.
    """

    cards_to_show: int
    after_call: str
    ending: str


@dataclass(frozen=True, kw_only=True)
class FightView(GameView):
    sides: tuple[tuple[FighterView, ...], ...]
    paces: int | None
    deck: str
    throws: int
    turn: int | None  # the thrower's side
    thrower: str
    places: int  # empty ones, for the hand that is due
    cut: CutView | None
    hand: HandView | None
    stake: Stake | None
    call: CallView | None
    ending: Ending | None
    instructions: Instructions


def fight_view(fight: Fight, last: Action | None) -> FightView:
    deck, outcome = fight.rules.value("deck"), fight.outcome
    repeats = ", ".join(card_name(card, deck) for card in fight.repeats)
    due = fight.cards_due if fight.turn else 0
    return FightView(
        title="the fight",
        summary=" against ".join(map(_side_in_words, fight.sides)),
        warning=f"Shown before in this fight: {repeats}" if repeats else "",
        is_hand_locked=fight.throw is not None,
        sides=tuple(tuple(_fighter(fight, one) for one in side) for side in fight.sides),
        paces=fight.paces,
        deck=deck,
        throws=fight.throws,
        turn=fight.side_of(fight.turn) if fight.turn else None,
        thrower=name_of(fight, fight.turn) if fight.turn else "",
        # The size of a short draw would give a hidden count away.
        places=DRAW if fight.turn and fight.thrower.count_hidden else due,
        cut=None if fight.begun or fight.over else _cut(fight),
        hand=_hand(fight.throw),
        stake=_stake(fight, fight.throw.hand) if fight.throw else None,
        call=_call(fight, outcome) if outcome else None,
        ending=_ending(fight, last) if fight.over else None,
        instructions=Instructions(
            due,
            _after_call(fight, outcome) if outcome else "",
            _why_it_ended(fight, last) if fight.winners else "",
        ),
    )


def shortened(name: str, most: int = 22) -> str:
    """A name that leaves room for the rest of a line."""
    return name if len(name) <= most else f"{name[: most - 1].rstrip()}…"


def name_of(fight: Fight, name: str) -> str:
    return shortened(fight.fighter(name).public_name)


def count_of(fighter: Fighter) -> str:
    return "?" if fighter.count_hidden else str(fighter.cards)


def earns_dance(fight: Fight) -> bool:
    """Whether a Royal Flush won it."""
    outcome = fight.outcome
    if outcome is None or outcome.throw is None or outcome.throw.hand != Hand.ROYAL_FLUSH:
        return False
    return outcome.call in ("hit", "royal") and outcome.thrower in fight.winners


def _is_empty(fighter: Fighter) -> bool:
    return fighter.cards == 0 and (fighter.out or not fighter.count_hidden)


def _side_in_words(side: tuple[Fighter, ...]) -> str:
    if len(side) > 2:
        return f"A party of {len(side)}"
    return " and ".join(
        f"{shortened(one.public_name)} ({0 if _is_empty(one) else count_of(one)})" for one in side
    )


def _fighter(fight: Fight, fighter: Fighter) -> FighterView:
    name, count, role = fighter.public_name, count_of(fighter), _role(fight, fighter)
    return FighterView(name, count, role, fighter.talent, fighter.out, _is_empty(fighter))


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
    return CutView((cards.get(0), cards.get(1)), cutter, winner, len(cards) == 2 and not winner)


def _hand(throw: Throw | None) -> HandView | None:
    return HandView(throw.hand.label, throw.cards, throw.unsure) if throw else None


def _stake(fight: Fight, hand: Hand) -> Stake:
    damage = fight.damage(hand, fight.target)
    terms = "all in: double damage" if fight.all_in else "damage at stake"
    figure = "ALL" if damage is None else str(damage)
    return Stake(terms, figure, f"if it hits {name_of(fight, fight.target.name)}")


def _call(fight: Fight, outcome: Outcome) -> CallView:
    target = fight.fighter(outcome.target)
    # A last discard is cut down to what was left, and so would give a hidden count away.
    loss = "is out" if target.count_hidden and target.out else f"discards {outcome.discarded}"
    name = _CALL_NAMES[outcome.call]
    return CallView(name, outcome.is_safe, _hand(outcome.throw), target.public_name, loss)


def _after_call(fight: Fight, outcome: Outcome) -> str:
    if outcome.is_safe:
        return "Nothing to discard"
    if outcome.discarded:
        return f"{name_of(fight, outcome.target)}, discard {outcome.discarded}"
    return f"{name_of(fight, outcome.target)} discards nothing"


def _ending(fight: Fight, last: Action | None) -> Ending:
    if fight.voided:
        return Ending("Void: no result", "", False)
    winner = "The party" if len(fight.winners) > 1 else name_of(fight, fight.winners[0])
    remark = "A Royal Flush earns a victory dance!" if earns_dance(fight) else ""
    return Ending(f"{winner} wins!", _who_yielded(fight, last) or remark, earns_dance(fight))


def _who_yielded(fight: Fight, last: Action | None) -> str:
    return f"{name_of(fight, last.args[0])} yields." if last and last.verb == "yield" else ""


def _why_it_ended(fight: Fight, last: Action | None) -> str:
    outcome = fight.outcome
    if yielded := _who_yielded(fight, last):
        return yielded
    if earns_dance(fight):
        return "A Royal Flush earns a victory dance of the winner's choosing!"
    if outcome is None or outcome.is_safe or last is None or last.verb == "recount":
        return "The other side has no cards left to draw."
    is_decisive = fight.fighter(outcome.target).out and outcome.target not in fight.winners
    then = "which ends it" if is_decisive else "and then no cards were left to draw"
    return f"{_CALL_NAMES[outcome.call]} {_after_call(fight, outcome)}, {then}."
