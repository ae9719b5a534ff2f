"""The one settings file, and every setting that it may hold."""

from duelstation.settings.definitions import SETTINGS, default_text
from duelstation.settings.settings import Settings
