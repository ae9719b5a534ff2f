"""The running station without pygame: games in play, commands, the public view and its events."""

from duelstation.session.attract import Attract
from duelstation.session.background import BackgroundResult
from duelstation.session.cameras import CameraRequest, Cameras, Sight
from duelstation.session.check_mode import CheckMode
from duelstation.session.directions import Code, DirectionFinder, Directions
from duelstation.session.draft import Draft, Entrant, FightStarter
from duelstation.session.entries import (
    CardEntry,
    NameEntry,
    NumberEntry,
    Peek,
    SecretNumberEntry,
    within,
)
from duelstation.session.fight_menus import FightMenu
from duelstation.session.fight_mode import FightMode
from duelstation.session.game_mode import GameMode
from duelstation.session.keypad import Keypad
from duelstation.session.match import Match
from duelstation.session.menus import Confirm, LazyRows, Menu, Pick, Row, RowList
from duelstation.session.modes import Callback, Control, Controls, Mode, ModeStack
from duelstation.session.organiser import Organiser, Unconfirmed
from duelstation.session.pacing import PacedEntries
from duelstation.session.pages import Page, Paged, Pages
from duelstation.session.remote import Remote
from duelstation.session.second_edition_mode import SecondEditionMode
from duelstation.session.session import Session
from duelstation.session.stands import remember_cameras
from duelstation.session.stored_games import StoredGames
from duelstation.session.story_mode import StoryMode
from duelstation.session.tale_pages import TalePages
from duelstation.session.view import Cue, EveningView, Glow, Glows, Odds, PublicView, Show, Slide
from duelstation.session.way_out import STOP_QUESTION, Rescue, WayOut
