"""The taught packs, which the journal holds as facts that name their faces' pictures."""

import secrets
from collections.abc import Collection, Sequence
from typing import Any

from duelstation.errors import RuleError, in_a_row, quoted
from duelstation.evening.known_pack import BUILT_IN_PACKS, ORDINARY_PACK, Face, KnownPack
from duelstation.evening.pictures import MAX_KB, Pictures
from duelstation.evening.player import name_key
from duelstation.evening.player_details import MAX_PACK_NAME, checked_text, is_nothing
from duelstation.evening.roster import sort_key
from duelstation.journal import FACE, PACK, FactStore

# With the faces that are kept for undoing, these stay within a backup's limit.
MAX_PACKS = 10
MAX_PACK_CARDS = 120
Lessons = Sequence[tuple[str, bytes, str]]  # each card's name, JPEG and kind of index


class Packs:
    """Finds a pack by its name in any case, and gives the same object until that pack changes."""

    def __init__(self, store: FactStore) -> None:
        self._store = store
        self._pictures = Pictures(store)
        self._found: dict[str, tuple[Any, KnownPack]] = {}  # each with the fact it was made from

    def _facts(self, kind: str) -> dict[str, Any]:
        return self._store.contents.facts[kind]

    @property
    def taught(self) -> list[str]:
        return sorted((fact["name"] for fact in self._facts(PACK).values()), key=sort_key)

    @property
    def names(self) -> list[str]:
        return [*(pack.name for pack in BUILT_IN_PACKS.values()), *self.taught]

    def find(self, name: str) -> KnownPack:
        """The pack, which has no faces if nobody has taught it."""
        key = name_key(name)
        if key in BUILT_IN_PACKS:
            return BUILT_IN_PACKS[key]
        fact = self._facts(PACK).get(key)
        if key not in self._found or self._found[key][0] is not fact:
            self._found[key] = fact, self._pack_in(fact) if fact else KnownPack(name)
        return self._found[key][1]

    def by_rule(self, deck: str) -> KnownPack:
        """The pack that the house rule `deck` gives to anyone who has none of their own."""
        return ORDINARY_PACK if deck == "off" else self.find(deck.title())

    def has(self, name: str) -> bool:
        return name_key(name) in BUILT_IN_PACKS or name_key(name) in self._facts(PACK)

    def require(self, name: str) -> KnownPack:
        if not self.has(name):
            raise RuleError(f"No pack is called {quoted(name)}; there are {in_a_row(self.names)}.")
        return self.find(name)

    def missing_faces(self) -> set[str]:
        """Those that a pack names, but that were damaged or have been dropped."""
        cards = (card for fact in self._facts(PACK).values() for card in fact["cards"].values())
        return {card["face"] for card in cards} - self._facts(FACE).keys()

    def check(self, name: str, card_names: Collection[str] = ()) -> str:
        """Refuses to go past a limit, and gives the name that the pack has or would have."""
        name = checked_text(name, "The pack's name", MAX_PACK_NAME)
        if is_nothing(name):  # as the roster would take it
            raise RuleError(f"A pack needs a name, and {quoted(name)} stands for none.")
        if name_key(name) in BUILT_IN_PACKS:
            raise RuleError(f"{self.find(name).name} is built in; give this pack another name.")
        if not self.has(name) and len(self._facts(PACK)) >= MAX_PACKS:
            raise RuleError(f"The station holds its limit of {MAX_PACKS} packs; remove one first.")
        pack = self.find(name)
        if (total := len({*map(name_key, [*pack.faces, *card_names])})) > MAX_PACK_CARDS:
            limit = f"past the limit of {MAX_PACK_CARDS}"
            raise RuleError(f"{name} would have {total:,} cards, {limit}.")
        for card_name in card_names:
            checked_text(card_name, "The card's name", MAX_PACK_NAME)
        return pack.name if self.has(name) else name

    def teach(self, name: str, lessons: Lessons) -> KnownPack:
        """Adds cards to a pack, or begins one. Each replaces any card of its name."""
        name = self.check(name, [card_name for card_name, _, _ in lessons])
        replaced = {name_key(card_name) for card_name, _, _ in lessons}
        old = self._facts(PACK).get(name_key(name), {}).get("cards", {})
        cards = {known: card for known, card in old.items() if name_key(known) not in replaced}
        faces = {}
        for card_name, jpeg, indices in lessons:
            if len(jpeg) > MAX_KB * 1000:
                raise RuleError(f"The face of {card_name} is past the limit of {MAX_KB} kB.")
            face_id = secrets.token_hex(8)
            faces[face_id] = jpeg
            cards[card_name] = {"face": face_id, "indices": indices}
        with self._store.together():
            self._pictures.add(faces)
            self._store.set_facts(PACK, {name_key(name): {"name": name, "cards": cards}})
        return self.find(name)

    def remove(self, name: str) -> KnownPack:
        pack = self.require(name)
        if name_key(name) in BUILT_IN_PACKS:
            raise RuleError(f"{pack.name} is built in, and cannot be removed.")
        self._pictures.add({})
        self._store.set_facts(PACK, {name_key(name): None})
        return pack

    def _pack_in(self, fact: dict[str, Any]) -> KnownPack:
        """A face that damage has cost leaves the pack without that card."""
        faces = {}
        for card_name, card in fact["cards"].items():
            if jpeg := self._pictures.jpeg(card["face"]):
                faces[card_name] = Face(card["face"], jpeg, card["indices"])
        return KnownPack(fact["name"], faces)
