"""Cards, as the pages' JSON."""

from collections.abc import Iterable

from duelstation.cards import Card, card_name, rank_name, suit_name
from duelstation.evening import ORDINARY_PACK, KnownPack
from duelstation.look.theme import STAR


def card_json(card: Card | None, pack: KnownPack = ORDINARY_PACK) -> object:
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


def cards_json(cards: Iterable[Card | None], pack: KnownPack = ORDINARY_PACK) -> list[object]:
    return [card_json(card, pack) for card in cards]
