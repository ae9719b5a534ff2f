"""A game's public view, as the pages' JSON."""

from collections.abc import Iterable
from typing import Any

from duelstation.cards import Card, card_name, rank_name, suit_name
from duelstation.evening import ORDINARY_PACK, KnownPack
from duelstation.games.huckster import CheckView, FighterView, FightView, HandView, Place
from duelstation.games.story import Scene, Seat, StoryView, Trait
from duelstation.look.foes import FIGURES
from duelstation.look.theme import STAR
from duelstation.pages.show_json import show_json
from duelstation.session import PublicView, Show


def game_json(view: PublicView, motion: str) -> object:
    show = show_json(view, motion)
    match view.game:
        case FightView() as fight:
            return _fight(fight, view) | _stage(fight, view.show) | {"show": show}
        case CheckView() as check:
            return _check(check, view.show.pack) | {"show": show}
        case StoryView(title=title, question=question, scene=scene):
            show["scene"] = _scene(scene, view.show)
            return {"kind": "story", "title": title, "question": question, "show": show}
    return None


def portrait_address(figure: int, picture_id: str | None) -> str:
    return f"/faces/{picture_id}" if picture_id else f"/static/foe-{figure % FIGURES}.svg"


def _card(card: Card | None, pack: KnownPack = ORDINARY_PACK) -> object:
    """A card, with a `sign`: its suit's place, or a star. Other packs name the `suit` too."""
    if card is None:
        return None
    deck = pack.deck
    face = pack.face_of(card)
    return {
        "name": card_name(card, deck),
        "rank": rank_name(card.rank, deck),
        "sign": STAR if card.is_joker else card.suit,
        "suit": None if card.is_joker or deck == "off" else suit_name(card.suit, deck),
        "picture": f"/faces/{face.id}" if face else None,
    }


def _cards(cards: Iterable[Card | None], pack: KnownPack = ORDINARY_PACK) -> list[object]:
    return [_card(card, pack) for card in cards]


def _fight(fight: FightView, view: PublicView) -> dict[str, Any]:
    figure = fight.sides[1][0].figure if fight.has_boss else None
    picture = view.show.foe_picture
    return {
        "kind": "fight",
        "sides": [[_fighter(fighter) for fighter in side] for side in fight.sides],
        "label": "Practice" if view.is_practice else fight.heading,
        "told": fight.told,
        "portrait": None if figure is None else portrait_address(figure, picture and picture.id),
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


def _stage(fight: FightView, show: Show) -> dict[str, Any]:
    """The hand on the left, and what it means on the right. A call stays up until the next hand."""
    if ending := fight.ending:
        return {"ending": {"verdict": ending.verdict, "words": ending.remark}}
    if cut := fight.cut:
        heading = f"{cut.winner} wins the cut" if cut.winner else "The cut"
        cards = [_card(card, show.pack_of(Place(side, 0))) for side, card in enumerate(cut.cards)]
        return {"heading": heading, "cards": cards}
    if fight.stake:
        return _hand(fight.hand, show.pack) | {"stake": fight.stake._asdict()}
    if call := fight.call:
        lines = ["Nothing to discard"] if call.is_safe else [call.target, call.loss]
        outcome = {"name": call.name, "is_safe": call.is_safe, "lines": lines}
        return _hand(call.hand, show.pack_of(call.thrown_from)) | {"call": outcome}
    return {"heading": f"{fight.thrower} draws", "cards": [None] * fight.places}


def _hand(hand: HandView | None, pack: KnownPack) -> dict[str, Any]:
    if hand is None:
        return {"heading": "No hand shown", "cards": []}
    return {"heading": hand.label, "cards": _cards(hand.cards, pack)}


def _check(check: CheckView, pack: KnownPack) -> dict[str, Any]:
    return {
        "kind": "check",
        "name": check.name,
        "told": check.told,
        "player": check.player,
        "specialty": check.specialty,
        "terms": check.terms,
        "cards": _cards(check.cards if check.result else [None] * check.cards_due, pack),
        "result": check.result,
        "passed": check.passed,
    }


def _scene(scene: Scene, show: Show) -> object:
    pieces = [
        piece._asdict() | {"card": _card(piece.card, show.pack_of(piece.drawer))}
        for piece in scene.stage.pieces
    ]
    return scene._asdict() | {
        "notes": [note._asdict() for note in scene.notes],
        "seats": [*map(_seat, scene.seats)],
        "stage": scene.stage._asdict() | {"pieces": pieces},
        "aces": _cards(scene.aces),
    }


def _seat(seat: Seat) -> object:
    return seat._asdict() | {"traits": _traits(seat.traits), "bonds": _traits(seat.bonds)}


def _traits(traits: Iterable[Trait]) -> list[object]:
    return [
        {"label": one.label, "value": one.value, "card": _card(one.card), "is_gone": one.is_gone}
        for one in traits
    ]
