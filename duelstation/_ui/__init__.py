"""The screen and the voice: they draw and sound what the session gives them."""

from duelstation._ui.display import Display
from duelstation._ui.voice import announce
from duelstation._ui.window import Window
from duelstation._ui.wiring import open_menus

__all__ = ["Display", "Window", "announce", "open_menus"]
