"""The boot trial's speaker and screen, which come and go under the running station."""

import struct
import time

from guest import DATA, LOG, service, sql, wait_for_station, wait_until
from machine import Machine

_PLAYING = "grep -qs RUNNING /proc/asound/Audio/pcm0p/sub0/status"
_SOCKET = "/sys/class/drm/card?-Virtual-1"
_FETCH_PAGE = "python3 -c 'import urllib.request as r; r.urlopen(\"http://127.0.0.1:8080/\")'"


def _wait_for_log(pi: Machine, words: str) -> None:
    wait_until(pi, f"grep -q '{words}' {LOG}")
    time.sleep(5)


def speaker(pi: Machine) -> str:
    process = service(pi, "MainPID")
    pi.run(f"truncate --size 0 {LOG}")
    pi.pull_out("speaker")
    _wait_for_log(pi, "No sound")
    pi.screenshot("no-sound")
    pi.plug_in("speaker", "usb-audio", audiodev="room")
    _wait_for_log(pi, "Sound is open again")
    pi.screenshot("sound-again")
    pi.run(_PLAYING)
    assert service(pi, "MainPID") == process
    return pi.run(f"cut -c25- {LOG}")


def late_screen(pi: Machine) -> str:
    """The machine starts with no screen, and one is plugged in later."""
    pi.run(f"sed -i 's/^enabled = false/enabled = true/' {DATA}/settings.toml; rm -f {LOG}; sync")
    pi.cut_power()
    pi.power_on(is_plugged_in=False)
    _wait_for_log(pi, "carries on by voice")
    wait_for_station(pi)
    wait_until(pi, _FETCH_PAGE)
    pi.run(_PLAYING)
    return _plug_in_screen(pi, "late-screen")


def large_screen(pi: Machine) -> str:
    """A 4K screen is there from the start, and is then swapped for another."""
    pi.run(f"rm -f {LOG}; sync")
    pi.cut_power()
    pi.power_on((3840, 2160))
    wait_for_station(pi)
    assert pi.run(f"head -n 1 {_SOCKET}/modes") == "3840x2160"
    time.sleep(5)
    assert struct.unpack(">II", pi.screenshot("4k")[16:24]) == (1920, 1080)  # in a PNG's header
    pi.run(f"echo off | tee {_SOCKET}/status")
    _wait_for_log(pi, "The screen was unplugged")
    # The virtual card has forgotten the screen's own modes, so it comes back as a smaller one.
    return f"it was shown at 1920x1080. {_plug_in_screen(pi, 'swapped')}"


def _plug_in_screen(pi: Machine, screenshot: str) -> str:
    """The same process must draw on it, answer its keyboard, and still have the game."""
    before = service(pi, "MainPID"), sql(pi, "SELECT * FROM actions")
    pi.run(f"echo detect | tee {_SOCKET}/status")
    _wait_for_log(pi, "The screen is open")
    pi.press("backspace")
    menu = pi.screenshot(screenshot)
    pi.press("ret")
    assert pi.screenshot(f"{screenshot}-resumed") != menu
    assert (service(pi, "MainPID"), sql(pi, "SELECT * FROM actions")) == before
    return pi.run(f"grep -o 'The screen.*' {LOG}")
