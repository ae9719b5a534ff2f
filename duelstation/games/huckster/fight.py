"""Checks each line of a huckster record and turns it into a move of the fight."""

import math
import unicodedata
from collections.abc import Callable
from dataclasses import replace

from duelstation.cards import MAX_DECKS, Card, check_twins
from duelstation.errors import RuleError, counted, quoted
from duelstation.games.base import expect, shown_cards, whole_number
from duelstation.games.huckster.fight_state import Cut, Fighter, FightState, HitRates, Throw
from duelstation.games.huckster.house_rules import TALENTS
from duelstation.games.huckster.limits import MAX_CARDS, MAX_NAME, MAX_PLAYERS, PACES
from duelstation.games.huckster.telling import OF_A_FIGHT
from duelstation.poker import Hand, best_five, evaluate
from duelstation.record import Action

FAIR_START_DISCARD = 2


class Fight(FightState):
    """A duel, or a party against a boss."""

    def apply(self, action: Action) -> "Fight":
        move = _SET_UP.get(action.verb) or _PLAY.get(action.verb)
        if move is None:
            raise RuleError(f"{quoted(action.verb)} is not an action in a huckster fight.")
        if self.over and action.verb != "void":
            raise RuleError("The fight is over; only `undo` or `void` can follow.")
        if self.begun and action.verb in _SET_UP:
            raise RuleError(f"`{action.verb}` belongs to the set-up, and the fight has begun.")
        return move(self, action)


def _standing(fight: Fight, name: str) -> Fighter:
    fighter = fight.fighter(name)
    if fighter.out:
        raise RuleError(f"{fighter.name} is out of the fight.")
    return fighter


def _target(fight: Fight, names: tuple[str, ...]) -> Fighter:
    """The fighter that a line names, or else the usual one."""
    fighter = _standing(fight, names[0]) if names else fight.target
    if fighter.name == fight.thrower.name:
        raise RuleError(f"{fighter.name} is the thrower; a card that comes back is `self`.")
    return fighter


def _need_rule(fight: Fight, name: str) -> None:
    if not fight.rules.has(name):
        raise RuleError(f"The house rule {name} is off in this fight.")


def _need_both_sides(fight: Fight) -> None:
    if not all(fight.sides):
        raise RuleError("A fight needs two fighters, or a boss and at least one fighter.")
    if fight.boss is None and len(fight.fighters) > 2:
        raise RuleError("More than two fighters need a boss to fight against.")


def _join(fight: Fight, name: str, cards: str, decks: int = 1, is_boss: bool = False) -> Fight:
    has_control = any(unicodedata.category(letter) == "Cc" for letter in name)
    if not name.strip() or len(name) > MAX_NAME or has_control:
        raise RuleError(f"A name has 1 to {MAX_NAME} characters, and no control characters.")
    if any(fighter.name == name for fighter in fight.fighters):
        raise RuleError(f"{name} is already in this fight.")
    fighter = Fighter(name, whole_number(cards, "A starting count", 1, MAX_CARDS), decks, is_boss)
    return replace(fight, fighters=(*fight.fighters, fighter), cuts=())


def _fighter(fight: Fight, action: Action) -> Fight:
    name, cards = expect(action, "NAME CARDS", 2)
    if len(fight.players) == MAX_PLAYERS:
        raise RuleError(f"A party has at most {MAX_PLAYERS} fighters.")
    return _join(fight, name, cards)


def _boss(fight: Fight, action: Action) -> Fight:
    name, cards, *option = expect(action, "NAME CARDS decks=N", 2, 3)
    if fight.boss:
        raise RuleError("A fight has only one boss.")
    if option:
        decks = whole_number(option[0].lower().removeprefix("decks="), "decks=", 1, MAX_DECKS)
    else:
        count = whole_number(cards, "A starting count", 1, MAX_CARDS)
        decks = min(MAX_DECKS, math.ceil(count / fight.rules.deck_size))
    return _join(fight, name, cards, decks, is_boss=True)


def _rule(fight: Fight, action: Action) -> Fight:
    return replace(fight, rules=fight.rules.apply(action))


def _talent(fight: Fight, action: Action) -> Fight:
    name, talent = expect(action, "NAME TALENT", 2)
    _need_rule(fight, "talents")
    if talent.lower() not in TALENTS:
        raise RuleError(f"{quoted(talent)} is not a talent; the talents are {', '.join(TALENTS)}.")
    return fight.change(fight.fighter(name).name, talent=talent.lower())


def _hide(fight: Fight, action: Action) -> Fight:
    name, what = expect(action, "NAME name|count", 2)
    if what.lower() not in ("name", "count"):
        raise RuleError(f"Only a name or a count can be hidden, not {quoted(what)}.")
    return fight.change(fight.fighter(name).name, **{f"{what.lower()}_hidden": True})


def _tell(fight: Fight, action: Action) -> Fight:
    if fight.boss is None:
        raise RuleError("`tell` is about a foe, so it comes after the `boss` line.")
    told = replace(fight, telling=fight.telling.apply(action, OF_A_FIGHT))
    called = told.telling.one("called")
    return told.change(fight.boss.name, called=called, name_hidden=True) if called else told


def _hit_rates(fight: Fight, action: Action) -> Fight:
    words = expect(action, "PARTY BOSS", 2)
    shares = (whole_number(word, "A percentage", 0, 100) / 100 for word in words)
    return replace(fight, hit_rates=HitRates(*shares))


def _paces(fight: Fight, action: Action) -> Fight:
    (paces,) = expect(action, "N", 1)
    return replace(fight, paces=whole_number(paces, "Paces", PACES[0], PACES[-1]))


