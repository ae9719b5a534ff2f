"""Writes with Pango, which finds a system font for each letter, joins letters and orders them.

The library is called directly, because Python's bindings for it cannot be installed by pip
without a compiler. Pillow and pygame draw in one font at a time. Qt draws such names well, but adds
98 MB to a Pi, and holds the screen seven times as long for the first of them.
"""

import ctypes
import logging
import sys
from ctypes import byref, c_char_p, c_double, c_int, c_void_p
from functools import cache

import pygame
from PIL import Image

from duelstation.look.pens import Lettering
from duelstation.look.theme import CREAM, FAINT, Colour

_log = logging.getLogger(__name__)

_LIBRARY_FILES = {
    "darwin": ("libpangocairo-1.0.0.dylib", "/opt/homebrew/lib/libpangocairo-1.0.0.dylib"),
    "linux": ("libpangocairo-1.0.so.0",),
}
# Each function's result, and then its arguments. Cairo's come with the library that uses it.
_FUNCTIONS = {
    "cairo_create": (c_void_p, c_void_p),
    "cairo_destroy": (None, c_void_p),
    "cairo_font_options_create": (c_void_p,),
    "cairo_font_options_set_antialias": (None, c_void_p, c_int),
    "cairo_image_surface_create_for_data": (c_void_p, c_void_p, c_int, c_int, c_int, c_int),
    "cairo_move_to": (None, c_void_p, c_double, c_double),
    "cairo_set_source_rgb": (None, c_void_p, c_double, c_double, c_double),
    "cairo_surface_destroy": (None, c_void_p),
    "pango_cairo_context_set_font_options": (None, c_void_p, c_void_p),
    "pango_cairo_font_map_get_default": (c_void_p,),
    "pango_cairo_show_layout": (None, c_void_p, c_void_p),
    "pango_font_description_free": (None, c_void_p),
    "pango_font_description_from_string": (c_void_p, c_char_p),
    "pango_font_map_create_context": (c_void_p, c_void_p),
    "pango_layout_get_baseline": (c_int, c_void_p),
    "pango_layout_get_pixel_extents": (None, c_void_p, c_void_p, c_void_p),
    "pango_layout_get_unknown_glyphs_count": (c_int, c_void_p),
    "pango_layout_new": (c_void_p, c_void_p),
    "pango_layout_set_font_description": (None, c_void_p, c_void_p),
    "pango_layout_set_text": (None, c_void_p, c_char_p, c_int),
}
_ARGB32 = 0  # this and the next are Cairo's numbers
_ANTIALIAS_GREY = 2
_UNITS_PER_PIXEL = 1024
# Any font may be used, but for these scripts Debian would first choose DejaVu, which lacks Urdu
# letters, or FreeFont, which joins some Indic ones wrongly.
_SCRIPTS = "Arabic Bengali Devanagari Gujarati Gurmukhi Malayalam Oriya Sinhala Tamil Thai".split()
_FAMILIES = ["Noto Sans", *(f"Noto Sans {script}" for script in _SCRIPTS), "sans-serif"]
_FONT = f"{','.join(_FAMILIES)} Bold"  # as heavy as the theme's letters


@cache
def _library() -> ctypes.CDLL | None:
    for file in _LIBRARY_FILES.get(sys.platform, ()):
        try:
            library = ctypes.CDLL(file)
            for name, (result, *arguments) in _FUNCTIONS.items():
                function = getattr(library, name)
                function.restype = result
                function.argtypes = arguments
        except (OSError, AttributeError):
            continue
        return library
    return None


@cache
def is_usable() -> bool:
    """Whether Pango is installed, and has a font. With none, it gives sizes that are nonsense."""
    if library := _library():
        layout = _layout(library)
        library.pango_layout_set_text(layout, b"?", -1)
        if library.pango_layout_get_unknown_glyphs_count(layout) == 0:
            return True
    _log.warning("Pango or the system's fonts are missing, so some names cannot be drawn in full.")
    return False


@cache
def _layout(library: ctypes.CDLL) -> int:
    """The one layout, which is given each text in turn. Only the screen's thread may use it."""
    context = library.pango_font_map_create_context(library.pango_cairo_font_map_get_default())
    options = library.cairo_font_options_create()
    # A desktop may ask for coloured edges, which are wrong on a clear background.
    library.cairo_font_options_set_antialias(options, _ANTIALIAS_GREY)
    library.pango_cairo_context_set_font_options(context, options)
    return library.pango_layout_new(context)


def _brightness(colour: Colour) -> float:
    """How far from faded the words are, up to 1."""
    is_ink = max(colour) < max(FAINT)  # words this dark are on a light ground, and not faded
    return 1 if is_ink else min(1, max(colour) / max(CREAM))


class PangoPen:
    """Writes any script in the direction of its first letter, and emoji in their own colours."""

    def __init__(self, size: int) -> None:
        library = _library()
        assert library, "ask is_usable() first"
        self._library = library
        self._layout = _layout(library)
        self._size = size

    def width(self, text: str) -> int:
        return self._lay_out(text).width

    def draw(self, text: str, colour: Colour) -> Lettering:
        area = self._lay_out(text)
        baseline = round(self._library.pango_layout_get_baseline(self._layout) / _UNITS_PER_PIXEL)
        # Emoji ignore the colour. To fade them with the words, all is drawn bright and then dimmed.
        brightness = _brightness(colour)
        image = self._paint(area, [channel / 255 / brightness for channel in colour])
        image.fill([round(255 * brightness)] * 3, special_flags=pygame.BLEND_RGB_MULT)
        return Lettering(image, baseline - area.top)

    def _lay_out(self, text: str) -> pygame.Rect:
        """Sets the text, and gives the room that it takes, with any marks that stick out."""
        library = self._library
        layout = self._layout
        font = library.pango_font_description_from_string(f"{_FONT} {self._size}px".encode())
        library.pango_layout_set_font_description(layout, font)
        library.pango_font_description_free(font)
        library.pango_layout_set_text(layout, text.encode(), -1)
        ink = (c_int * 4)()
        line = (c_int * 4)()
        library.pango_layout_get_pixel_extents(layout, byref(ink), byref(line))
        return pygame.Rect(*line).union(pygame.Rect(*ink))

    def _paint(self, area: pygame.Rect, colour: list[float]) -> pygame.Surface:
        library = self._library
        width, height = area.size
        if width == 0 or height == 0:
            return pygame.Surface(area.size, pygame.SRCALPHA)
        pixels = ctypes.create_string_buffer(4 * width * height)
        paper = library.cairo_image_surface_create_for_data(
            pixels, _ARGB32, width, height, 4 * width
        )
        brush = library.cairo_create(paper)
        library.cairo_set_source_rgb(brush, *colour)
        library.cairo_move_to(brush, -area.left, -area.top)
        library.pango_cairo_show_layout(brush, self._layout)
        library.cairo_destroy(brush)
        library.cairo_surface_destroy(paper)
        # Cairo's colours are multiplied by their opacity ("BGRa"), and pygame's are not.
        picture = Image.frombytes("RGBA", area.size, pixels.raw, "raw", "BGRa")
        return pygame.image.frombytes(picture.tobytes(), area.size, "RGBA")
