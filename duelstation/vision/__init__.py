"""From a camera frame to a reading, and from readings to a locked hand."""

from duelstation.cards import Wanted
from duelstation.vision.images import SUFFIXES, load_image
from duelstation.vision.inputs import Array
from duelstation.vision.live import LiveReader
from duelstation.vision.lock import WAITING_HINT
from duelstation.vision.quality import brightness, is_mirrored, sharpness
from duelstation.vision.reader import CardReader
from duelstation.vision.reading import Reading, SeenCard
from duelstation.vision.verdict import Locked

__all__ = [
    "SUFFIXES", "WAITING_HINT", "Array", "CardReader", "LiveReader", "Locked",
    "Reading", "SeenCard", "Wanted", "brightness", "is_mirrored", "load_image", "sharpness",
]  # fmt: skip
