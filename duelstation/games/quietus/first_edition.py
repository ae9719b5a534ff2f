"""Quietus as first released. Stored games are the answers to these questions, so none changes."""

from duelstation.games.quietus.player import BONDS, PlayerCharacter
from duelstation.games.quietus.table import Bond, Quietus
from duelstation.games.story import Option, Script

_DEEDS = {"friend": "help", "rival": "hinder"}


class FirstQuietus(Quietus):
    def play(self) -> Script[None]:
        yield from self.gather()
        for subject in ("premise", "backdrop"):
            self.setting[subject] = yield from self.pick_or_draw(subject)
        for player in self.players:
            self.victim = player
            yield from self._make_character(player)
        self.victim = None
        self.introduce_all()
        yield from self.pause("ready")
        while self.living() and self.conflicts_done < self.conflicts_in_all:
            self.victim = due = self.due()
            name = due.name if due else "Everyone"
            card = yield from self.draw("conflict", self.piles["conflicts"], name=name)
            yield from self.play_card(card)
        self.end()

    def _make_character(self, player: PlayerCharacter) -> Script[None]:
        name = player.name
        player.stereotype = yield from self.pick_or_draw("stereotype", name)
        described = "{} and {}, but {}".format(*player.stereotype.abilities)
        if (yield from self.choose("abilities", name=name, ideas=described)) == "suggested":
            player.take_suggested_abilities()
        else:
            yield from self.name_abilities(player)
        for bond in BONDS:
            free = self.free_for_bonds(player)
            player.bonds[bond] = yield from self.choose(bond, free, name=name)

    def pick_ability(self, victim: PlayerCharacter, abilities: list[Option]) -> Script[str]:
        return self.choose("ability", abilities, name=victim.name)

    def offer_bonds(self, victim: PlayerCharacter, bonds: list[Bond]) -> Script[list[Bond]]:
        spent = []
        for holder, bond in bonds:
            fields = {"holder": holder.name, "deed": _DEEDS[bond], "bond": bond}
            if (yield from self.agree("bond", name=victim.name, **fields)):
                holder.spent.add(bond)
                spent.append((holder, bond))
        return spent

    def after_conflict(self) -> Script[None]:
        return self.pause("told")
