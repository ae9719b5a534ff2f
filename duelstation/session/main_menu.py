"""The first menu: six rows, each always in its place."""

from collections.abc import Hashable, Sequence
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.games.huckster import FightPrompt
from duelstation.games.spec import GameView
from duelstation.games.spoken import Speech
from duelstation.session.core import CoreMenu, Match
from duelstation.session.evening.menu import EveningMenu
from duelstation.session.evening.queue import (
    QueueMenu,
    challenge_note,
    requests_in_words,
    say_challenge,
    short_title,
)
from duelstation.session.huckster.guide.start import Welcome, is_guide_on_offer
from duelstation.session.huckster.menu import OtherFightsMenu
from duelstation.session.huckster.paces import Paces
from duelstation.session.modes import Control, Controls, Pick, Row
from duelstation.session.station.menu import StationMenu
from duelstation.session.story.menu import StoryMenu

_NEXT_UP_ROW = 0
_DUEL_ROW = 1


class MainMenu(CoreMenu):
    title = "Duelstation"
    allows_attract = True
    _plays: int | None = None
    _resting_place = _DUEL_ROW

    def rows(self) -> Sequence[Row]:
        others = "A skill check, a monster, the adventure, a guided duel, and the house rules."
        evening = "Queue, showdown, standings, history and roster."
        station = "Camera, settings, help, self-test, phone pages, and switching off."
        return [
            self._next_up(),
            Row("Duel", self.to(Paces.for_duel), note="Two hucksters, with the last settings."),
            Row("Other fights", self.to(OtherFightsMenu), note=others),
            Row("Story games", self.to(StoryMenu), note="Tales told with cards."),
            Row("The evening", self.to(EveningMenu), requests_in_words(self.core), evening),
            Row("Station", self.to(StationMenu), note=station),
        ]

    def waiting_rows(self) -> list[Row]:
        """The games to resume, and the next challenge."""
        rows = [
            self._resume_row(match, view)
            for match in reversed(self.core.games.at_the_lane)
            if (view := match.latest.view)
        ]
        if queue := self.core.evening.queue.waiting:
            then = f"\nThen {short_title(queue[1])}" if len(queue) > 1 else ""
            start = self.opener(Paces.for_duel, self.core, queue[0])
            note = challenge_note(queue[0]) + then
            speech = "Next up,", *say_challenge(queue[0])
            rows.append(Row(f"Next up: {short_title(queue[0])}", start, "", note, speech))
        return rows

    def _resume_row(self, match: Match, view: GameView) -> Row:
        label = f"Resume {view.title}"
        prompt = match.latest.prompt
        whose = prompt.say_sides() if isinstance(prompt, FightPrompt) else ()
        return Row(label, partial(self.core.play, match), "", view.summary, (label, *whose))

    def spoken_title(self) -> Speech:
        offer = ("Press back for a guided duel.",) if self.offers_guide else ()
        return "Main menu.", *offer

    @property
    def offers_guide(self) -> bool:
        return is_guide_on_offer(self.core)

    def _next_up(self) -> Row:
        waiting = self.waiting_rows()
        if len(waiting) == 1:
            return waiting[0]
        if waiting:
            choose = self.opener(Pick, "Next up", waiting)
            return waiting[0]._replace(action=choose, value=f"+{len(waiting) - 1}")
        note = "Nobody is waiting. Add a challenge here."
        return Row("Next up", self.to(QueueMenu), "nobody", note)

    def controls(self) -> Controls:
        new_duel = Control("new duel", self.to(Paces.for_duel))
        stories = Control("story games", self.to(StoryMenu))
        controls = self.list.controls() | {Button.HIT: new_duel, Button.DODGE: stories}
        if self.offers_guide:
            controls[Button.BACK] = self.back("guided duel", self.to(Welcome))
        return controls

    def tick(self) -> Hashable:
        """Rests the cursor on Next up, or on Duel if nobody is, until the referee moves it."""
        core = self.core
        paused = core.games.at_the_lane
        place = _NEXT_UP_ROW if paused or core.evening.queue.waiting else _DUEL_ROW
        if core.plays != self._plays or self.list.place == self._resting_place:
            self.list.place = place
        self._plays = core.plays
        self._resting_place = place
        return (
            len(paused),
            core.evening_view().changes,
            core.requests.pending,
            core.cameras.working() is None,
            self.offers_guide,
        )
