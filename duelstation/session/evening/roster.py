"""The roster: adding, correcting, merging and removing players."""

from collections.abc import Sequence
from functools import partial

from duelstation.evening import KnownPack, Player
from duelstation.evening.changes import EditPlayer, MergePlayers, RemovePlayers
from duelstation.session.modes import NameEntry, Pick, Row
from duelstation.session.pack_pick import pack_rows
from duelstation.session.player_lists import (
    HOW_TO_IMPORT,
    PlayerList,
    PlayerPick,
    describe,
    sign_in,
)


class RosterMenu(PlayerList):
    title = "Roster"

    def first_rows(self) -> Sequence[Row]:
        typing = self.opener(NameEntry, partial(sign_in, self.core))
        return [Row("Add a player…", typing, f"{len(self.players())} here", HOW_TO_IMPORT)]

    def player_row(self, player: Player) -> Row:
        return Row(player.name, self.opener(self._choices, player), note=describe(player))

    def _choices(self, player: Player) -> Pick:
        name = player.name
        question = f"Take {name} off the roster? Their games stay."
        removing = partial(self.core.organiser.ask, RemovePlayers([name]), question)
        merge = partial(self._ask_to_merge, player)
        merging = self.opener(PlayerPick, self.core, f"{name} is really…", merge, (), [name])
        renaming = self.opener(NameEntry, partial(self._rename, player), name)
        packs = self.opener(self._packs, player)
        retyping = self.opener(NameEntry, partial(self._set_spoken, player), player.spoken or "")
        hearing = partial(self.core.say_name, name)
        spelling = "What the voice calls them. Spell it as it sounds."
        rows = [
            Row("Correct the name", renaming, note="Their games and their place stay theirs."),
            Row("Merge into another", merging, note="For one person who is here twice."),
            Row("Choose their pack", packs, player.pack or "", "Teach more under Station > Packs."),
            Row("Spoken name", retyping, player.spoken or "", spelling),
            Row("Hear the name", hearing, note="As the voice says it in a fight."),
            Row("Take off the roster", removing, note="It says first what that would change."),
        ]
        return Pick(name, rows)

    def _packs(self, player: Player) -> Pick:
        def give(pack: KnownPack | None) -> None:
            self.core.organiser.ask(EditPlayer(player.name, {"pack": pack.name if pack else ""}))

        none = Row("None of their own", partial(give, None), note="The house rule Deck decides.")
        return Pick(f"{player.name}'s pack", [none, *pack_rows(self.core, give)])

    def _rename(self, player: Player, typed: str) -> None:
        self.core.organiser.ask(EditPlayer(player.name, {"name": typed}))

    def _set_spoken(self, player: Player, typed: str) -> None:
        change = EditPlayer(player.name, {"spoken": typed})
        self.core.organiser.ask(change, then=partial(self.core.say_name, player.name))

    def _ask_to_merge(self, player: Player, into: Player) -> None:
        question = f"Give all of {player.name}'s games to {into.name}?"
        self.core.organiser.ask(MergePlayers(player.name, into.name), question)
