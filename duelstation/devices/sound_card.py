"""What the mixer needs of one of ALSA's sound cards, on Linux. None is the default card."""

import ctypes
import logging
import struct
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from duelstation.devices import board
from duelstation.devices.quiet import quiet_stderr
from duelstation.devices.waves import RATE
from duelstation.system import outputs, sdl

BUFFER_SAMPLES = 512
_SDL_INIT_AUDIO = 0x10
_AUDIO_S16 = 0x8010
# An SDL_AudioSpec for one channel, with no callback.
_AUDIO_SPEC = struct.pack("iHBBHHIPP", RATE, _AUDIO_S16, 1, 0, BUFFER_SAMPLES, 0, 0, 0, 0)
# Named one by one, because a headset's "Mic" and "Sidetone" have playback levels too.
_OUTPUTS = "Master", "PCM", "Speaker", "Headphone", "Headset", "Line Out", "Front", "Playback"
_AMIXER_SECONDS = 2
_log = logging.getLogger(__name__)


@contextmanager
def chosen(card: str | None) -> Iterator[None]:
    """Has SDL open this card, and silences the page of complaints that ALSA prints if it fails."""
    with sdl.STARTING_OR_STOPPING, sdl.variable("ALSA_CARD", card), quiet_stderr():
        yield


def probe() -> None:
    """Opens the chosen card and closes it again. Raises pygame.error if it does not open.

    Any other card plays on. So do other threads, which a failing `mixer.init` would stop for a
    tenth of a second. Windows and macOS choose the speaker themselves, so there is none to probe.
    """
    if sys.platform != "linux":
        return
    # Through pygame's own module, this is the very SDL that it has loaded.
    library = ctypes.CDLL(pygame.mixer.__file__)
    library.SDL_GetError.restype = ctypes.c_char_p
    if library.SDL_InitSubSystem(_SDL_INIT_AUDIO) != 0:
        raise pygame.error(library.SDL_GetError().decode(errors="replace"))
    try:
        if not (device := library.SDL_OpenAudioDevice(None, 0, _AUDIO_SPEC, None, 0)):
            raise pygame.error(library.SDL_GetError().decode(errors="replace"))
        library.SDL_CloseAudioDevice(device)
    finally:
        library.SDL_QuitSubSystem(_SDL_INIT_AUDIO)


def turn_up(card: str | None) -> None:
    """Unmutes a Pi's USB speaker and gives it its full level, since ALSA starts it at -20 dB.

    A laptop's levels are its owner's.
    """
    if not (card and board.is_pi() and outputs.is_usb(card)):
        return
    # Not "0dB", which some speakers give as their lowest level.
    lines = (f"sset '{name}',{n} playback 100% unmute\n" for name in _OUTPUTS for n in (0, 1))
    command = ["amixer", "--quiet", "--device", f"hw:{card}", "--stdin"]  # skips what it lacks
    try:
        script = "".join(lines).encode()
        subprocess.run(
            command, input=script, capture_output=True, timeout=_AMIXER_SECONDS, check=True
        )
    except (OSError, subprocess.SubprocessError) as error:
        _log.warning("The USB speaker could not be turned up. %s", error)
