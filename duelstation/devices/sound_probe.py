"""Tries the sound device while Python's other threads run on.

`pygame.mixer.init` stops them all, and for a tenth of a second when there is no device.
"""

import ctypes

import pygame

from duelstation.devices.waves import RATE

_SDL_INIT_AUDIO, _AUDIO_S16 = 0x10, 0x8010


def probe_sound() -> None:
    """Opens the device and closes it again. Raises pygame.error if it does not open."""
    # Through pygame's own module, these are the very SDL and SDL_mixer that it has loaded.
    library = ctypes.CDLL(pygame.mixer.__file__)
    library.SDL_GetError.restype = ctypes.c_char_p
    if library.SDL_InitSubSystem(_SDL_INIT_AUDIO) != 0:
        raise pygame.error(library.SDL_GetError().decode(errors="replace"))
    try:
        if library.Mix_OpenAudioDevice(RATE, _AUDIO_S16, 1, 512, None, 0) != 0:
            raise pygame.error(library.SDL_GetError().decode(errors="replace"))
        library.Mix_CloseAudio()
    finally:
        library.SDL_QuitSubSystem(_SDL_INIT_AUDIO)
