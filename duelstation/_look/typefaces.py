"""Opens the theme's fonts, and the system's for letters that those lack."""

from functools import cache, lru_cache

import pygame

from duelstation._look.theme import FONT_FOLDER, PLAIN, POSTER

_SYSTEM_FONTS = ("dejavusans", "notosanscjksc", "droidsansfallback", "wenquanyimicrohei", "unifont")


@lru_cache(maxsize=96)
def _open(name: str, size: int) -> pygame.font.Font:
    if not _open.cache_info().currsize:
        pygame.font.init()
        pygame.register_quit(_open.cache_clear)  # a font does not outlive pygame.quit()
    try:
        path = FONT_FOLDER / name if name in (POSTER, PLAIN) else pygame.font.match_font(name)
        return pygame.font.Font(path, size)
    except (OSError, pygame.error):
        return pygame.font.Font(None, size)


@cache
def _has(name: str, character: str) -> bool:
    glyph, missing = (_open(name, 64).metrics(c) for c in (character, "\uffff"))
    return character.isspace() or (glyph != missing and glyph != [None])


def font_for(text: str, face: str, size: int) -> pygame.font.Font:
    """The first font, from `face` on, that has every letter of the text."""
    if size < 22:
        face = PLAIN  # the poster face's inlay turns to mud
    names = (face, PLAIN, *_SYSTEM_FONTS)
    return _open(next((n for n in names if all(_has(n, c) for c in text)), PLAIN), max(6, size))
