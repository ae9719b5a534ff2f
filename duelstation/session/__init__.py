"""The running station without pygame: every mode, the public view and its events.

`session.py` joins it all. `main_menu.py` is the first mode, and leads to the folders `huckster/`,
`story/`, `evening/` and `station/`. A mode says what the buttons do; `screen/` draws it.
"""

from duelstation.session.core.core import Machine, PagesState
from duelstation.session.core.match import Match
from duelstation.session.core.organiser import Organiser, Unconfirmed
from duelstation.session.core.pacing import PacedEntries
from duelstation.session.modes import Callback, Mode, NameEntry
from duelstation.session.remote import Remote
from duelstation.session.session import Session
from duelstation.session.story.story_mode import StoryMode
from duelstation.session.view import PublicView, Show, Slide

__all__ = [
    "Callback", "Machine", "Match", "Mode", "NameEntry", "Organiser", "PacedEntries", "PagesState",
    "PublicView", "Remote", "Session", "Show", "Slide", "StoryMode", "Unconfirmed", "directions",
    "main_menu", "settings_menu", "view",
]  # fmt: skip
