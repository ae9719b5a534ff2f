"""A fight or a check put into words, for the screen and for the voice."""

from duelstation.devices.speech import discard_clips, left_clips
from duelstation.games.huckster import Check, Fight, Fighter
from duelstation.poker import Hand
from duelstation.record import Action

CALL_NAMES = {
    "hit": "Hit!",
    "dodge": "Dodged",
    "self": "Self-hit!",
    "flourish": "Flourish!",
    "royal": "Royal Flush!",
}


def count_of(fighter: Fighter) -> str:
    return (
        "?" if fighter.count_hidden and (fighter.cards or not fighter.out) else str(fighter.cards)
    )


def standing(fight: Fight) -> str:
    def side(fighters: tuple[Fighter, ...]) -> str:
        if len(fighters) > 2:
            return f"A party of {len(fighters)}"
        return " and ".join(f"{short(f.public_name)} ({count_of(f)})" for f in fighters)

    return " against ".join(map(side, fight.sides))


def short(name: str, most: int = 22) -> str:
    return name if len(name) <= most else f"{name[: most - 1].rstrip()}…"


def name_of(fight: Fight, name: str) -> str:
    """Short enough to leave room for the rest of a sentence."""
    return short(fight.fighter(name).public_name)


def consequence(fight: Fight) -> str:
    """What to do with the real cards after the last call."""
    outcome = fight.outcome
    assert outcome is not None
    if outcome.call in ("dodge", "flourish"):
        return "Nothing to discard"
    name = name_of(fight, outcome.target)
    return (
        f"{name}, discard {outcome.discarded}" if outcome.discarded else f"{name} discards nothing"
    )


def verdict(fight: Fight) -> str:
    if fight.voided:
        return "Void: no result"
    return (
        "The party wins!" if len(fight.winners) > 1 else f"{name_of(fight, fight.winners[0])} wins!"
    )


def earns_dance(fight: Fight) -> bool:
    outcome = fight.outcome
    return bool(
        outcome
        and outcome.throw
        and outcome.throw.hand == Hand.ROYAL_FLUSH
        and outcome.call in ("hit", "royal")
        and outcome.thrower in fight.winners
    )


def ending(fight: Fight, last: Action | None) -> str:
    """Why a fight that was won ended as it did."""
    outcome = fight.outcome
    if last and last.verb == "yield":
        return f"{name_of(fight, last.args[0])} yields."
    if earns_dance(fight):
        return "A Royal Flush earns a victory dance of the winner's choosing!"
    if outcome and outcome.call not in ("dodge", "flourish") and last and last.verb != "recount":
        loser = fight.fighter(outcome.target)
        then = (
            "which ends it"
            if loser.out and loser.name not in fight.winners
            else "and then no cards were left to draw"
        )
        return f"{CALL_NAMES[outcome.call]} {consequence(fight)}, {then}."
    return "The other side has no cards left to draw."


def undo_advice(before: Fight, after: Fight, undone: Action) -> str:
    """What was taken back, and what to do with the real cards."""
    if undone.verb == "recount":
        fighter = after.fighter(undone.args[0])
        return f"Recount undone: {name_of(after, fighter.name)} is back to {count_of(fighter)}."
    moves = [
        f"{name_of(after, now.name)}, take back {now.cards - then.cards}"
        for then, now in zip(before.fighters, after.fighters, strict=True)
        if now.cards > then.cards
    ]
    what = {
        "show": "Hand",
        "self": "Self-hit",
        "first": "Start",
        "all_in": "All-in",
        "aim": "Target",
    }
    name = what.get(undone.verb, undone.verb.title())
    return f"{name} undone. {'; '.join(moves) or 'No cards move'}."


def speech(before: Fight, after: Fight) -> list[str]:
    """The clips for one step. Nothing is said before the first hand, and no name ever is."""
    clips: list[str] = []
    outcome = after.outcome
    if outcome and after.throws > before.throws:
        clips = ["royal_flush" if outcome.call == "royal" else outcome.call]
        target = after.fighter(outcome.target)
        if outcome.call not in ("dodge", "flourish"):
            clips += discard_clips(outcome.discarded)
            clips += [] if target.count_hidden or after.over else left_clips(target.cards)
    elif after.throw and after.throw != before.throw:
        clips = [after.throw.hand.word]
    if after.winners:
        sides = ("party_wins", "foe_wins") if after.boss else ("left_wins", "right_wins")
        return [*clips, sides[after.side_of(after.winners[0])], *["dance"] * earns_dance(after)]
    fallen = sum(f.out for f in after.fighters) > sum(f.out for f in before.fighters)
    return clips + ["out"] * fallen


def terms(check: Check) -> str:
    assert check.difficulty is not None
    label = check.difficulty.label
    return f"Better than {label}" if check.rules.has("checks") else f"{label} or better"
