"""The boot trial's speaker and screen, which come and go under the running station."""

import time

from guest import DATA, LOG, service, sql, wait_for_station, wait_until
from machine import Machine

_PLAYING = "grep -qs RUNNING /proc/asound/Audio/pcm0p/sub0/status"
_SOCKET = "/sys/class/drm/card?-Virtual-1/status"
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
    """The machine starts with no screen. Then a 4K one is plugged in, out, and in again."""
    pi.run(f"sed -i 's/^enabled = false/enabled = true/' {DATA}/settings.toml; rm {LOG}; sync")
    pi.cut_power()
    pi.power_on((3840, 2160), is_plugged_in=False)
    _wait_for_log(pi, "carries on by voice")
    wait_for_station(pi)
    wait_until(pi, _FETCH_PAGE)
    pi.run(_PLAYING)
    process, games = service(pi, "MainPID"), sql(pi, "SELECT * FROM actions")

    pi.run(f"echo detect | tee {_SOCKET}")
    _wait_for_log(pi, "The screen is open, at 1920x1080")
    menu = pi.screenshot("late-screen")
    pi.run(f"echo off | tee {_SOCKET}")
    _wait_for_log(pi, "The screen was unplugged")
    pi.run(f"echo detect | tee {_SOCKET}")
    wait_until(pi, f"(( $(grep -c 'The screen is open' {LOG}) == 2 ))")
    time.sleep(5)
    pi.press("backspace", "ret")
    assert pi.screenshot("late-screen-again") != menu
    assert (service(pi, "MainPID"), sql(pi, "SELECT * FROM actions")) == (process, games)
    said = pi.run(f"cut -c25- {LOG}; sync")

    pi.cut_power()
    pi.power_on()
    wait_for_station(pi)
    return said
