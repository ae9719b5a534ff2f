"""From a camera frame to a reading, and from readings to a locked hand."""

from duelstation.vision._images import load_image
from duelstation.vision._live import LiveReader
from duelstation.vision._lock import HandLock
from duelstation.vision._reader import CardReader
from duelstation.vision._reading import Reading, SeenCard
from duelstation.vision._verdict import Locked, Wanted

__all__ = [
    "CardReader",
    "HandLock",
    "LiveReader",
    "Locked",
    "Reading",
    "SeenCard",
    "Wanted",
    "load_image",
]
