"""A game's public view, as the pages' JSON."""

from collections.abc import Iterable
from typing import Any

from duelstation.cards import Card, card_name, rank_name, suit_name
from duelstation.games.huckster import CheckView, FighterView, FightView, HandView
from duelstation.games.story import Piece, Scene, StoryView, Trait
from duelstation.look.theme import STAR
from duelstation.pages.show_json import show_json
from duelstation.session import PublicView

_STORY_LINES = 60


def game_json(view: PublicView, motion: str) -> object:
    match view.game:
        case FightView() as fight:
            return (
                _fight(fight, view.is_practice) | _stage(fight) | {"show": show_json(view, motion)}
            )
        case CheckView() as check:
            return _check(check) | {"show": show_json(view, motion)}
        case StoryView() as game:
            scene = {"scene": _scene(game.scene)}
            return _story(game) | {"show": show_json(view, motion) | scene}
    return None


def _cards(cards: Iterable[Card | None], deck: str = "off") -> list[object]:
    """Cards, each with a `sign`: its suit's place, or a star. Other decks name the `suit` too."""

    def describe(card: Card) -> object:
        return {
            "name": card_name(card, deck),
            "rank": rank_name(card.rank, deck),
            "sign": STAR if card.is_joker else card.suit,
            "suit": None if card.is_joker or deck == "off" else suit_name(card.suit, deck),
        }

    return [None if card is None else describe(card) for card in cards]


def _fight(fight: FightView, is_practice: bool) -> dict[str, Any]:
    paces = f"{fight.paces} paces" if fight.paces else ""
    return {
        "kind": "fight",
        "sides": [[_fighter(fighter) for fighter in side] for side in fight.sides],
        "label": "Practice" if is_practice else paces,
        "throw": None if fight.turn is None else fight.throws + 1,
        "turn": fight.turn,
    }


def _fighter(fighter: FighterView) -> object:
    return {
        "name": fighter.name,
        "count": fighter.cards,
        "tag": " · ".join(filter(None, [fighter.role, fighter.talent])),
        "lit": fighter.role in ("WINNER", "THROWS"),
        "out": fighter.role == "OUT",
    }


def _stage(fight: FightView) -> dict[str, Any]:
    """The hand on the left, and what it means on the right. A call stays up until the next hand."""
    if ending := fight.ending:
        return {"ending": {"verdict": ending.verdict, "words": ending.remark}}
    if cut := fight.cut:
        heading = f"{cut.winner} wins the cut" if cut.winner else "The cut"
        return {"heading": heading, "cards": _cards(cut.cards, fight.deck)}
    if fight.stake:
        return _hand(fight.hand, fight.deck) | {"stake": fight.stake._asdict()}
    if call := fight.call:
        lines = ["Nothing to discard"] if call.is_safe else [call.target, call.loss]
        outcome = {"name": call.name, "is_safe": call.is_safe, "lines": lines}
        return _hand(call.hand, fight.deck) | {"call": outcome}
    return {"heading": f"{fight.thrower} draws", "cards": [None] * fight.places}


def _hand(hand: HandView | None, deck: str) -> dict[str, Any]:
    if hand is None:
        return {"heading": "No hand shown", "cards": []}
    return {"heading": hand.label, "cards": _cards(hand.cards, deck)}


def _check(check: CheckView) -> dict[str, Any]:
    return {
        "kind": "check",
        "player": check.player,
        "specialty": check.specialty or False,
        "terms": check.terms,
        "cards": _cards(check.cards if check.result else [None] * check.cards_due, check.deck),
        "result": check.result,
        "passed": check.passed,
    }


def _story(story: StoryView) -> dict[str, Any]:
    board, entries = story.board, story.board.entries[-_STORY_LINES:]
    return {
        "kind": "story",
        "title": story.title,
        "blurb": story.blurb,
        "status": board.status,
        "track": board.track,
        "tokens": _cards(board.tokens),
        "panels": [panel._asdict() for panel in board.panels],
        "entries": [entry._asdict() | {"card": _cards([entry.card])[0]} for entry in entries],
        "question": story.question,
    }


def _scene(scene: Scene) -> object:
    def with_card(part: Piece | Trait) -> object:
        return part._asdict() | {"card": _cards([part.card])[0]}

    seats = [
        seat._asdict()
        | {"traits": [*map(with_card, seat.traits)], "bonds": [*map(with_card, seat.bonds)]}
        for seat in scene.seats
    ]
    return scene._asdict() | {
        "notes": [note._asdict() for note in scene.notes],
        "seats": seats,
        "stage": scene.stage._asdict() | {"pieces": [*map(with_card, scene.stage.pieces)]},
        "aces": _cards(scene.aces),
    }
