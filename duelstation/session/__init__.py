"""The running station without pygame: every mode, the public view and its events.

`session.py` joins it all. `main_menu.py` is the first mode, and leads to the folders `huckster/`,
`story/`, `evening/` and `station/`. A mode says what the buttons do; `screen/` draws it.
"""

from duelstation.session.core import (
    Machine,
    Match,
    Organiser,
    PacedEntries,
    PagesState,
    Unconfirmed,
)
from duelstation.session.modes import Callback, Mode, NameEntry
from duelstation.session.remote import Remote
from duelstation.session.session import Session
from duelstation.session.story.story_mode import StoryMode
from duelstation.session.view import PublicView, Show, Slide

__all__ = ["directions", "main_menu", "settings_menu", "view"]  # modules to import by name
