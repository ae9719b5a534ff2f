"""A game as the audience may see it. Only what is written out here ever leaves the station."""

from collections.abc import Iterable
from typing import Any

from duelstation._look import theme
from duelstation._session.match import Step
from duelstation._ui.huckster import narration
from duelstation.cards import Card, card_name, rank_name, suit_name
from duelstation.games.huckster import Check, Fight, Fighter, Outcome, Throw
from duelstation.games.story import Story

_STORY_LINES = 60
_PLACES = 5


def game_view(step: Step, is_practice: bool) -> object:
    match step.state:
        case Fight() as fight:
            last = step.standing
            return _fight(
                fight, last.args[0] if last and last.verb == "yield" else None, is_practice
            )
        case Check() as check:
            return _check(check)
        case Story() as story:
            return _story(story)
    return None


def _cards(cards: Iterable[Card | None], deck: str = "off") -> list[object]:
    """A `sign` is a suit's place, or 4 for a joker; decks without signs have a `suit` in words."""

    def view(card: Card) -> object:
        has_sign = card.is_joker or deck == "off"
        return {
            "name": card_name(card, deck),
            "rank": rank_name(card.rank, deck),
            "sign": theme.STAR if card.is_joker else card.suit,
            "suit": None if has_sign else suit_name(card.suit, deck),
        }

    return [None if card is None else view(card) for card in cards]


def _fight(fight: Fight, yielder: str | None, is_practice: bool) -> object:
    paces = f"{fight.paces} paces" if fight.paces else ""
    return {
        "kind": "fight",
        "sides": [[_fighter(fight, fighter) for fighter in side] for side in fight.sides],
        "label": "Practice" if is_practice else paces,
        "throw": fight.throws + 1 if fight.turn else None,
        "turn": fight.side_of(fight.turn) if fight.turn else None,
    } | _stage(fight, yielder)


def _fighter(fight: Fight, fighter: Fighter) -> object:
    won, throws = fighter.name in fight.winners, fighter.name == fight.turn
    is_target = bool(fight.turn and fight.boss) and fighter.name == fight.target.name
    role = "WINNER" if won else "OUT" if fighter.out else "THROWS" * throws or "TARGET" * is_target
    return {
        "name": fighter.public_name,
        "count": "?" if fighter.count_hidden else str(fighter.cards),
        "tag": " · ".join(filter(None, [role, fighter.talent])),
        "lit": won or throws,
        "out": fighter.out and not won,
    }


def _stage(fight: Fight, yielder: str | None) -> dict[str, Any]:
    """The hand on the left, and what it means on the right. A call stays up until the next hand."""
    deck, outcome = fight.rules.value("deck"), fight.outcome
    if fight.over:
        why = f"{narration.name_of(fight, yielder)} yields." if yielder else ""
        dance = "A Royal Flush earns a victory dance!" * narration.earns_dance(fight)
        return {"ending": {"verdict": narration.verdict(fight), "words": why or dance}}
    if not fight.begun:
        cuts = {fight.side_of(name): card for name, card in fight.cuts}
        winner = fight.cut_winner and f"{narration.name_of(fight, fight.cut_winner)} wins the cut"
        return {"heading": winner or "The cut", "cards": _cards(map(cuts.get, (0, 1)), deck)}
    if fight.throw:
        damage = fight.damage(fight.throw.hand, fight.target)
        return _hand(fight.throw, deck) | {
            "stake": {
                "terms": "all in: double damage" if fight.all_in else "damage at stake",
                "damage": "ALL" if damage is None else str(damage),
                "words": f"if it hits {narration.name_of(fight, fight.target.name)}",
            }
        }
    if outcome:
        return _hand(outcome.throw, deck) | {"call": _call(fight, outcome)}
    # The size of a short draw would give a hidden count away.
    places = _PLACES if fight.thrower.count_hidden else fight.cards_due
    thrower = narration.name_of(fight, fight.thrower.name)
    return {"heading": f"{thrower} draws", "cards": [None] * places}


def _call(fight: Fight, outcome: Outcome) -> object:
    target, is_safe = fight.fighter(outcome.target), outcome.call in ("dodge", "flourish")
    # A last discard is cut down to what was left, and so would give a hidden count away.
    loss = "is out" if target.count_hidden and target.out else f"discards {outcome.discarded}"
    return {
        "name": narration.CALL_NAMES[outcome.call],
        "is_safe": is_safe,
        "lines": ["Nothing to discard"] if is_safe else [target.public_name, loss],
    }


def _hand(throw: Throw | None, deck: str) -> dict[str, Any]:
    if throw is None:
        return {"heading": "No hand shown", "cards": []}
    return {"heading": throw.hand.label, "cards": _cards(throw.cards, deck)}


def _check(check: Check) -> object:
    unknown = [] if check.result else [None] * check.cards_due
    return {
        "kind": "check",
        "player": check.player,
        "specialty": check.specialty and (check.specialty_name or "A specialty"),
        "terms": narration.terms(check),
        "cards": _cards(check.cards or unknown, check.rules.value("deck")),
        "result": check.result.label if check.result else None,
        "passed": check.passed,
    }


def _story(story: Story) -> object:
    board, ending = story.board, "Void: no result." if story.voided else "The end."
    entries = [
        entry._asdict() | {"card": _cards([entry.card])[0]}
        for entry in board.entries[-_STORY_LINES:]
    ]
    return {
        "kind": "story",
        "title": story.title,
        "blurb": story.blurb,
        "status": board.status,
        "track": board.track,
        "tokens": _cards(board.tokens),
        "panels": [panel._asdict() for panel in board.panels],
        "entries": entries,
        "question": story.prompt.question if story.prompt else ending,
    }
