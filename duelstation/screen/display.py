"""Draws the session whenever it has changed or is moving, and lights the lamps."""

from collections.abc import Callable, Hashable

from duelstation.games.huckster import CheckView, FightView
from duelstation.games.story import StoryView
from duelstation.look import theme
from duelstation.screen import chrome
from duelstation.screen.attract import draw_slide
from duelstation.screen.canvas import BODY_BOTTOM, Box
from duelstation.screen.drawings import draw_mode
from duelstation.screen.entry import draw_margin_frame
from duelstation.screen.guide import LESSON_HEIGHT, draw_lesson
from duelstation.screen.huckster.check_board import draw_check
from duelstation.screen.huckster.fight_board import draw_fight
from duelstation.screen.huckster.sides import draw_strip
from duelstation.screen.huckster.stage import STAGE_BOTTOM
from duelstation.screen.motion import Motion, Motions
from duelstation.screen.picture import take_picture
from duelstation.screen.story.board import StoryBoard
from duelstation.screen.window import Window
from duelstation.session import Keyboard, Mode, PublicView, Session, StoryMode
from duelstation.session.attract import Attract
from duelstation.session.huckster.check_mode import CheckMode
from duelstation.session.huckster.fight_mode import FightMode
from duelstation.session.settings_menu import MarginEntry
from duelstation.session.view import Glow, Glows

_STRIP_HEIGHT = 70
_BLINK_SECONDS = 1.0
_FLASH_SECONDS = 0.15
_SIGHT_SECONDS = 1 / 8  # between whole redraws for the marks and hints of a new sight


class Display:
    """The screen's picture. `frames` counts those drawn, and `drawn_at` is the last one's time."""

    def __init__(self, session: Session, window: Window, keyboard: Keyboard) -> None:
        self._session = session
        self.window = window
        self._keyboard = keyboard
        self._story_board = StoryBoard()
        self.frames = 0
        self.drawn_at = 0.0
        self._drawn: object = None
        self._drawn_sight = session.cameras.sight

    def take_picture(self) -> Callable[[], str]:
        return take_picture(self.window.canvas.surface)

    def refresh(self, change: Hashable) -> None:
        """Draws what is new. `change` is what the session's update gave."""
        session = self._session
        self.window.place(session.settings["screen.rotation"], session.settings["screen.margin"])
        canvas = self.window.canvas
        mode = session.modes.top
        notice = session.modes.notice
        view = session.view
        now = session.clock()
        self._light_lamps(view.lamps, now)
        button, pressed_at = session.last_press
        pressed = button if now < pressed_at + _FLASH_SECONDS else None
        warning = " · ".join(filter(None, [view.warning, mode.warning()]))
        cameras = [(feed.latest is None, feed.problem) for feed in session.cameras.feeds]
        sight = session.cameras.sight
        motions = Motions()
        if mode is session.game:
            motions = Motions.of(view.show, now, session.settings["screen.motion"])
            # A board shows no list of the evening's, so a phone's game need not redraw it.
            view = view._replace(evening=view.evening._replace(changes=0))
        content = mode, change, view, session.attempts, pressed, notice, warning, cameras, motions
        picture = canvas, content
        is_sight_due = sight is not self._drawn_sight and now - self.drawn_at >= _SIGHT_SECONDS
        if picture == self._drawn and not is_sight_due:
            # On its own, a new camera picture would paint over whatever is flying across it.
            if canvas.preview and motions == Motions() and canvas.preview.update():
                self.window.show(canvas.preview.area)
            return
        self._drawn = None  # so that a fault in the drawing is met again
        if lesson := mode.coaching():
            with canvas.below(LESSON_HEIGHT):
                self._draw_body(mode, view, motions)
            draw_lesson(canvas, lesson)
        else:
            self._draw_body(mode, view, motions)
        foot = STAGE_BOTTOM if isinstance(mode, FightMode) else BODY_BOTTOM
        chrome.draw_status(canvas, notice, warning, view.keeps_video, foot)
        if not isinstance(mode, Attract):
            chrome.draw_buttons(canvas, mode.controls(), pressed, self._keyboard.labels(), foot)
        if isinstance(mode, MarginEntry):
            draw_margin_frame(canvas)
        self.window.show()
        self._drawn = picture
        self.drawn_at = now
        self._drawn_sight = sight
        self.frames += 1
        session.failsafe.all_is_well()

    def _light_lamps(self, glows: Glows, now: float) -> None:
        """A lamp blinks for "your throw", and is steady for a locked hand."""
        is_blink_on = now % _BLINK_SECONDS < _BLINK_SECONDS / 2
        for lamp, glow in zip(self._session.machine.lamps, glows, strict=True):
            lamp.show(glow is Glow.LOCKED or (glow is Glow.YOUR_THROW and is_blink_on))

    def _draw_body(self, mode: Mode, view: PublicView, motions: Motions) -> None:
        canvas = self.window.canvas
        fight = view.game if isinstance(view.game, FightView) else None
        if fight and isinstance(mode, FightMode):
            draw_fight(canvas, mode, fight, view, motions)
            return
        look = view.game.scene.look if isinstance(view.game, StoryView) else mode.look
        canvas.clear(theme.BOSS_WALL if fight and fight.has_boss else theme.WALL, look)
        if isinstance(mode, Attract):
            draw_slide(canvas, mode.slide, view.evening.showdown)
        elif fight and not mode.coaching():  # a lesson has the strip's place
            draw_strip(canvas, fight, Box(8, 5, canvas.area.w - 16, _STRIP_HEIGHT - 5))
            with canvas.below(_STRIP_HEIGHT):
                self._draw_mode(mode, view, motions.latest)
        else:
            self._draw_mode(mode, view, motions.latest)

    def _draw_mode(self, mode: Mode, view: PublicView, motion: Motion) -> None:
        canvas = self.window.canvas
        match mode, view.game:
            case CheckMode() as draw, CheckView() as check:
                draw_check(canvas, draw, check, view.show, motion)
            case StoryMode() as game, StoryView() as story:
                self._story_board.draw(canvas, game, story, view.show, motion)
            case _:
                draw_mode(canvas, mode)
