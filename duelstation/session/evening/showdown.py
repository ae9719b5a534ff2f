"""Drawing a showdown, and its bracket."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.evening import MAX_ENTRANTS, Bout, Bracket, Challenge, Player, Showdown
from duelstation.evening.changes import BringBack, DrawShowdown, EndShowdown, ReopenShowdown
from duelstation.games.events import EventKind
from duelstation.games.spoken import FreeText, Speech
from duelstation.session.core import Core
from duelstation.session.evening.queue import say_challenge
from duelstation.session.modes import Control, Controls, Paged, Pick, Row
from duelstation.session.player_lists import HOW_TO_IMPORT, PlayerList, describe

ROUNDS_SHOWN = 2
BOUTS_SHOWN = 4
_ABOUT = "One loss and you are out. The pairs and any byes are drawn by lot, and fill the queue."


class EntrantsPick(PlayerList):
    title = "Showdown"

    def on_open(self) -> None:
        super().on_open()
        self._entered: set[str] = set()
        if len(self.players()) <= MAX_ENTRANTS:
            self._switch_all()

    def first_rows(self) -> Sequence[Row]:
        note = _ABOUT if self.players() else f"A showdown needs a roster. {HOW_TO_IMPORT}"
        return [
            Row("Make the draw", self._draw, f"{len(self._entered)} players", note),
            Row("Take everyone out" if self._entered else "Enter everyone", self._switch_all),
        ]

    def player_row(self, player: Player) -> Row:
        switch = partial(self._entered.symmetric_difference_update, [player.name])
        entered = "in" if player.name in self._entered else "out"
        return Row(player.name, switch, entered, describe(player))

    def _switch_all(self) -> None:
        self._entered = set() if self._entered else {player.name for player in self.players()}

    def _draw(self) -> None:
        self.core.organiser.ask(DrawShowdown(sorted(self._entered)), then=self._show_bracket)

    def _show_bracket(self) -> None:
        self.close()
        self.stack.open(TonightsBracket(self.core))


@dataclass(eq=False)
class BracketPages(Paged):
    """A bracket, eight players at a time and who goes through."""

    core: Core

    page_noun = "part"

    @property
    def bracket(self) -> Bracket | None:
        return self.core.evening.queue.showdown

    def on_open(self) -> None:
        if bracket := self.bracket:
            self.page = bracket_parts(bracket).index(part_in_play(bracket))

    def spoken_title(self) -> Speech:
        return ("The showdown.",)

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        """The champion, or else this page's round and the bouts that are due on it."""
        bracket = self.bracket
        if bracket is None:
            return ()
        if bracket.champion:
            return FreeText(bracket.champion, player=bracket.champion), "wins!"
        first, slot = self.part(bracket)
        speech: Speech = (bracket.round_name(first),)
        for bout in _first_bouts(bracket, first, slot):
            if bout.left and bout.right and bout.is_due:
                speech += say_challenge(Challenge(bout.id, bout.left, bout.right))
        return speech

    def part(self, bracket: Bracket) -> tuple[int, int]:
        parts = bracket_parts(bracket)
        return parts[min(self.page, len(parts) - 1)]

    def page_count(self) -> int:
        bracket = self.bracket
        return len(bracket_parts(bracket)) if bracket else 0


class TonightsBracket(BracketPages):
    """From here the showdown is ended, or someone who was absent is brought back."""

    def controls(self) -> Controls:
        controls = super().controls()
        bracket = self.bracket
        ask = self.core.organiser.ask
        if bracket is None:
            return controls
        question = "End the showdown? Its bouts leave the queue; its results stay in the history."
        end = partial(ask, EndShowdown(bracket.id), question, self.close)
        controls[Button.DODGE] = Control("end it", end)
        if absentees := bracket.absentees:
            rows = [Row(name, partial(ask, BringBack(bracket.id, at))) for at, name in absentees]
            controls[Button.HIT] = Control("bring back", self.opener(Pick, "Who is here?", rows))
        return controls


@dataclass(eq=False)
class PastBracket(BracketPages):
    """A bracket in the history. One of tonight's that still has bouts to fight can be reopened."""

    _showdown: Showdown

    @property
    def bracket(self) -> Bracket:
        return self._showdown.bracket

    def controls(self) -> Controls:
        controls = super().controls()
        if self._showdown.can_reopen(self.core.evening.number):
            change = ReopenShowdown(self.bracket.id)
            reopen = partial(self.core.organiser.ask, change, "Reopen this showdown?", self.close)
            controls[Button.HIT] = Control("reopen", reopen)
        return controls


def _first_bouts(bracket: Bracket, first: int, slot: int) -> Sequence[Bout]:
    """Those in a page's left column."""
    return bracket.rounds[first][slot : slot + BOUTS_SHOWN]


def bracket_parts(bracket: Bracket) -> list[tuple[int, int]]:
    """For each page, a round and the first of its bouts to show. None is empty, or all byes."""
    parts = []
    for first, bouts in enumerate(bracket.rounds[:-1]):
        for slot in range(0, len(bouts), BOUTS_SHOWN):
            shown = _first_bouts(bracket, first, slot)
            if any(any(bout.sides) and bout.outcome != "a bye" for bout in shown):
                parts.append((first, slot))
    return parts or [(0, 0)]


def part_in_play(bracket: Bracket) -> tuple[int, int]:
    """The first part that begins with a bout that is due, or else the last."""
    parts = bracket_parts(bracket)
    for first, slot in parts:
        if any(bout.is_due for bout in _first_bouts(bracket, first, slot)):
            return first, slot
    return parts[-1]
