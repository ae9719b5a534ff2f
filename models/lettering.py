"""Words, and letter shapes beyond those that the fonts have."""

import cv2
import numpy as np

from duelstation.vision import Array
from models.assets import Font
from models.chance import Chance
from models.ink import aspect, in_a_row, sized, weighted

_LETTERS_BY_USE = "eeeeeaaaoooiiitttnnrrrsshhllddcumwfgypbvkjxqz"
_NEAR_CARDS = """
    poker poker poker power token tower maker baker jack jacks jury june john join jolly
    cards playing bridge casino rummy deck king queen ace club index jumbo made linen
    saloon wanted sheriff hotel dollar rules dealer
""".split()


def restyled(mask: Array, chance: Chance) -> Array:
    """The same glyph as another designer might draw it: waist higher, bowl wider, and so on."""
    height, width = mask.shape
    x, y = np.meshgrid(*(np.linspace(0, 1, side, dtype=np.float32) for side in (width, height)))

    def bent(line: Array, bow: float, wave: float) -> Array:
        bowed = line + np.sin(np.pi * line) * chance.gauss(0, bow)
        return bowed + np.sin(2 * np.pi * line) * chance.gauss(0, wave)

    across = bent(x, 0.03, 0.025)
    down = bent(y, 0.055, 0.02)
    return cv2.remap(mask, across * (width - 1), down * (height - 1), cv2.INTER_LINEAR)


def any_word(chance: Chance) -> str:
    """Anything but JOKER, and often something that a card box says or that looks much like it."""
    word = "".join(chance.choices(_LETTERS_BY_USE, k=chance.randint(2, 8)))
    if chance.maybe(0.35) or "jok" in word:
        word = chance.choice(_NEAR_CARDS)
    if chance.maybe(0.1):
        word = str(chance.randrange(10_000))
    return chance.choice([word, word.title(), word.upper(), word.upper()])


def line(font: Font, text: str, height: float, chance: Chance) -> Array:
    """`text` with capitals `height` pixels high."""
    space = np.zeros((1, 22), np.uint8)
    row = in_a_row([font.get(letter, space) for letter in text], chance.randint(3, 16))
    scale = height / font["K"].shape[0]
    return sized(row, row.shape[1] * scale * chance.uniform(0.75, 1.05), row.shape[0] * scale)


def stacked(font: Font, word: str, length: float, chance: Chance) -> Array:
    """Upright letters, one under another."""
    weight = chance.randint(0, 3)
    gap = chance.randint(5, 22)
    rows = []
    for letter in word:
        mask = weighted(font[letter], weight)
        mask = sized(mask, 60 * min(1.2, aspect(mask)), 60)
        spare = 72 - mask.shape[1]
        rows.append(np.pad(mask, ((0, gap), (spare // 2, spare - spare // 2))))
    column = np.vstack(rows)[:-gap]
    return sized(column, length * aspect(column) * chance.uniform(0.8, 1.3), length)


def running(font: Font, word: str, length: float, chance: Chance) -> Array:
    """A word as a designer might letter it: upright, slanted or arched."""
    weight = chance.randint(-2, 3)
    letters = [restyled(weighted(font[letter], weight), chance) for letter in word]
    if chance.maybe(0.4):
        larger = np.multiply(letters[0].shape[::-1], chance.uniform(1.1, 1.6))
        letters[0] = sized(letters[0], *larger)
    if chance.maybe(0.5):
        # The first letter hangs below the line.
        drop = round(letters[0].shape[0] * chance.uniform(0.1, 0.3))
        letters[1:] = [np.pad(letter, ((0, drop), (0, 0))) for letter in letters[1:]]
    row = np.pad(in_a_row(letters, chance.randint(1, 16)), 40)
    height, width = row.shape
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    slant = chance.choice([0, 0, chance.uniform(0, 0.3)])
    arch = chance.choice([0, 0, chance.uniform(-20, 45)])
    x, y = x + slant * (y - height / 2), y - arch * (2 * x / width - 1) ** 2
    row = cv2.remap(row, x, y, cv2.INTER_LINEAR)
    left, top, width, height = cv2.boundingRect(row)
    row = row[top : top + height, left : left + width]
    return sized(row, length, length * min(0.5, chance.uniform(0.7, 1.4) / aspect(row)))
