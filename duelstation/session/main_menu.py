"""The first screen: six rows, each always in its place."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.look import theme
from duelstation.screen import card_art
from duelstation.screen.canvas import Canvas
from duelstation.screen.screen import Screen
from duelstation.screen.widgets import draw_rows_and_panel
from duelstation.session import Control, Controls, Menu, Mode, Pick, Row, Session
from duelstation.session.evening.menu import EveningMenu
from duelstation.session.evening.queue import QueueMenu, challenge_note, short_title
from duelstation.session.huckster.menu import Fights
from duelstation.session.story.menu import StoryGames

_NEXT_UP, _DUEL = 0, 1  # their rows
_ROW_HEIGHT = 53


class MainMenu(Screen, Menu):
    """The way to every other screen, each of which it hands what that one needs."""

    title, allows_attract = "Duelstation", True

    def __init__(self, session: Session, fights: Fights, station: Callable[[], Mode]) -> None:
        self._session, self._fights, self._station = session, fights, station
        self._game_counts: object = None
        self._resting_place = _DUEL

    def rows(self) -> Sequence[Row]:
        opener, fights = self.opener, self._fights
        others = "A skill check, a monster, a boss, a practice, and the house rules."
        evening = "Queue, showdown, standings, history and roster."
        station = "Camera, settings, help, self-test, phone pages, and switching off."
        return [
            self._next_up(),
            Row("Duel", opener(fights.duel), note="Two hucksters, with the last settings."),
            Row("Other fights", opener(fights.menu), note=others),
            Row("Story games", self._story_games(), note="Tales told with cards."),
            Row("The evening", opener(self._evening), note=evening),
            Row("Station", opener(self._station), note=station),
        ]

    def waiting_rows(self) -> list[Row]:
        """The games to resume, and the next challenge."""
        session = self._session
        rows = [
            Row(f"Resume {view.title}", partial(session.play, match), note=view.summary)
            for match in reversed(session.games.waiting)
            if (view := match.latest.view)
        ]
        if queue := session.evening.queue.waiting:
            then = f"\nThen {short_title(queue[1])}" if len(queue) > 1 else ""
            start = self.opener(self._fights.challenge, queue[0])
            rows.append(
                Row(
                    f"Next up: {short_title(queue[0])}", start, note=challenge_note(queue[0]) + then
                )
            )
        return rows

    def _next_up(self) -> Row:
        session, waiting = self._session, self.waiting_rows()
        if len(waiting) == 1:
            return waiting[0]
        if waiting:
            choose, more = self.opener(Pick, "Next up", waiting), f"+{len(waiting) - 1}"
            return waiting[0]._replace(action=choose, value=more)
        queue = self.opener(QueueMenu, session.evening, session.organiser, self._fights.challenge)
        return Row("Next up", queue, "nobody", "Nobody is waiting. Add a challenge here.")

    def _story_games(self) -> Callable[[], object]:
        return self.opener(StoryGames, self._session.games, self._session.begin)

    def _evening(self) -> Mode:
        session = self._session
        duel = self._fights.challenge
        return EveningMenu(session.games, session.organiser, session.executor, duel, session.play)

    def controls(self) -> Controls:
        new_duel = Control("new duel", self.opener(self._fights.duel))
        stories = Control("story games", self._story_games())
        return self.list.controls() | {Button.HIT: new_duel, Button.DODGE: stories}

    def tick(self) -> Hashable:
        """Rests the cursor on Next up, or on Duel if nobody is, until the referee moves it."""
        session = self._session
        counts = session.games.begun, len(session.games.waiting)
        place = _NEXT_UP if session.games.waiting or session.evening.queue.waiting else _DUEL
        if counts != self._game_counts or self.list.place == self._resting_place:
            self.list.place = place
        self._game_counts, self._resting_place = counts, place
        return counts, session.evening.revision, session.cameras.working() is None

    def draw(self, canvas: Canvas) -> None:
        area = draw_rows_and_panel(canvas, self, _ROW_HEIGHT)
        card_art.draw_cards(canvas, card_art.DEAD_MANS_HAND, area.inset(22).strip(18, 86))
        canvas.paragraph(self.list.current.note, area.inset(16).strip(112, 132), 21)
        words, colour = "No camera: play on the buttons.", theme.DUST
        if self._session.cameras.working():
            words, colour = "The camera is ready.", theme.SAGE
        canvas.paragraph(words, area.inset(16).strip(254, 50), 17, colour)
