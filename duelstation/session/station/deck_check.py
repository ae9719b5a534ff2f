"""Deck check: show a gathered deck a handful at a time, and see which cards are missing."""

from collections.abc import Hashable
from functools import partial

from duelstation.cards import DECK, Card
from duelstation.devices.buttons import Button
from duelstation.evening import KnownPack
from duelstation.games.events import Event, EventKind
from duelstation.session.camera.cameras import CameraRequest, Sight
from duelstation.session.core import Core
from duelstation.session.modes import Confirm, Control, Controls, Mode, Pick
from duelstation.session.pack_pick import pack_rows
from duelstation.vision import Reading

DECK_GRID = [Card.of(rank, suit) for suit in (3, 2, 0, 1) for rank in range(13)]


def whose_deck(core: Core) -> Mode:
    """Asks for the pack first, unless everyone plays with the house's."""
    evening = core.evening
    if evening.packs.taught or any(player.pack for player in evening.roster.players):
        rows = pack_rows(core, lambda pack: core.modes.open(DeckCheck(core, pack)))
        return Pick("Which pack?", rows)
    return DeckCheck(core, evening.packs.by_rule(core.settings["rules.deck"]))


class DeckCheck(Mode):
    def __init__(self, core: Core, pack: KnownPack) -> None:
        self._cameras = core.cameras
        self.pack = pack
        self._cards = {card for card in DECK if pack.face_of(card)} or set(DECK)  # it may lack some
        self.found: set[Card] = set()
        self._refused: set[Card] = set()  # unticked by hand, so the camera must leave them be
        self._last = Reading()
        self.cursor = self._decks_checked = 0

    @property
    def missing(self) -> set[Card]:
        return self._cards - self.found

    def camera_request(self) -> CameraRequest | None:
        feed = self._cameras.working()
        pack = self.pack.for_reader
        return (
            CameraRequest(feed, (self, self._decks_checked), pack=pack) if feed and pack else None
        )

    def sight(self) -> Sight | None:
        return self._cameras.answer_to(self.camera_request())

    def tick(self) -> Hashable:
        """Counts each card that two readings in a row are sure of."""
        sight = self.sight()
        if sight and sight.reading is not self._last:
            before = {seen.card for seen in self._last.seen if seen.sure}
            now = {seen.card for seen in sight.reading.seen if seen.sure}
            self._last = sight.reading
            if new := (before & now & self.missing) - self._refused:
                self.found |= new
                self.stack.announce(Event(EventKind.FOUND if self.missing else EventKind.COMPLETED))
        return len(self.found)

    def controls(self) -> Controls:
        card = DECK_GRID[self.cursor]
        question = "Start again with another deck?"
        restart = self.opener(Confirm, "Deck check", question, self._restart)
        tick = Control("untick" if card in self.found else "tick", partial(self.toggle, card))
        return super().controls() | {
            Button.HIT: tick,
            Button.DODGE: Control("next row", partial(self._move, 13)),
            Button.PLUS: Control("next card", partial(self._move, 1)),
            Button.MINUS: Control("card before", partial(self._move, -1)),
            Button.NEXT: Control("new deck", restart),
        }

    def _move(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(DECK_GRID)

    def toggle(self, card: Card) -> None:
        self.cursor = DECK_GRID.index(card)
        self.found ^= {card}
        self._refused = self._refused - {card} if card in self.found else self._refused | {card}

    def _restart(self) -> None:
        self.found = set()
        self._refused = set()
        self._decks_checked += 1
