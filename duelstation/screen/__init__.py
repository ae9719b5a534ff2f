"""The screen and the voice: they draw and sound what the session gives them."""

from duelstation.screen.display import Display
from duelstation.screen.voice import announce, apply_sound_settings
from duelstation.screen.window import Window

__all__ = ["frame_timing"]  # modules to import by name
