"""Checks the screen and the sound, which need pygame."""

import os

import pygame

from duelstation.devices.sound import Sound
from duelstation.doctor.finding import Finding, failed, good, stand_in
from duelstation.system import outputs

SCREEN_FIX = (
    "Plug the screen in, and switch it on. On a Pi, the user must be in the video and render "
    "groups, and pygame must be the system's own."
)


def check_screen() -> Finding:
    """Checks the window that is open."""
    surface = pygame.display.get_surface()
    if surface is None:
        return failed(f"No screen is open. {SCREEN_FIX}")
    driver = pygame.display.get_driver()
    if driver.lower() == "kmsdrm" and not outputs.connected_sockets():
        return failed(f"The screen is unplugged. {SCREEN_FIX}")
    if driver.lower() in ("dummy", "offscreen"):
        return stand_in(f"SDL's {driver} driver shows nothing. Unset SDL_VIDEODRIVER.")
    return good(f"{surface.get_width()}x{surface.get_height()}, on SDL's {driver} driver.")


def check_sound(sound: Sound) -> Finding:
    if sound.problem:
        return failed(
            f"{sound.problem.rstrip('.')}. Plug in a speaker, or a screen that has one. "
            "On a Pi, the user must be in the audio group."
        )
    if (driver := os.environ.get("SDL_AUDIODRIVER", "").lower()) in ("dummy", "disk"):
        return stand_in(f"SDL's {driver} driver plays nothing. Unset SDL_AUDIODRIVER.")
    if not sound.volume:
        return failed("The volume is 0. Turn it up in the settings.")
    names = "" if sound.can_synthesise("Doc") else " Install espeak-ng to have names spoken."
    return good(
        f"A sound device is open, at volume {sound.volume * 10:.0f} of 10. "
        f"If nothing is heard, check the speaker's power and socket.{names}"
    )


def play_sample(sound: Sound) -> None:
    if sound.effects:
        sound.play_effects(["deal", "fanfare"])
    else:
        sound.tone("lock")
    sound.speak(["Full house."])
