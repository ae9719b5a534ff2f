"""The pictures in the journal: taught cards' faces, and foes' portraits.

Each is a fact of its own, which others only name. So a change to a pack or a foe is small, and its
undoing needs no second copy of a picture.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from io import BytesIO
from itertools import islice
from pathlib import Path, PureWindowsPath

from duelstation.errors import ImageError
from duelstation.journal import ADVENTURE, CHANGE, FACE, PACK, FactStore

MAX_KB = 64
EMBEDDED = "data:image/jpeg;base64,"
_PORTRAIT_SIDE = 360  # pixels
_CHANGES_KEPT = 5


@dataclass
class Pictures:
    _store: FactStore

    def jpeg(self, picture_id: str) -> bytes | None:
        """Any thread may ask."""
        fact = self._store.contents.facts[FACE].get(picture_id)
        return b64decode(fact["jpeg"]) if fact else None

    def add(self, jpegs: Mapping[str, bytes]) -> None:
        """Stores these by their ids. Any that are no longer needed go first."""
        facts = self._store.contents.facts
        changes = [facts[CHANGE][number]["edits"] for number in sorted(facts[CHANGE], key=int)]
        needed = [facts[PACK], facts[ADVENTURE]]
        for kind, mark in (PACK, ""), (ADVENTURE, '"picture"'):
            of_kind = (edits for edits in reversed(changes) if any(e[0][0] == kind for e in edits))
            needed += islice((one for one in of_kind if mark in json.dumps(one)), _CHANGES_KEPT)
        strings = set(json.dumps(needed).split('"'))  # an edit may hold an id at any depth
        spare = dict.fromkeys(facts[FACE].keys() - strings)
        new = {key: {"jpeg": b64encode(jpeg).decode()} for key, jpeg in jpegs.items()}
        self._store.set_facts(FACE, spare | new)


@dataclass
class NewPictures:
    """Foes' portraits on their way in, from files in a `folder` or from text."""

    folder: Path | None = None
    jpegs: dict[str, bytes] = field(default_factory=dict)

    def add(self, source: str) -> str:
        """The picture's id; or nothing, for a file's name when there is no folder."""
        if source.startswith(EMBEDDED):
            try:
                jpeg = _portrait(BytesIO(b64decode(source.removeprefix(EMBEDDED))))
            except ValueError:
                raise ImageError("it is cut short or damaged") from None
        elif self.folder:
            jpeg = _portrait(_within(self.folder, source))
        else:
            return ""
        picture_id = sha256(jpeg).hexdigest()[:16]
        self.jpegs[picture_id] = jpeg
        return picture_id


def _within(folder: Path, name: str) -> Path:
    """Everyone is shown the picture, so a file from elsewhere must not be made one."""
    path = folder.joinpath(*PureWindowsPath(name).parts).resolve()
    if not path.is_relative_to(folder.resolve()):
        raise ImageError("it must be in the adventure's folder")
    return path


def _portrait(source: Path | BytesIO) -> bytes:
    import cv2  # both are slow to import

    from duelstation.vision import load_image

    image = load_image(source, "it")  # a file's name may give away the foe's
    scale = min(1, _PORTRAIT_SIDE / max(image.shape))
    size = [max(1, round(side * scale)) for side in image.shape[1::-1]]
    image = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    jpegs = (cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, q])[1] for q in (85, 60, 20))
    return bytes(next(jpeg for jpeg in jpegs if len(jpeg) <= MAX_KB * 1000))
