"""The running station without pygame: games in play, commands, the public view and its events."""

from duelstation.session.attract import Attract
from duelstation.session.background import BackgroundResult
from duelstation.session.camera.cameras import CameraRequest, Cameras, Sight
from duelstation.session.camera.stands import remember_cameras
from duelstation.session.core.match import Match
from duelstation.session.core.organiser import Organiser, Unconfirmed
from duelstation.session.core.pacing import PacedEntries
from duelstation.session.core.stored_games import StoredGames
from duelstation.session.core.way_out import STOP_QUESTION, Rescue, WayOut
from duelstation.session.directions import Code, DirectionFinder, Directions
from duelstation.session.huckster.check_mode import CheckMode
from duelstation.session.huckster.draft import Draft, Entrant, FightStarter
from duelstation.session.huckster.fight_menus import FightMenu
from duelstation.session.huckster.fight_mode import FightMode
from duelstation.session.modes.entries import (
    CardEntry,
    NameEntry,
    NumberEntry,
    Peek,
    SecretNumberEntry,
    within,
)
from duelstation.session.modes.menus import Confirm, LazyRows, Menu, Pick, Row, RowList
from duelstation.session.modes.mode import Callback, Control, Controls, Mode, ModeStack
from duelstation.session.modes.paged import Page, Paged, Pages
from duelstation.session.play.game_mode import GameMode
from duelstation.session.remote import Remote
from duelstation.session.second_edition_mode import SecondEditionMode
from duelstation.session.session import Session
from duelstation.session.story.keypad import Keypad
from duelstation.session.story.story_mode import StoryMode
from duelstation.session.story.tale_pages import TalePages
from duelstation.session.view import Cue, EveningView, Glow, Glows, Odds, PublicView, Show, Slide
