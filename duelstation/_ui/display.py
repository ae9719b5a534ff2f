"""Draws the session whenever it has changed, and lights the lamp."""

from collections.abc import Hashable

import pygame

from duelstation import _session as modes
from duelstation._session import Mode, PublicView, Session
from duelstation._ui import chrome, entry, widgets
from duelstation._ui.huckster.check_board import draw_check
from duelstation._ui.huckster.fight_board import dance_beat, draw_fight
from duelstation._ui.picture import take_picture
from duelstation._ui.screen import Screen
from duelstation._ui.story_board import StoryBoard
from duelstation._ui.window import Window
from duelstation.devices.lamp import Lamp
from duelstation.games.huckster import CheckView, FightView
from duelstation.games.story import StoryView

_FLASH_SECONDS = 0.15
_SIGHT_SECONDS = 1 / 8  # between whole redraws for the marks and hints of a new sight


class Display:
    """The screen's picture. `frames` counts those drawn, and `drawn_at` is the last one's time."""

    take_picture = staticmethod(take_picture)

    def __init__(self, session: Session, window: Window, lamp: Lamp, show_keys: bool) -> None:
        self._session, self.window, self._lamp, self._show_keys = session, window, lamp, show_keys
        self._story_board = StoryBoard()
        self.frames, self.drawn_at = 0, 0.0
        self._drawn: object = None
        self._drawn_sight = session.cameras.sight

    def refresh(self, change: Hashable) -> None:
        """Draws what is new. `change` is what the session's update gave."""
        session, canvas = self._session, self.window.canvas
        mode, notice = session.modes.top, session.modes.notice
        view, now = session.view, session.clock()
        self._lamp.show(view.is_lamp_lit)
        button, pressed_at = session.last_press
        pressed = button if now < pressed_at + _FLASH_SECONDS else None
        warning = " · ".join(filter(None, [view.warning, mode.warning()]))
        cameras = [(feed.latest is None, feed.problem) for feed in session.cameras.feeds]
        beat, sight = dance_beat(view.game, now), session.cameras.sight
        picture = mode, change, view, session.attempts, pressed, notice, warning, cameras, beat
        is_sight_due = sight is not self._drawn_sight and now - self.drawn_at >= _SIGHT_SECONDS
        if picture == self._drawn and not is_sight_due:
            if canvas.preview and canvas.preview.update():
                pygame.display.update(canvas.preview.area)
            return
        self._drawn = None  # so that a fault in the drawing is met again
        canvas.clear()
        self._draw(mode, view, beat)
        chrome.draw_status(canvas, notice, warning)
        chrome.draw_buttons(canvas, mode.controls(), pressed, self._show_keys)
        pygame.display.flip()
        self._drawn, self.drawn_at, self._drawn_sight = picture, now, sight
        self.frames += 1
        session.failsafe.all_is_well()

    def _draw(self, mode: Mode, view: PublicView, beat: int) -> None:
        canvas = self.window.canvas
        match mode, view.game:
            case Screen() as screen, _:
                screen.draw(canvas)
            case modes.FightMode() as duel, FightView() as fight:
                draw_fight(canvas, duel, fight, view, beat)
            case modes.CheckMode() as draw, CheckView() as check:
                draw_check(canvas, draw, check)
            case modes.StoryMode() as game, StoryView() as story:
                self._story_board.draw(canvas, game, story)
            case modes.Pick() as pick, _:
                widgets.draw_pick(canvas, pick)
            case modes.Menu() as menu, _:
                widgets.draw_menu(canvas, menu)
            case modes.Confirm() as confirm, _:
                widgets.draw_confirm(canvas, confirm)
            case modes.Pages() as pages, _:
                widgets.draw_pages(canvas, pages)
            case modes.NumberEntry() as number, _:
                entry.draw_number(canvas, number)
            case modes.CardEntry() as cards, _:
                entry.draw_cards(canvas, cards)
            case modes.NameEntry() as name, _:
                entry.draw_name(canvas, name)
