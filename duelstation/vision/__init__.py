"""From a camera frame to a reading, and from readings to a locked hand."""

from duelstation.cards import Wanted
from duelstation.vision._images import SUFFIXES, load_image
from duelstation.vision._live import LiveReader
from duelstation.vision._lock import WAITING_HINT, HandLock
from duelstation.vision._mirror import is_mirrored
from duelstation.vision._quality import brightness, sharpness
from duelstation.vision._reader import CardReader
from duelstation.vision._reading import Reading, SeenCard
from duelstation.vision._verdict import Locked
from duelstation.vision.inputs import Array

__all__ = [
    "SUFFIXES", "WAITING_HINT", "Array", "CardReader", "HandLock", "LiveReader", "Locked",
    "Reading", "SeenCard", "Wanted", "brightness", "is_mirrored", "load_image", "sharpness",
]  # fmt: skip
