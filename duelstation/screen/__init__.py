"""The screen and the voice: they draw and sound what the session gives them."""

from duelstation.screen.display import Display
from duelstation.screen.voice import announce
from duelstation.screen.window import Window
from duelstation.screen.wiring import open_menus

__all__ = ["Display", "Window", "announce", "frame_timing", "open_menus"]
