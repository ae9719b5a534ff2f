"""How the voice names fighters, turns and hands. No hidden name or count gets past here."""

from duelstation.games import spoken
from duelstation.games.huckster.fight import Fight
from duelstation.games.huckster.fight_state import DRAW, Fighter
from duelstation.games.huckster.limits import PLAYER_NAMES
from duelstation.games.spoken import FreeText, Patter, Speech

DODGE = "Dodge."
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
    others = [other.public_name for other in fight.fighters if other.name != fighter.name]
    short = spoken.short_name(fighter.name, others)
    return _STAND_INS.get(fighter.name) or FreeText(short, side, fighter.name)


def named_once(fight: Fight, speech: Speech, said: Speech = ()) -> Speech:
    """The speech without any name that is the last one said, since it is still their order."""
    names = {say_name(fight, fighter.name) for fighter in fight.fighters}
    last = next((part for part in reversed(said) if part in names), None)
    kept = []
    for part in speech:
        if part != last:
            kept.append(part)
        if part in names:
            last = part
    return tuple(kept)


def say_line(line: str) -> Speech:
    """A line of the GM's. Nobody has to act on it."""
    return (Patter((FreeText(line),)),) if line else ()


def say_side(fight: Fight, side: int) -> str | FreeText:
    fighters = fight.sides[side]
    return "The party," if len(fighters) > 1 else say_name(fight, fighters[0].name)


def say_sides(fight: Fight) -> Speech:
    """Who is against whom, by their whole names."""
    left, right = (_in_full(say_side(fight, side)) for side in (0, 1))
    return left, "against", right


def _in_full(name: str | FreeText) -> str | FreeText:
    return name._replace(text=name.player or name.text) if isinstance(name, FreeText) else name


def say_turn(fight: Fight, said: Speech = (), with_counts: bool = False) -> Speech:
    """Who throws, and what they hold or must draw, as far as what was just `said` leaves open."""
    name = say_name(fight, fight.thrower.name)
    target = say_name(fight, fight.target.name)
    count = say_count(fight.thrower) if with_counts else ()
    targets_count = say_count(fight.target) if with_counts else ()
    doing = say_hand(fight) if fight.throw else _say_draw(fight)
    is_named = name in said or bool(count)
    speech: Speech = name, *count
    if fight.boss and fight.target is not fight.boss:
        again = "It throws at" if fight.thrower.is_boss else "Target"
        aim: Speech = again if is_named else "throws at", target, *targets_count
        speech += ("throws back.",) if target in said else aim
        return named_once(fight, speech + doing, said)
    if targets_count:
        speech = target, *targets_count, *speech
    # In a duel, whoever has just been thrown at throws next, so their name is enough.
    is_understood = not fight.boss and (name in said or DODGE in said)
    if not (doing or is_understood):
        doing = ("Your throw." if is_named else "to throw.",)
    return named_once(fight, speech + doing, said)


def _say_draw(fight: Fight) -> Speech:
    """The size of an unusual draw."""
    if fight.thrower.count_hidden:
        return ("Show all your cards.",) if fight.all_in else ()
    return () if fight.cards_due == DRAW else (spoken.show_cards(fight.cards_due),)


def say_count(fighter: Fighter) -> tuple[str, ...]:
    return () if fighter.count_hidden else spoken.cards_left(fighter.cards)


def say_hand(fight: Fight) -> Speech:
    """Like "Full house. Eight." A Royal Flush takes all, and needs no number."""
    assert fight.throw is not None
    damage = fight.damage(fight.throw.hand, fight.target)
    return spoken.hand(fight.throw.hand), *(() if damage is None else spoken.number(damage))


def say_winner(fight: Fight) -> Speech:
    if fight.voided:
        return ("The fight is void.",)
    return say_side(fight, fight.side_of(fight.winners[0])), "wins!"
