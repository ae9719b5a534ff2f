"""Lists of players, which may be thousands long."""

from collections.abc import Callable, Collection, Hashable, Sequence
from functools import partial

from duelstation._ui.entry import NameEntry
from duelstation._ui.screen import Control, Controls, Desk
from duelstation._ui.widgets import Confirm, LazyRows, Menu, Row
from duelstation.devices.buttons import Button
from duelstation.evening import Player, name_key, player_from, sort_key

_LONGEST_JUMP = 50
HOW_TO_IMPORT = (
    "A spreadsheet is imported on the organiser's page, or with `duelstation roster import`."
)


def describe(player: Player) -> str:
    facts = (
        player.skill and f"Throwing: {player.skill}",
        player.deck and f"Deck: {player.deck}",
        player.talent and f"Talent: {player.talent}",
        ", ".join(player.specialties),
    )
    return "\n".join([player.name, *(fact for fact in facts if isinstance(fact, str) and fact)])


def sign_in(desk: Desk, name: str) -> Player:
    """A typed name joins the roster, unless it is there already."""
    roster, player = desk.library.evening.roster, player_from({"name": name})
    if roster.find(player.name) is None:
        roster.merge([player])
    return roster.find(player.name) or player


class PlayerList(Menu):
    """Some rows of its own, then one for each player. HIT and DODGE jump by initial."""

    def players(self) -> Sequence[Player]:
        return self.desk.library.evening.roster.players

    def first_rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def player_row(self, player: Player) -> Row:
        raise NotImplementedError

    def rows(self) -> Sequence[Row]:
        return LazyRows(self.first_rows(), self.players(), self.player_row)

    def tick(self) -> Hashable:
        return self.desk.library.evening.revision

    def controls(self) -> Controls:
        controls = super().controls()
        if len(self.players()) > 8:
            controls[Button.HIT] = Control("next letter", partial(self._jump, 1))
            controls[Button.DODGE] = Control("letter before", partial(self._jump, -1))
        return controls

    def _jump(self, step: int) -> None:
        players, offset = self.players(), len(self.first_rows())

        def starts_a_letter(place: int) -> bool:
            this, last = (sort_key(players[n].name)[0][0] for n in (place, place - 1))
            return place == 0 or this != last

        place = self.list.place - offset
        place = place if place >= 0 else -(step > 0)
        for _ in range(_LONGEST_JUMP):
            place = (place + step) % len(players)
            if starts_a_letter(place):
                break
        self.list.place = place + offset


class PlayerPick(PlayerList):
    """Closes when a player is chosen. `first` rows close it too."""

    def __init__(
        self,
        desk: Desk,
        title: str,
        accept: Callable[[Player], object],
        first: Sequence[Row] | None = None,
        without: Collection[str] = (),
    ) -> None:
        super().__init__(desk)
        self.title, self._accept = title, accept
        taken = set(map(name_key, without))
        self._players = [p for p in super().players() if name_key(p.name) not in taken]
        if first is None:
            typing = NameEntry(desk, lambda name: accept(sign_in(desk, name)))
            note = f"Someone new joins the roster. {HOW_TO_IMPORT}"
            first = [Row("Type a name…", partial(desk.open, typing), note=note)]
            self.list.place = int(bool(self._players))
        self._first = [row._replace(action=partial(self._choose, row.action)) for row in first]

    def players(self) -> Sequence[Player]:
        return self._players

    def first_rows(self) -> Sequence[Row]:
        return self._first

    def player_row(self, player: Player) -> Row:
        choose = partial(self._choose, partial(self._accept, player))
        return Row(player.name, choose, note=describe(player))

    def _choose(self, action: Callable[[], object]) -> None:
        self.close()
        action()


class RosterMenu(PlayerList):
    title = "Roster"

    def first_rows(self) -> Sequence[Row]:
        desk, count = self.desk, len(self.players())
        typing = NameEntry(desk, partial(sign_in, desk))
        return [Row("Add a player…", partial(desk.open, typing), f"{count} here", HOW_TO_IMPORT)]

    def player_row(self, player: Player) -> Row:
        question = f"Take {player.name} off the roster? Their games stay in the history."
        remove = partial(self.desk.library.evening.roster.remove, [player.name])
        confirm = Confirm(self.desk, "Roster", question, remove)
        return Row(player.name, partial(self.desk.open, confirm), note=describe(player))