def _cut(fight: Fight, action: Action) -> Fight:
    """Notes a side's cut. Its second replaces its first, and a tie starts afresh."""
    name, word = expect(action, "NAME CARD", 2)
    cut = Cut(fight.fighter(name).name, Card.parse(word))
    _need_both_sides(fight)
    if cut.card.is_joker:
        raise RuleError("A joker has no rank; cut again.")
    others = [one for one in fight.cuts if fight.side_of(one.name) != fight.side_of(cut.name)]
    return replace(fight, cuts=(cut,) if fight.is_cut_tied else (*others, cut))


def _first(fight: Fight, action: Action) -> Fight:
    name = fight.fighter(*expect(action, "NAME", 1)).name
    _need_both_sides(fight)
    fight = replace(fight, at_start=fight.fighters)
    if fight.rules.has("fair_start"):
        second = fight.opposite(name)
        fight = fight.change(second.name, cards=max(0, second.cards - FAIR_START_DISCARD))
    return replace(fight, begun=True).give_turn(name)


def _show_hand(fight: Fight, throw: Throw) -> Fight:
    fight = fight.show(throw)
    if throw.hand == Hand.ROYAL_FLUSH and fight.rules.has("royal"):
        return fight.call("royal", fight.target)
    return fight


def _show(fight: Fight, action: Action) -> Fight:
    cards, unsure = shown_cards(action.args)
    thrower = fight.thrower
    due = fight.cards_due
    if len(cards) != due:
        raise RuleError(f"{thrower.name} must show {counted(due, 'card')}, not {len(cards)}.")
    if sum(card.is_joker for card in cards) > fight.jokers_of(thrower):
        advice = "set it aside and draw another card"
        raise RuleError(f"{thrower.name}'s deck has no such joker; {advice}.")
    check_twins([card for card in cards if not card.is_joker], thrower.decks)
    return _show_hand(fight, Throw(evaluate(best_five(cards)), due, cards, unsure))


def _hand(fight: Fight, action: Action) -> Fight:
    hand = Hand.parse(" ".join(expect(action, "HAND", 1, 4)))
    due = fight.cards_due
    if hand.cards_needed > due and not fight.thrower.count_hidden:  # a refusal would tell it
        raise RuleError(f"A draw of {counted(due, 'card')} cannot make {hand.label}.")
    return _show_hand(fight, Throw(hand, due))


def _aim(fight: Fight, action: Action) -> Fight:
    return replace(fight, aim=_target(fight, expect(action, "NAME", 1)).name)


def _all_in(fight: Fight, action: Action) -> Fight:
    """Goes all in. Any hand on show goes back, to be shown with the rest of the deck."""
    expect(action, "", 0)
    _need_rule(fight, "all_in")
    if not fight.may_go_all_in:
        raise RuleError("A thrower goes all in once, holding 6 to 10 cards.")
    fight = fight.change(fight.thrower.name, cards=fight.cards_held)
    return replace(fight, throw=None, all_in=True)


def _hit(fight: Fight, action: Action) -> Fight:
    return fight.call("hit", _target(fight, expect(action, "[NAME]", 0, 1)))


def _dodge(fight: Fight, action: Action) -> Fight:
    expect(action, "", 0)
    return fight.call("dodge", fight.target)


def _self(fight: Fight, action: Action) -> Fight:
    expect(action, "", 0)
    return fight.call("self", fight.thrower)


def _flourish(fight: Fight, action: Action) -> Fight:
    _need_rule(fight, "flourish")
    target = _target(fight, expect(action, "[NAME]", 0, 1))
    if target.flourished:
        raise RuleError(f"{target.name} has already used their flourish.")
    return fight.change(target.name, flourished=True).call("flourish", target)


def _recount(fight: Fight, action: Action) -> Fight:
    name, cards = expect(action, "NAME CARDS", 2)
    name = _standing(fight, name).name
    count = whole_number(cards, "A count", 0 if fight.begun else 1, MAX_CARDS)
    fight = fight.change(name, cards=count)
    if name != fight.turn or fight.throw:
        return fight
    if count == 0:
        return fight.put_out(name).next_turn()
    return replace(fight, all_in=fight.all_in and replace(fight, all_in=False).may_go_all_in)


def _yield(fight: Fight, action: Action) -> Fight:
    name = _standing(fight, *expect(action, "NAME", 1)).name
    _need_both_sides(fight)
    if not fight.begun and len(fight.sides[fight.side_of(name)]) > 1:
        raise RuleError("A party member can yield only once the fight has begun.")
    beaten = replace(fight, yielded=(*fight.yielded, name)).put_out(name)
    return beaten.next_turn() if name == fight.turn else beaten


def _void(fight: Fight, action: Action) -> Fight:
    expect(action, "", 0)
    return replace(fight, voided=True, winners=(), turn=None, throw=None)


_Move = Callable[[Fight, Action], Fight]
_SET_UP: dict[str, _Move] = {
    "rule": _rule,
    "fighter": _fighter,
    "boss": _boss,
    "talent": _talent,
    "hide": _hide,
    "tell": _tell,
    "hit_rates": _hit_rates,
    "cut": _cut,
    "first": _first,
}
_PLAY: dict[str, _Move] = {
    "paces": _paces,
    "show": _show,
    "hand": _hand,
    "aim": _aim,
    "all_in": _all_in,
    "hit": _hit,
    "dodge": _dodge,
    "self": _self,
    "flourish": _flourish,
    "recount": _recount,
    "yield": _yield,
    "void": _void,
}
