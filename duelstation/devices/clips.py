"""The voice's recordings. A clip's file is named for its words, which models/phrases.txt lists."""

import re
from pathlib import Path

CLIP_FOLDER = Path(__file__).with_name("voice")
_CLIPS = {path.stem: path for path in CLIP_FOLDER.glob("*.ogg")}


def clip_name(text: str) -> str:
    """The words alone, like `back_to_back`."""
    return "_".join(re.findall(r"\w+", text.lower()))


def clip_for(text: str) -> Path | None:
    """The clip that has these words, whatever their case and punctuation."""
    return _CLIPS.get(clip_name(text))
