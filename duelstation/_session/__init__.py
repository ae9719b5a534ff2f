"""The running station without pygame: games in play, commands, the public view and its events."""

from duelstation._session.attract import Attract
from duelstation._session.background import BackgroundResult
from duelstation._session.cameras import CameraRequest, Cameras, Sight
from duelstation._session.check_mode import CheckMode
from duelstation._session.directions import Code, DirectionFinder, Directions
from duelstation._session.draft import Draft, Entrant, FightStarter
from duelstation._session.entries import (
    CardEntry,
    NameEntry,
    NumberEntry,
    Peek,
    SecretNumberEntry,
    within,
)
from duelstation._session.fight_menus import FightMenu
from duelstation._session.fight_mode import FightMode
from duelstation._session.game_mode import GameMode
from duelstation._session.keypad import Keypad
from duelstation._session.match import Match
from duelstation._session.menus import Confirm, LazyRows, Menu, Pick, Row, RowList
from duelstation._session.modes import Callback, Control, Controls, Mode, ModeStack
from duelstation._session.organiser import Organiser, Unconfirmed
from duelstation._session.pacing import PacedEntries
from duelstation._session.pages import Page, Paged, Pages
from duelstation._session.remote import Remote
from duelstation._session.second_edition_mode import SecondEditionMode
from duelstation._session.session import Session
from duelstation._session.stands import remember_cameras
from duelstation._session.stored_games import StoredGames
from duelstation._session.story_mode import StoryMode
from duelstation._session.tale_pages import TalePages
from duelstation._session.view import Cue, EveningView, Glow, Glows, Odds, PublicView, Show, Slide
from duelstation._session.way_out import STOP_QUESTION, Rescue, WayOut
