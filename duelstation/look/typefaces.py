"""Opens fonts for pygame, and knows which letters each one has."""

from functools import cache, lru_cache

import pygame

from duelstation.look.looks import FACES
from duelstation.look.theme import FONT_FOLDER, PLAIN, POSTER


@lru_cache(maxsize=96)
def open_font(name: str, size: int) -> pygame.font.Font:
    """One of the theme's fonts, or the system's font of that name, or else pygame's own."""
    if not open_font.cache_info().currsize:
        pygame.font.init()
        pygame.register_quit(open_font.cache_clear)  # a font does not outlive pygame.quit()
    try:
        path = FONT_FOLDER / name if name in FACES else pygame.font.match_font(name)
        return pygame.font.Font(path, max(6, size))
    except (OSError, pygame.error):
        return pygame.font.Font(None, max(6, size))


@cache
def _has(name: str, character: str) -> bool:
    if not character.isprintable() or character > "\uffff":
        return False  # pygame cannot measure these
    glyph, missing = (open_font(name, 64).metrics(c) for c in (character, "\uffff"))
    return character == " " or (glyph != missing and glyph != [None])


def has_letters(name: str, text: str) -> bool:
    return all(_has(name, character) for character in text)


def font_for(text: str, face: str, size: int) -> pygame.font.Font:
    """The theme's font `face`, or its plain one if `face` lacks a letter of the text."""
    is_too_small = face == POSTER and size < 22  # its inlay turns to mud
    if is_too_small or not has_letters(face, text):
        face = PLAIN
    return open_font(face, size)


def theme_has(text: str, face: str = PLAIN) -> bool:
    """Whether the theme's own fonts can write all of the text."""
    return has_letters(face, text) or has_letters(PLAIN, text)
