"""Choosing each fighter's name, deck size and talent."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from duelstation.cards import MAX_DECKS
from duelstation.errors import RuleError
from duelstation.evening import Player, name_key
from duelstation.games.huckster.house_rules import TALENTS
from duelstation.games.huckster.limits import PLAYER_NAMES
from duelstation.session.core import CoreMenu
from duelstation.session.huckster.draft import Draft, Entrant
from duelstation.session.modes import Menu, NameEntry, NumberEntry, Pick, Row
from duelstation.session.player_lists import PlayerPick, sign_in


@dataclass(eq=False)
class EntrantMenu(CoreMenu):
    """A menu with rows that edit the draft's entrants."""

    draft: Draft

    def entrant_rows(self, entrant: Entrant, role: str) -> list[Row]:
        note = "Any count: a handicap, or 26 each for a short duel. Jokers are added to it."
        label = f"{role}: cards"
        allowed = range(1, 52 * MAX_DECKS + 1)
        set_cards = partial(setattr, entrant, "cards")
        entry = self.opener(NumberEntry, label, entrant.cards, allowed, set_cards, note)
        pick = self.opener(self._name_menu, entrant, role)
        rows = [
            Row(role, pick, entrant.name, "Pick a name, or type one."),
            Row(label, entry, str(entrant.cards), note),
        ]
        if self.core.settings.house_rules.has("talents"):
            talents = [None, *TALENTS]
            following = talents[(talents.index(entrant.talent) + 1) % len(talents)]
            note = "\n".join(f"{name}: {effect}" for name, effect in TALENTS.items())
            change = partial(setattr, entrant, "talent", following)
            rows.append(Row(f"{role}: talent", change, entrant.talent or "none", note))
        return rows

    def _name_menu(self, entrant: Entrant, role: str) -> Menu:
        roster = self.core.evening.roster
        taken = {other.name for other in self.draft.entrants if other is not entrant}
        plain = role if role in ("Left", "Right", *PLAYER_NAMES) else "Boss"
        has_roster = bool(roster.players) and entrant is not self.draft.foe
        remembered = map(roster.todays_name, self.core.settings["duel.names"])
        typed = [n for n in remembered if not (has_roster and roster.find(n))]
        names = (name for name in dict.fromkeys([plain, *typed]) if name not in taken)
        rows = [Row(name, partial(self._name, entrant, name)) for name in names]
        typing = self.opener(NameEntry, partial(self._take_typed, entrant, has_roster))
        rows.append(Row("Type a name…", typing))
        if has_roster:
            return PlayerPick(self.core, role, partial(self._enter, entrant), rows, taken)
        return Pick(role, rows)

    def _take_typed(self, entrant: Entrant, has_roster: bool, name: str) -> None:
        if has_roster:
            self._enter(entrant, sign_in(self.core, name))
            return
        self._name(entrant, name)
        if entrant is not self.draft.foe:
            self.core.settings["duel.names"] = [*self.core.settings["duel.names"], name]

    def _enter(self, entrant: Entrant, player: Player) -> None:
        self._name(entrant, player.name)
        entrant.cards = player.deck if isinstance(player.deck, int) else self.draft.usual_cards
        entrant.talent = player.talent
        entrant.is_from_roster = True

    def _name(self, entrant: Entrant, name: str) -> None:
        """Renames an entrant. A deck and talent from the roster leave with their player."""
        others = (other.name for other in self.draft.entrants if other is not entrant)
        if name_key(name) in map(name_key, others):
            raise RuleError(f"{name} is already in this fight.")
        if entrant.is_from_roster:
            entrant.cards = self.draft.usual_cards
            entrant.talent = None
            entrant.is_from_roster = False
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
            self.core.settings[f"duel.{side}"] = entrant.name
            self.core.settings[f"duel.{side}_cards"] = entrant.cards
            self.core.settings[f"duel.{side}_talent"] = entrant.talent or "none"
