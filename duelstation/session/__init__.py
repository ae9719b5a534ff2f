"""The running station without pygame: every mode, the public view and its events.

`session.py` joins it all. `main_menu.py` is the first mode, and leads to the folders `huckster/`,
`story/`, `evening/` and `station/`. A mode says what the buttons do; `screen/` draws it.
`away/` gives the same modes to phones.
"""

from duelstation.session.away import AwayView, MovedOn, PhotographReader
from duelstation.session.core import (
    Machine,
    Match,
    Organiser,
    PacedEntries,
    PagesState,
    Request,
    Unconfirmed,
)
from duelstation.session.huckster.check_setup import new_check, put_to
from duelstation.session.huckster.draft import Draft
from duelstation.session.keyboard import Keyboard
from duelstation.session.modes import Callback, Mode, NameEntry
from duelstation.session.remote import Remote
from duelstation.session.session import Session
from duelstation.session.story.story_mode import StoryMode
from duelstation.session.view import EveningView, PublicView, Show, Slide

# Modules to import by name.
__all__ = ["attract", "directions", "main_menu", "settings_menu", "view"]
