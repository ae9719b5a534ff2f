"""Quietus as first released. Stored games are the answers to these questions, so none changes."""

from duelstation.games.quietus.player import ABILITY_VALUES, BONDS, PlayerCharacter
from duelstation.games.quietus.table import Bond, Quietus
from duelstation.games.story import Option, Script

_DEEDS = {"friend": "help", "rival": "hinder"}


class FirstQuietus(Quietus):
    def play(self) -> Script[None]:
        yield from self._gather()
        for subject in ("premise", "backdrop"):
            self._setting[subject] = yield from self._pick_or_draw(subject)
        for player in self._players:
            self._victim = player
            yield from self._make_character(player)
        self._victim = None
        self._introduce_all()
        yield from self.pause("ready")
        while self._living() and self._done < self._conflicts:
            self._victim = due = self._due()
            name = due.name if due else "Everyone"
            card = yield from self.draw("conflict", self._piles["conflicts"], name=name)
            yield from self._play_card(card)
        self._end()

    def _make_character(self, player: PlayerCharacter) -> Script[None]:
        name = player.name
        player.stereotype, _, player.card = yield from self._pick_or_draw("stereotype", name)
        ideas = self._suggested_abilities(player)
        described = "{} and {}, but {}".format(*ideas)
        if (yield from self.choose("abilities", name=name, ideas=described)) == "suggested":
            player.abilities = dict(zip(ideas, ABILITY_VALUES, strict=True))
        else:
            yield from self._name_abilities(player)
        for bond in BONDS:
            free = self._free_for_bonds(player)
            player.bonds[bond] = yield from self.choose(bond, free, name=name)

    def _pick_kind(
        self, kinds: list[Option], picker: PlayerCharacter, victim: PlayerCharacter
    ) -> Script[str]:
        return self.choose("kind", kinds, picker=picker.name, name=victim.name)

    def _pick_ability(self, victim: PlayerCharacter, abilities: list[Option]) -> Script[str]:
        return self.choose("ability", abilities, name=victim.name)

    def _offer_bonds(self, victim: PlayerCharacter, bonds: list[Bond]) -> Script[list[Bond]]:
        spent = []
        for holder, bond in bonds:
            fields = {"holder": holder.name, "deed": _DEEDS[bond], "bond": bond}
            if (yield from self.agree("bond", name=victim.name, **fields)):
                holder.spent.add(bond)
                spent.append((holder, bond))
        return spent

    def _after_conflict(self) -> Script[None]:
        return self.pause("told")
