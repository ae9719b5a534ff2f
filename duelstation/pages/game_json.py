"""A game's public view, as the pages' JSON."""

from typing import Any

from duelstation.evening import KnownPack
from duelstation.games.huckster import CheckView, FighterView, FightView, HandView, Place
from duelstation.games.story import StoryView
from duelstation.look.foes import FIGURES
from duelstation.pages.card_json import card_json, cards_json
from duelstation.pages.show_json import show_json
from duelstation.pages.story_json import scene_json
from duelstation.session import PublicView, Show


def game_json(view: PublicView, motion: str) -> object:
    show = show_json(view, motion)
    match view.game:
        case FightView() as fight:
            return _fight(fight, view) | _stage(fight, view.show) | {"show": show}
        case CheckView() as check:
            return _check(check, view.show.pack) | {"show": show}
        case StoryView(title=title, question=question, scene=scene):
            show["scene"] = scene_json(scene, view.show)
            return {"kind": "story", "title": title, "question": question, "show": show}
    return None


def portrait_address(figure: int, picture_id: str | None) -> str:
    return f"/faces/{picture_id}" if picture_id else f"/static/foe-{figure % FIGURES}.svg"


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
        cards = [
            card_json(card, show.pack_of(Place(side, 0))) for side, card in enumerate(cut.cards)
        ]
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
    return {"heading": hand.label, "cards": cards_json(hand.cards, pack)}


def _check(check: CheckView, pack: KnownPack) -> dict[str, Any]:
    return {
        "kind": "check",
        "name": check.name,
        "told": check.told,
        "player": check.player,
        "specialty": check.specialty,
        "terms": check.terms,
        "cards": cards_json(check.cards if check.result else [None] * check.cards_due, pack),
        "result": check.result,
        "passed": check.passed,
    }
