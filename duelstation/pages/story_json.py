"""A story game's scene, as the pages' JSON."""

from collections.abc import Iterable

from duelstation.games.story import Scene, Seat, Trait
from duelstation.pages.card_json import card_json, cards_json
from duelstation.session import Show


def scene_json(scene: Scene, show: Show) -> object:
    pieces = [
        piece._asdict() | {"card": card_json(piece.card, show.pack_of(piece.drawer))}
        for piece in scene.stage.pieces
    ]
    return scene._asdict() | {
        "notes": [note._asdict() for note in scene.notes],
        "seats": [*map(_seat, scene.seats)],
        "stage": scene.stage._asdict() | {"pieces": pieces},
        "invitation": scene.invitation.question if scene.invitation else "",
        "aces": cards_json(scene.aces),
    }


def _seat(seat: Seat) -> object:
    return seat._asdict() | {"traits": _traits(seat.traits), "bonds": _traits(seat.bonds)}


def _traits(traits: Iterable[Trait]) -> list[object]:
    return [
        {
            "label": one.label,
            "value": one.value,
            "card": card_json(one.card),
            "is_gone": one.is_gone,
        }
        for one in traits
    ]
