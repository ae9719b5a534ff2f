"""Lists of players, which may be thousands long."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.evening import Player, name_key, player_from, sort_key
from duelstation.evening.changes import AddPlayer, Proposal
from duelstation.games.spoken import FreeText
from duelstation.session.core import Core, CoreMenu
from duelstation.session.modes import Control, Controls, LazyRows, NameEntry, Row

_LONGEST_JUMP = 50
HOW_TO_IMPORT = "A spreadsheet is imported under Station > USB stick, or on the organiser's page."


def describe(player: Player) -> str:
    facts = {
        "Throwing": player.skill,
        "Deck": player.deck,
        "Talent": player.talent,
        "Pack": player.pack,
        "Spoken": player.spoken,
    }
    lines = [player.name, *(f"{label}: {fact}" for label, fact in facts.items() if fact)]
    return "\n".join([*lines, ", ".join(player.specialties)]).strip()


def sign_in(core: Core, name: str) -> Player:
    """The player of a typed name, who joins the roster if not on it."""
    player = player_from({"name": name})
    if core.evening.roster.find(player.name) is None:
        Proposal(AddPlayer({"name": player.name}), core.evening).store()
    return core.evening.roster.find(player.name) or player


class PlayerList(CoreMenu):
    """Some rows of its own, then one for each player. HIT and DODGE jump by initial."""

    def players(self) -> Sequence[Player]:
        return self.core.evening.roster.players

    def first_rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def player_row(self, player: Player) -> Row:
        raise NotImplementedError

    def rows(self) -> Sequence[Row]:
        return LazyRows(self.first_rows(), self.players(), self._spoken_row)

    def _spoken_row(self, player: Player) -> Row:
        row = self.player_row(player)
        return row._replace(speech=(FreeText(player.name, player=player.name), row.value))

    def controls(self) -> Controls:
        controls = super().controls()
        if len(self.players()) > 8:
            controls[Button.HIT] = Control("next letter", partial(self._jump, 1))
            controls[Button.DODGE] = Control("letter before", partial(self._jump, -1))
        return controls

    def _jump(self, step: int) -> None:
        players = self.players()
        offset = len(self.first_rows())

        def starts_a_letter(place: int) -> bool:
            this, last = (sort_key(players[n].name)[0][0] for n in (place, place - 1))
            return place == 0 or this != last

        place = self.list.place - offset
        if place < 0:  # from above the players, a jump comes to the first or the last letter
            place = -1 if step > 0 else 0
        for _ in range(_LONGEST_JUMP):
            place = (place + step) % len(players)
            if starts_a_letter(place):
                break
        self.list.place = place + offset


class PlayerPick(PlayerList):
    """A list that closes when a player is chosen, or one of its `first` rows."""

    def __init__(
        self,
        core: Core,
        title: str,
        accept: Callable[[Player], object],
        first: Sequence[Row] = (),
        without: Collection[str] = (),
    ) -> None:
        super().__init__(core)
        self.title = title
        self._accept = accept
        self._first = first
        taken = set(map(name_key, without))
        self._players = [p for p in core.evening.roster.players if name_key(p.name) not in taken]

    def on_open(self) -> None:
        super().on_open()
        if self._players and not self._first:
            self.list.place = 1

    def players(self) -> Sequence[Player]:
        return self._players

    def first_rows(self) -> Sequence[Row]:
        typing = self.opener(NameEntry, lambda name: self._accept(sign_in(self.core, name)))
        usual = Row("Type a name…", typing, note=f"Someone new joins the roster. {HOW_TO_IMPORT}")
        return [self.closing(row) for row in self._first or [usual]]

    def player_row(self, player: Player) -> Row:
        return self.closing(Row(player.name, partial(self._accept, player), note=describe(player)))
