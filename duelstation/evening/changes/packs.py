"""Changes to the taught packs. Cards that are taught at a stand are stored with no change."""

from duelstation.errors import counted
from duelstation.evening.changes.change import Change, Done, DraftEvening
from duelstation.evening.changes.people import some_of


class TeachPack(Change):
    name: str
    lessons: list[tuple[str, bytes, str]]

    def make(self, draft: DraftEvening) -> Done:
        before = len(draft.packs.find(self.name).faces)
        pack = draft.packs.teach(self.name, self.lessons)
        cards = len(pack.faces)
        words = f"The pack {pack.name} is taught, with {counted(cards, 'card')}"
        if before:
            again = before + len(self.lessons) - cards
            words += f": {cards - before} new, {again} taught again and {before - again} kept"
        return Done(f"{words}.", counts={"cards": cards})


class RemovePack(Change):
    """Its players keep its name, so teaching it again or an undo gives it back to them."""

    name: str

    def make(self, draft: DraftEvening) -> Done:
        pack = draft.packs.remove(self.name)
        players = draft.roster.with_pack(pack.name)
        notes = [f"The camera cannot read the cards of {some_of(players, 5)}."] if players else []
        words = f"The pack {pack.name} is removed, with {counted(len(pack.faces), 'card')}."
        return Done(words, notes=notes, counts={"cards": len(pack.faces)})
