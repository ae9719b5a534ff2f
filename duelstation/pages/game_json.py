"""A game's public view, as the pages' JSON."""

from typing import Any

from duelstation.evening import KnownPack
from duelstation.games.huckster import CallView, CheckView, FighterView, FightView, Place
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
            return _fight(fight, view) | {"show": show}
        case CheckView() as check:
            return _check(check, view.show.pack) | {"show": show}
        case StoryView(title=title, question=question, scene=scene):
            show["scene"] = scene_json(scene, view.show)
            return {"kind": "story", "title": title, "question": question, "show": show}
    return None


def portrait_address(figure: int, picture_id: str | None) -> str:
    return f"/faces/{picture_id}" if picture_id else f"/static/foe-{figure % FIGURES}.svg"


def _fight(fight: FightView, view: PublicView) -> dict[str, Any]:
    show = view.show
    figure = fight.sides[1][0].figure if fight.has_boss else None
    picture = show.foe_picture
    return {
        "kind": "fight",
        "sides": [[_fighter(fighter) for fighter in side] for side in fight.sides],
        "label": "Practice" if view.is_practice else show.round or fight.heading,
        "round": show.round,
        "told": fight.told,
        "portrait": None if figure is None else portrait_address(figure, picture and picture.id),
        "turn": fight.turn,
        "thrower": fight.thrower,
    } | _moment(fight, show)


def _fighter(fighter: FighterView) -> object:
    return {
        "name": fighter.name,
        "count": fighter.cards,
        "role": fighter.role.lower(),
        "tag": fighter.tag,
        "bar": fighter.bar and fighter.bar._asdict(),
    }


def _moment(fight: FightView, show: Show) -> dict[str, Any]:
    """One of the opening, the cut, a throw and the ending, which waits for the last blow."""
    if fight.cut and show.paces_counted is not None:
        duellists = [] if fight.has_boss else [side[0].name for side in fight.sides]
        records = [dict(show.records).get(name) for name in duellists]
        opening = {"counted": show.paces_counted, "paces": fight.paces or 1, "records": records}
        return {"opening": opening}
    if cut := fight.cut:
        heading = f"{cut.winner} wins the cut" if cut.winner else "The cut"
        cards = [
            card_json(card, show.pack_of(Place(side, 0))) for side, card in enumerate(cut.cards)
        ]
        return {"cut": {"heading": heading, "cards": cards}}
    if (ending := fight.ending) and not show.is_blow_up:
        memories = [memory._asdict() for memory in ending.memories]
        return {"ending": ending._asdict() | {"memories": memories, "champion": show.champion}}
    call = show.call_on_show(fight)
    return {
        "hands": _hands(fight, show),
        "stake": fight.stake and fight.stake._asdict(),
        "call": call and _call(call),
    }


def _call(call: CallView) -> object:
    fields = "name", "is_safe", "is_knockout", "discarded", "order"
    return {name: getattr(call, name) for name in fields} | {"target": call.thrown_at.side}


def _hands(fight: FightView, show: Show) -> list[object]:
    """What lies before each side: the thrower's hand, and opposite it the last that was thrown."""
    hands: list[object] = [None, None]
    turn = fight.turn
    if call := fight.call:
        side = call.thrown_from.side
        cards = cards_json(call.hand.cards if call.hand else (), show.pack_of(call.thrown_from))
        hands[side if turn is None else 1 - turn] = _hand(side, call.result, cards)
    if turn is not None and fight.hand and fight.stake:
        heading = f"{fight.hand.label} for {fight.stake.damage}"
        hands[turn] = _hand(turn, heading, cards_json(fight.hand.cards, show.pack))
    elif turn is not None:
        hands[turn] = _hand(turn, f"{fight.thrower} draws", [None] * fight.places)
    return hands


def _hand(side: int, heading: str, cards: list[object]) -> object:
    return {"side": side, "heading": heading, "cards": cards}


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
