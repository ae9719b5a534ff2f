"""The self-test away from a running station: it opens each device, checks it, and lets it go."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

import pygame

from duelstation.devices.buttons import Button, ButtonBox, GpioButtons
from duelstation.devices.driver import Optics
from duelstation.devices.feed import open_feeds
from duelstation.devices.gpio import pins_are_mock
from duelstation.devices.lamp import Lamp
from duelstation.devices.sound import Sound
from duelstation.devices.stands import Stand, place_feeds
from duelstation.devices.window import open_window
from duelstation.doctor import controls, machine, screen_and_sound, storage
from duelstation.doctor.camera import NO_CAMERA, CameraProbe, camera_names
from duelstation.doctor.finding import Finding, failed, unchecked
from duelstation.errors import DuelstationError
from duelstation.look.fan import draw_fan
from duelstation.settings import Settings
from duelstation.system.folder import is_claimed

PRESS_SECONDS = 10
_SHOW_SECONDS = 1.5
_POLL_SECONDS = 0.02
_DEVICES = ("camera", "buttons", "lamp", "screen", "sound")
Say = Callable[[str], object]


def examine(
    data: Path, cameras: Sequence[str] | None, say: Say | None
) -> Iterator[tuple[str, Finding]]:
    """Each check's name and finding. With someone to `say` things to, it asks for presses."""
    settings = storage.read_settings(data)
    if is_claimed(data):
        busy = unchecked(
            f"A station is already running on {data}. "
            "Choose Station, then Self-test, on its menu, or stop it first."
        )
        yield from ((name, busy) for name in _DEVICES)
    else:
        findings = examine_cameras(cameras, settings)
        yield from zip(("camera", "right_camera"), findings, strict=False)
        yield "buttons", examine_buttons(settings, say)
        yield "lamp", _examine_lamp(settings, len(findings), say)
        yield "screen", examine_screen(settings)
        yield "sound", _examine_sound(settings, say)
    yield "model", machine.check_model(draw_fan(machine.TEST_HAND))
    yield "storage", storage.check_storage(data)
    yield "space", storage.check_space(data)
    yield "settings", storage.check_settings(settings)
    yield "power", machine.check_power()
    yield "heat", machine.check_heat()


def examine_cameras(sources: Sequence[str] | None, settings: Settings) -> list[Finding]:
    """Checks both at once, as in play, since two may be too much for one USB bus."""
    optics = Optics(*settings.optics)
    stands = [Stand(*stand) for stand in settings.stands]
    with ExitStack() as opened:
        feeds = open_feeds(sources or settings.camera_sources, optics)
        probes = {feed: CameraProbe(opened.enter_context(closing(feed))) for feed in feeds}
        while None in [probe.poll() for probe in probes.values()]:
            place_feeds(feeds, stands, optics)
            time.sleep(_POLL_SECONDS)
        findings = [probes[feed].poll() for feed in camera_names(feeds).values()]
    return [finding for finding in findings if finding] or [NO_CAMERA]


def examine_buttons(settings: Settings, say: Say | None) -> Finding:
    box = ButtonBox()
    with closing(GpioButtons(box, settings.button_pins)) as gpio:
        time.sleep(10 * _POLL_SECONDS)  # long enough to hear a wire chatter
        box.presses()
        if say is None or gpio.is_absent or pins_are_mock():
            return controls.check_buttons(box, gpio)
        asked = [button for button in Button if button not in (*gpio.unclaimed, *box.faults())]
        answers = {}
        bounced: set[Button] = set()
        for button in asked:
            answers[button] = _ask_for(button, box, say)
            time.sleep(10 * _POLL_SECONDS)
            box.presses()
            bounced |= controls.bouncing(box)
        finding = controls.check_buttons(box, gpio, [b for b in asked if answers[b]], bounced)
    swaps = [f"{b.name} came as {got.name}" for b, got in answers.items() if got and got != b]
    if not swaps:
        return finding
    others = "" if finding.ok else f" {finding.detail}"
    return failed(f"{', '.join(swaps)}: swap the wires, or the pins in the settings.{others}")


def _ask_for(button: Button, box: ButtonBox, say: Say) -> Button | None:
    box.presses()
    say(f"Press {button.name} within {PRESS_SECONDS} seconds.")
    deadline = time.monotonic() + PRESS_SECONDS
    while not (presses := box.presses()) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    return presses[0].button if presses else None


def _examine_lamp(settings: Settings, cameras: int, say: Say | None) -> Finding:
    right_pin = None if settings.shares_lamp(cameras) else settings.right_lamp_pin
    left_name = "left lamp" if right_pin else "lamp"
    with closing(Lamp(settings.lamp_pin)) as left, closing(Lamp(right_pin)) as right:
        for lamp, which in (left, left_name), (right, "right lamp"):
            lamp.show(True)
            if say and lamp.pin is not None and controls.check_lamps(lamp).ok:
                say(f"The {which} should be lit now.")
                time.sleep(_SHOW_SECONDS)
        return controls.check_lamps(left, right)


def examine_screen(settings: Settings) -> Finding:
    try:
        open_window((settings["screen.width"], settings["screen.height"]), fullscreen=False)
        return screen_and_sound.check_screen()
    except DuelstationError as error:
        return failed(f"{error} {screen_and_sound.SCREEN_FIX}")
    finally:
        pygame.quit()


def _examine_sound(settings: Settings, say: Say | None) -> Finding:
    with closing(Sound(volume=settings["sound.volume"] / 10)) as sound:
        finding = screen_and_sound.check_sound(sound)
        if say and finding.ok:
            say("A tone and a voice should sound now.")
            screen_and_sound.play_sample(sound)
            time.sleep(_SHOW_SECONDS)
    return finding
