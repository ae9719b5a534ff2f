"""How the voice names fighters, turns and hands. No hidden name or count gets past here."""

from duelstation.games import spoken
from duelstation.games.huckster.fight import Fight
from duelstation.games.huckster.fight_state import DRAW
from duelstation.games.huckster.limits import PLAYER_NAMES
from duelstation.games.spoken import FreeText, Patter, Speech

_SIDES = ("Left side,", "Right side,")
_STAND_INS = {
    "Left": _SIDES[0],
    "Right": _SIDES[1],
    "Monster": "The monster,",
    "Boss": "The boss,",
    **{name: spoken.player(place) for place, name in enumerate(PLAYER_NAMES, 1)},
}


def say_name(fight: Fight, name: str) -> str | FreeText:
    fighter = fight.fighter(name)
    if fighter.is_boss:
        side = "The enemy,"
    elif fight.boss:
        side = spoken.player(fight.players.index(fighter) + 1)
    else:
        side = _SIDES[fight.side_of(fighter.name)]
    if fighter.is_boss and fight.is_prepared:
        return FreeText(fighter.called, side)
    if fighter.name_hidden:
        return side
    return _STAND_INS.get(fighter.name) or FreeText(fighter.name, side)


def say_line(line: str) -> Speech:
    """A line of the GM's. Nobody has to act on it."""
    return (Patter((FreeText(line),)),) if line else ()


def say_side(fight: Fight, side: int) -> str | FreeText:
    fighters = fight.sides[side]
    return "The party," if len(fighters) > 1 else say_name(fight, fighters[0].name)


def say_turn(fight: Fight) -> Speech:
    """Who throws at whom; then the hand on show, or else the size of an unusual draw."""
    thrower = fight.thrower
    turn = say_name(fight, thrower.name), "throws at", say_name(fight, fight.target.name)
    if fight.throw:
        return *turn, *say_hand(fight)
    if thrower.count_hidden:
        return (*turn, "Show all your cards.") if fight.all_in else turn
    if fight.cards_due == DRAW:
        return turn
    return *turn, spoken.show_cards(fight.cards_due)


def say_hand(fight: Fight) -> Speech:
    assert fight.throw is not None
    hand = fight.throw.hand
    damage = fight.damage(hand, fight.target)
    if damage is None:
        return spoken.hand(hand), "A hit would be a knockout."
    return spoken.hand(hand), *spoken.damage(damage)


def say_winner(fight: Fight) -> Speech:
    if fight.voided:
        return ("The fight is void.",)
    return say_side(fight, fight.side_of(fight.winners[0])), "wins!"
