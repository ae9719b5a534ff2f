"""Real card designs, from the card themes of GNOME Aisleriot and the KDE games."""

import subprocess
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np

from duelstation.vision.nets.inputs import GLYPHS
from duelstation.vision.seen.pose import Array

# Theme: its court letters and ace, and how many corners carry an index.
GNOME_THEMES = {
    "ancient_french": ("VDR1", 2),
    "anglo": ("JQKA", 2),
    "anglo_modern": ("JQKA", 2),
    "anglo_modern_4_color": ("JQKA", 2),
    "anglo_poker": ("JQKA", 2),
    "atlasnye": ("JQKA", 2),
    "bellot": ("JQKA", 2),
    "berlin": ("BDKA", 2),
    "bonded": ("JQKA", 4),
    "dondorf": ("JQKA", 4),
    "gnomangelo": ("JQKA", 2),
    "lattmann": ("BDKA", 2),
    "neoclassical": ("JQKA", 2),
    "orell": ("JQKA", 2),
    "paris": ("JQKA", 2),
    "plastic": ("JQKA", 2),
    "rheinland": ("BDKA", 2),
    "tigullio": ("JQKA", 2),
}
KDE_THEMES = ("jolly-royal", "ornamental", "penguins", "standard", "white")
_CARD_WIDTH = 300

Box = tuple[float, float, float, float]


@dataclass
class Sheet:
    name: str
    faces: dict[tuple[int, int], Array]  # by rank and suit
    letters: str
    corners: int
    rank_box: Box  # left, top, right, bottom, as fractions of the card
    suit_box: Box
    glyphs: dict[str, Array]
    pips: list[Array]
    backs: list[Array] = field(default_factory=list)


def load_sheets(folder: Path) -> list[Sheet]:
    gnome = [_load_gnome(next(folder.rglob(f"cards/{name}.svgz"))) for name in GNOME_THEMES]
    return gnome + [_load_kde(next(folder.rglob(f"svg-*/{name}.svgz"))) for name in KDE_THEMES]


def _render(path: Path, *options: str) -> Array:
    png = subprocess.run(["rsvg-convert", *options, path], capture_output=True, check=True).stdout
    return cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)


def _without_outline(card: Array) -> Array:
    """Screens draw a line around a card, which paper cards do not have."""
    card = card[6:-6, 6:-6, :3].copy()
    paper = np.median(card[4:10].reshape(-1, 3), axis=0)
    for rows in (slice(0, 10), slice(-10, None)):
        for columns in (slice(0, 10), slice(-10, None)):
            card[rows, columns] = paper
    return cv2.copyMakeBorder(card, 9, 9, 9, 9, cv2.BORDER_CONSTANT, value=paper.tolist())


def _load_gnome(path: Path) -> Sheet:
    """One picture of 13 by 5 cards: a row for each suit, ace first, then jokers and the back."""
    sheet = _render(path, "-b", "white", "-w", str(13 * _CARD_WIDTH))
    height = sheet.shape[0] / 5

    def cell(row: int, column: int) -> Array:
        top, left = round(row * height), column * _CARD_WIDTH
        return _without_outline(sheet[top : top + int(height), left : left + _CARD_WIDTH])

    faces = {(rank, suit): cell(suit, (rank + 1) % 13) for rank in range(13) for suit in range(4)}
    design = _measured(path.stem, faces, *GNOME_THEMES[path.stem])
    return replace(design, backs=[cell(4, 2)])


def _load_kde(path: Path) -> Sheet:
    """One drawing, in which each card has a name such as `jack_club`."""

    def card(name: str) -> Array:
        # Hidden parts can make a card's bounds far larger than the card, so it is measured first.
        drawn = cv2.boundingRect(_render(path, "-i", name, "-z", "1")[..., 3])[2]
        picture = _render(path, "-i", name, "-z", str(_CARD_WIDTH / drawn))
        left, top, width, height = cv2.boundingRect((picture[..., 3] > 240).astype(np.uint8))
        picture = picture[top : top + height, left : left + width]
        return _without_outline(cv2.resize(picture, (_CARD_WIDTH, round(1.45 * _CARD_WIDTH))))

    ranks = [*map(str, range(2, 11)), "jack", "queen", "king", "1"]
    faces = {
        (rank, suit): card(f"{rank_name}_{suit_name}")
        for rank, rank_name in enumerate(ranks)
        for suit, suit_name in enumerate(["club", "diamond", "heart", "spade"])
    }
    return _measured(path.stem, faces, "JQKA", 2)


def _measured(name: str, faces: dict[tuple[int, int], Array], letters: str, corners: int) -> Sheet:
    """Finds the index on the three of spades, and cuts out the design's glyphs and pips."""
    three = faces[1, 3]
    rank_box, suit_box = sorted(_blots(three, (0, 0, 0.3, 0.45))[:2], key=lambda box: box[1])
    around_rank = (0, 0, rank_box[2] + 0.045, suit_box[1] + 0.01)
    glyphs = {
        name: _ink_within(faces[rank, 3], around_rank)
        for rank, name in enumerate((*GLYPHS[:9], *letters))
    }
    pips = [_ink_within(faces[1, suit], (0.28, 0.33, 0.72, 0.67)) for suit in range(4)]
    return Sheet(name, faces, letters, corners, rank_box, suit_box, glyphs, pips)


def _ink(card: Array) -> Array:
    darkest = card.min(axis=2).astype(np.float32)
    paper = darkest[0, 0]
    ink = np.percentile(darkest, 1)
    return np.clip((paper - darkest) * 255 / (paper - ink + 1), 0, 255).astype(np.uint8)


def _blots(card: Array, area: Box) -> list[Box]:
    """Boxes of the patches of ink that lie wholly inside `area`, largest first."""
    _, _, stats, _ = cv2.connectedComponentsWithStats((_ink(card) > 110).astype(np.uint8))
    height, width = card.shape[:2]
    boxes = [
        (x / width, y / height, (x + w) / width, (y + h) / height)
        for x, y, w, h, pixels in sorted(stats[1:].tolist(), key=lambda row: -row[4])
        if pixels > 60
    ]
    left, top, right, bottom = area
    return [b for b in boxes if b[0] >= left and b[1] >= top and b[2] <= right and b[3] <= bottom]


def _ink_within(card: Array, area: Box) -> Array:
    """The ink inside `area`, or an empty array where it runs into the card's picture."""
    boxes = np.array(_blots(card, area))
    if not len(boxes):
        return np.zeros((0, 0), np.uint8)
    size = card.shape[1::-1]
    left, top = np.rint(boxes[:, :2].min(axis=0) * size).astype(int)
    right, bottom = np.rint(boxes[:, 2:].max(axis=0) * size).astype(int)
    return _ink(card)[top:bottom, left:right].copy()
