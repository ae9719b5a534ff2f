"""Choosing each fighter's name, deck size and talent."""

from collections.abc import Sequence
from functools import partial

from duelstation._ui.entry import NameEntry, NumberEntry
from duelstation._ui.evening.players import PlayerPick, sign_in
from duelstation._ui.huckster.draft import Draft, Entrant
from duelstation._ui.screen import Desk
from duelstation._ui.widgets import Menu, Pick, Row
from duelstation.cards import MAX_DECKS
from duelstation.errors import RuleError
from duelstation.evening import Player, name_key
from duelstation.games.huckster.house_rules import TALENTS
from duelstation.games.huckster.limits import PLAYER_NAMES


class EntrantMenu(Menu):
    """A menu with rows that edit the draft's entrants."""

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk)
        self.draft = draft

    def entrant_rows(self, entrant: Entrant, role: str) -> list[Row]:
        note = "Any count: a handicap, or 26 each for a short duel. Jokers are added to it."
        entry = NumberEntry(
            self.desk,
            f"{role}: cards",
            entrant.cards,
            range(1, 52 * MAX_DECKS + 1),
            partial(setattr, entrant, "cards"),
            note,
        )
        rows = [
            Row(
                role,
                partial(self._pick_name, entrant, role),
                entrant.name,
                "Pick a name, or type one.",
            ),
            Row(f"{role}: cards", partial(self.desk.open, entry), str(entrant.cards), note),
        ]
        if self.desk.settings.house_rules.has("talents"):
            talents = [None, *TALENTS]
            following = talents[(talents.index(entrant.talent) + 1) % len(talents)]
            note = "\n".join(f"{name}: {effect}" for name, effect in TALENTS.items())
            rows.append(
                Row(
                    f"{role}: talent",
                    partial(setattr, entrant, "talent", following),
                    entrant.talent or "none",
                    note,
                )
            )
        return rows

    def _pick_name(self, entrant: Entrant, role: str) -> None:
        desk, roster = self.desk, self.desk.library.evening.roster
        taken = {other.name for other in self.draft.entrants if other is not entrant}
        plain = role if role in ("Left", "Right", *PLAYER_NAMES) else "Boss"
        has_roster = bool(roster.players) and entrant is not self.draft.foe
        typed = [n for n in desk.settings["duel.names"] if not (has_roster and roster.find(n))]
        rows = [
            Row(name, partial(self._name, entrant, name))
            for name in dict.fromkeys([plain, *typed])
            if name not in taken
        ]
        typing = NameEntry(desk, partial(self._take_typed, entrant, has_roster))
        rows.append(Row("Type a name…", partial(desk.open, typing)))
        accept = partial(self._enter, entrant)
        desk.open(
            PlayerPick(desk, role, accept, rows, taken) if has_roster else Pick(desk, role, rows)
        )

    def _take_typed(self, entrant: Entrant, has_roster: bool, name: str) -> None:
        if has_roster:
            self._enter(entrant, sign_in(self.desk, name))
            return
        self._name(entrant, name)
        if entrant is not self.draft.foe:
            self.desk.settings["duel.names"] = [*self.desk.settings["duel.names"], name]

    def _enter(self, entrant: Entrant, player: Player) -> None:
        self._name(entrant, player.name)
        vars(entrant).update(vars(Entrant.of(player, self.draft.usual_cards)))

    def _name(self, entrant: Entrant, name: str) -> None:
        """A deck and talent from the roster leave with their player; those set here stay."""
        others = (other.name for other in self.draft.entrants if other is not entrant)
        if name_key(name) in map(name_key, others):
            raise RuleError(f"{name} is already in this fight.")
        if entrant.is_from_roster:
            vars(entrant).update(vars(Entrant(name, self.draft.usual_cards)))
        entrant.name = name


class DuellistsMenu(EntrantMenu):
    title = "The fighters"

    def rows(self) -> Sequence[Row]:
        left, right = self.draft.players
        return [
            *self.entrant_rows(left, "Left"),
            *self.entrant_rows(right, "Right"),
            Row("Swap sides", self.draft.swap_sides, note="If they stand the other way round."),
            Row("Done", self.close, note="Typed names and their decks are kept for the next duel."),
        ]

    def on_close(self) -> None:
        for side, entrant in zip(("left", "right"), self.draft.players, strict=True):
            # The next pair must not play under these players' names by mistake.
            if entrant.is_from_roster or self.draft.challenge:
                continue
            self.desk.settings[f"duel.{side}"] = entrant.name
            self.desk.settings[f"duel.{side}_cards"] = entrant.cards
            self.desk.settings[f"duel.{side}_talent"] = entrant.talent or "none"
