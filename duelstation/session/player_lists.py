"""Lists of players, which may be thousands long."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.evening import Evening, Player, name_key, player_from, sort_key
from duelstation.evening.changes import AddPlayer, EditPlayer, MergePlayers, Proposal, RemovePlayers
from duelstation.session import (
    Control,
    Controls,
    LazyRows,
    Menu,
    NameEntry,
    Organiser,
    Pick,
    Row,
)

_LONGEST_JUMP = 50
HOW_TO_IMPORT = "A spreadsheet is imported under Station > USB stick, or on the organiser's page."


def describe(player: Player) -> str:
    facts = {"Throwing": player.skill, "Deck": player.deck, "Talent": player.talent}
    lines = [player.name, *(f"{label}: {fact}" for label, fact in facts.items() if fact)]
    return "\n".join([*lines, ", ".join(player.specialties)]).strip()


def sign_in(evening: Evening, name: str) -> Player:
    """The player of a typed name, who joins the roster if not on it."""
    roster, player = evening.roster, player_from({"name": name})
    if roster.find(player.name) is None:
        Proposal(AddPlayer({"name": player.name}), evening).store()
    return roster.find(player.name) or player


class PlayerList(Menu):
    """Some rows of its own, then one for each player. HIT and DODGE jump by initial."""

    def __init__(self, evening: Evening) -> None:
        self._evening = evening

    def players(self) -> Sequence[Player]:
        return self._evening.roster.players

    def first_rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def player_row(self, player: Player) -> Row:
        raise NotImplementedError

    def rows(self) -> Sequence[Row]:
        return LazyRows(self.first_rows(), self.players(), self.player_row)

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
        evening: Evening,
        title: str,
        accept: Callable[[Player], object],
        first: Sequence[Row] = (),
        without: Collection[str] = (),
    ) -> None:
        super().__init__(evening)
        self.title, self._accept, self._first = title, accept, first
        taken = set(map(name_key, without))
        self._players = [p for p in evening.roster.players if name_key(p.name) not in taken]

    def on_open(self) -> None:
        super().on_open()
        if self._players and not self._first:
            self.list.place = 1

    def players(self) -> Sequence[Player]:
        return self._players

    def first_rows(self) -> Sequence[Row]:
        typing = self.opener(NameEntry, lambda name: self._accept(sign_in(self._evening, name)))
        usual = Row("Type a name…", typing, note=f"Someone new joins the roster. {HOW_TO_IMPORT}")
        return [self.closing(row) for row in self._first or [usual]]

    def player_row(self, player: Player) -> Row:
        return self.closing(Row(player.name, partial(self._accept, player), note=describe(player)))


class RosterMenu(PlayerList):
    title = "Roster"

    def __init__(self, evening: Evening, organiser: Organiser) -> None:
        super().__init__(evening)
        self._organiser = organiser

    def first_rows(self) -> Sequence[Row]:
        typing = self.opener(NameEntry, partial(sign_in, self._evening))
        return [Row("Add a player…", typing, f"{len(self.players())} here", HOW_TO_IMPORT)]

    def player_row(self, player: Player) -> Row:
        return Row(player.name, self.opener(self._choices, player), note=describe(player))

    def _choices(self, player: Player) -> Pick:
        name = player.name
        question = f"Take {name} off the roster? Their games stay."
        removing = partial(self._organiser.ask, RemovePlayers([name]), question)
        merge = partial(self._ask_to_merge, player)
        merging = self.opener(PlayerPick, self._evening, f"{name} is really…", merge, (), [name])
        renaming = self.opener(NameEntry, partial(self._rename, player), name)
        rows = [
            Row("Correct the name", renaming, note="Their games and their place stay theirs."),
            Row("Merge into another", merging, note="For one person who is here twice."),
            Row("Take off the roster", removing, note="It says first what that would change."),
        ]
        return Pick(name, rows)

    def _rename(self, player: Player, typed: str) -> None:
        self._organiser.ask(EditPlayer(player.name, {"name": typed}))

    def _ask_to_merge(self, player: Player, into: Player) -> None:
        question = f"Give all of {player.name}'s games to {into.name}?"
        self._organiser.ask(MergePlayers(player.name, into.name), question)
