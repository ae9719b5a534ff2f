"""Checks that an installed station has its weights, fonts, voice and pages, and starts."""

import os
import tempfile
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import cv2

import duelstation
from duelstation.cards import parse_cards
from duelstation.look import fan, looks
from duelstation.station import Station
from duelstation.vision import CardReader

package = Path(duelstation.__file__).parent
assert "site-packages" in package.parts, package
clips = os.listdir(Path(__file__).parents[1] / "duelstation" / "devices" / "voice")
assert {path.name for path in package.rglob("*.ogg")} == set(clips)
assert all(any(package.rglob(font)) for font in looks.FACES)
assert all(any(package.rglob(f"{page}.html")) for page in ("audience", "organiser"))
with tempfile.TemporaryDirectory() as data, Station(Path(data), cameras=[]) as station:
    station.step()
    hand = parse_cards("Ks Th 7d 4c As")
    assert CardReader().read(fan.draw_fan(hand)).cards == hand
print(f"The installed wheel starts and reads a hand with OpenCV {cv2.__version__}.")
