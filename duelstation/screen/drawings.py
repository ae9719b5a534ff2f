"""Which function draws each kind of mode. Games in play are drawn from the public view instead."""

from collections.abc import Callable
from typing import Any

from duelstation.screen import entry, widgets
from duelstation.screen.attract import draw_reveal
from duelstation.screen.bracket import draw_bracket_pages
from duelstation.screen.canvas import Canvas
from duelstation.screen.guide import draw_verdicts
from duelstation.screen.huckster import setup
from duelstation.screen.station import camera_setup, self_test
from duelstation.screen.station.deck_check import draw_deck_check
from duelstation.screen.station.key_learning import draw_key_learning
from duelstation.screen.station.phone_pages import draw_phone_pages
from duelstation.screen.station.teaching import draw_teaching
from duelstation.session import modes
from duelstation.session.evening.draw import DrawReveal
from duelstation.session.evening.showdown import BracketPages
from duelstation.session.huckster.check_setup import CheckSetup
from duelstation.session.huckster.foe_setup import FoeSetup
from duelstation.session.huckster.guide.verdict import Verdicts
from duelstation.session.huckster.paces import Paces
from duelstation.session.main_menu import MainMenu
from duelstation.session.station.button_test import ButtonTest
from duelstation.session.station.camera_setup import CameraSetup
from duelstation.session.station.camera_sides import CameraSides
from duelstation.session.station.deck_check import DeckCheck
from duelstation.session.station.key_learning import KeyLearning
from duelstation.session.station.phone_pages import PhonePages
from duelstation.session.station.self_test import SelfTest
from duelstation.session.station.teaching import Teaching

DRAWINGS: dict[type, Callable[[Canvas, Any], None]] = {
    modes.Menu: widgets.draw_menu,
    MainMenu: widgets.draw_main_menu,
    modes.Pick: widgets.draw_pick,
    modes.Confirm: widgets.draw_confirm,
    modes.Wait: widgets.draw_wait,
    modes.TextPages: widgets.draw_pages,
    modes.PagedTable: widgets.draw_table,
    DrawReveal: draw_reveal,
    BracketPages: draw_bracket_pages,
    modes.NumberEntry: entry.draw_number,
    modes.CardEntry: entry.draw_cards,
    modes.NameEntry: entry.draw_name,
    Paces: setup.draw_paces,
    FoeSetup: setup.draw_foe_setup,
    CheckSetup: setup.draw_check_setup,
    CameraSetup: camera_setup.draw_camera_setup,
    CameraSides: camera_setup.draw_camera_sides,
    DeckCheck: draw_deck_check,
    Teaching: draw_teaching,
    SelfTest: self_test.draw_self_test,
    ButtonTest: self_test.draw_button_test,
    KeyLearning: draw_key_learning,
    Verdicts: draw_verdicts,
    PhonePages: draw_phone_pages,
}


def draw_mode(canvas: Canvas, mode: modes.Mode) -> None:
    """A mode with no drawing of its own gets that of the kind that it is made from."""
    kind = next(kind for kind in type(mode).__mro__ if kind in DRAWINGS)
    DRAWINGS[kind](canvas, mode)
