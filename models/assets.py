"""Turns the fetched packages into glyphs, suit signs, card art and backgrounds."""

import random
import string
import zlib
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from duelstation.vision import Array
from models.sheets import Sheet, load_sheets

CHARACTERS = string.ascii_letters + string.digits
CYRILLIC_QUEEN = "Д"  # the other Russian letters, В, К and Т, have Latin shapes
_SUITS = "♣♦♥♠"
_STARS = "★☆✪✯✶✭"
_FACES_PER_PACKAGE = {"urw-base35": 12, "texgyre": 12, "ldco": 10, "cmu": 8}
# Symbol faces put other shapes on the letters' code points; hairlines vanish in print.
_UNFIT_FACES = "symbol d050000 thin hair extralight math initial key arrow".split()
_HELD_OUT_SHEETS = ("orell", "tigullio", "rheinland", "jolly-royal", "penguins")

Font = dict[str, Array]


@dataclass
class Assets:
    fonts: list[Font] = field(default_factory=list)
    suit_sets: list[list[Array]] = field(default_factory=list)
    stars: list[Array] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    backs: list[Array] = field(default_factory=list)
    photographs: list[Array] = field(default_factory=list)
    things: list[Array] = field(default_factory=list)  # BGRA


def build_assets(folder: Path) -> tuple[Assets, Assets]:
    """The assets for training, and those kept out of it for measuring."""
    training, held_out = Assets(), Assets()

    def share_of(name: str) -> Assets:
        return held_out if zlib.crc32(name.encode()) % 8 == 0 else training

    for package in sorted((folder / "fonts").iterdir()):
        _add_fonts(package, share_of(package.name))
    held_out.stars = training.stars
    for sheet in load_sheets(folder / "cards"):
        share = held_out if sheet.name in _HELD_OUT_SHEETS else training
        share.sheets.append(sheet)
        share.backs += sheet.backs
        if all(pip.size for pip in sheet.pips):
            share.suit_sets.append(sheet.pips)
    seen = set()
    for path in sorted((folder / "photographs").rglob("*")):
        # A wallpaper comes in several sizes, all under one folder.
        parts = path.parts
        name = parts[parts.index("contents") - 1] if "contents" in parts else path.stem
        if name not in seen and (photograph := _photograph(path)) is not None:
            seen.add(name)
            share_of(name).photographs.append(photograph)
    for path in sorted((folder / "things").rglob("*.png")):
        if (thing := _thing(path)) is not None:
            share_of(path.stem).things.append(thing)
    return training, held_out


def _add_fonts(package: Path, assets: Assets) -> None:
    paths = sorted(p for p in package.rglob("*") if p.suffix in (".ttf", ".otf", ".woff"))
    paths = [path for path in paths if path.is_file()]
    random.Random(package.name).shuffle(paths)
    paths.sort(key=lambda path: any(word in path.name.lower() for word in ("ital", "obli")))
    faces_left = _FACES_PER_PACKAGE.get(package.name, 3)
    suit_sets_left = 2
    for path in paths:
        covered = set(map(chr, TTFont(path, lazy=True).getBestCmap() or ()))
        face = ImageFont.truetype(path, 96)
        if suit_sets_left and covered >= set(_SUITS):
            suits = [_render(face, sign) for sign in _SUITS]
            if all(sign.size and sign.mean() > 105 for sign in suits):
                assets.suit_sets.append(suits)
                suit_sets_left -= 1
            assets.stars += [_render(face, star) for star in _STARS if star in covered]
        fit = not any(word in path.name.lower() for word in _UNFIT_FACES)
        if faces_left and fit and covered >= set(CHARACTERS):
            font = {character: _render(face, character) for character in CHARACTERS}
            if all(glyph.size for glyph in font.values()):
                if CYRILLIC_QUEEN in covered and (queen := _render(face, CYRILLIC_QUEEN)).size:
                    font[CYRILLIC_QUEEN] = queen
                assets.fonts.append(font)
                faces_left -= 1


def _render(face: ImageFont.FreeTypeFont, character: str) -> Array:
    page = Image.new("L", (260, 260))
    ImageDraw.Draw(page).text((60, 50), character, fill=255, font=face)
    box = page.getbbox()
    return np.array(page.crop(box)) if box else np.zeros((0, 0), np.uint8)


def _photograph(path: Path) -> Array | None:
    if path.suffix not in (".jpg", ".png") or not path.is_file() or path.stat().st_size < 25_000:
        return None
    # OpenCV's tutorials include pictures of playing cards, which must not be taught as clutter.
    if "card" in path.name.lower():
        return None
    image = cv2.imread(str(path))
    if image is None or min(image.shape[:2]) < 240 or (image.min(axis=2) > 245).mean() > 0.45:
        return None
    scale = min(1.0, 1100 / max(image.shape))
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _thing(path: Path) -> Array | None:
    if "card" in str(path.relative_to(path.parents[3])).lower():
        return None
    with Image.open(path) as image:
        thing = image.convert("RGBA")
    thing.thumbnail((256, 256))
    return cv2.cvtColor(np.asarray(thing), cv2.COLOR_RGBA2BGRA)
