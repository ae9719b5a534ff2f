"""Writes other scripts where there is no Pango, as on Windows, in fonts that are often there."""

import regex

from duelstation.look.pens import FontPen, Lettering
from duelstation.look.theme import Colour
from duelstation.look.typefaces import has_letters, open_font
from duelstation.system.text import letters_of

_FONTS = """
    dejavusans notosanscjksc wenquanyimicrohei droidsansfallback freeserif
    segoeui microsoftyahei malgungothic nirmalaui leelawadeeui arialunicodems unifont
""".split()
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")


class SparePen:
    """Writes a text in the one font that suits it best, with "?" for letters that it lacks."""

    def __init__(self, size: int, is_right_to_left: bool) -> None:
        self._size = size
        self._is_right_to_left = is_right_to_left

    def width(self, text: str) -> int:
        pen, text = self._prepare(text)
        return pen.width(text)

    def draw(self, text: str, colour: Colour) -> Lettering:
        pen, text = self._prepare(text)
        return pen.draw(text, colour)

    def _prepare(self, text: str) -> tuple[FontPen, str]:
        letters = [_INVISIBLE.sub("", letter) for letter in letters_of(text)]
        name = max(_FONTS, key=lambda name: sum(has_letters(name, one) for one in letters))
        text = "".join(letter if has_letters(name, letter) else "?" for letter in letters)
        font = open_font(name, self._size)
        # Told that it is Arabic, pygame joins the letters. The font is shared, so say if it is not.
        font.set_script("Arab" if regex.search(r"\p{Arabic}", text) else "Zzzz")
        if self._is_right_to_left:
            text = _backwards(text)
        return FontPen(font), text or " "


def _backwards(text: str) -> str:
    """For pygame, which writes only from the left. A number's figures already run that way."""
    text = "".join(reversed(regex.findall(r"\d+|\X", text)))
    return text.translate(str.maketrans("()«»", ")(»«"))
