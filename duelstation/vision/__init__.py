"""From a camera frame to a reading, and from readings to a locked hand."""

from duelstation.cards import Wanted
from duelstation.vision import teaching
from duelstation.vision.images import SUFFIXES, load_image
from duelstation.vision.live import LiveReader
from duelstation.vision.locking.lock import ASIDE_HINT, FOREIGN_HINT, WAITING_HINT
from duelstation.vision.locking.verdict import Locked
from duelstation.vision.nets.load import load_every_network
from duelstation.vision.pack import ORDINARY, UNO, Pack, TaughtCard
from duelstation.vision.quality import brightness, is_mirrored, sharpness
from duelstation.vision.reader import CardReader
from duelstation.vision.seen.pose import Array
from duelstation.vision.seen.reading import Reading, SeenCard

__all__ = [
    "ASIDE_HINT", "FOREIGN_HINT", "ORDINARY", "SUFFIXES", "UNO", "WAITING_HINT", "Array",
    "CardReader", "LiveReader", "Locked", "Pack", "Reading", "SeenCard", "TaughtCard", "Wanted",
    "brightness", "is_mirrored", "load_every_network", "load_image", "sharpness", "teaching",
]  # fmt: skip
