"""The choices that need root: the Wi-Fi, the speaker and the power key.

The installer gives them as options. The station's menu sends one line of JSON to a socket that only
it can open, and is answered by `serve`. So the station needs no privilege, and can ask for nothing
else. Only the standard library is used, because `check` runs before anything is installed.
"""

import argparse
import json
import os
import re
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import hotspot
from hotspot import HotspotError

BOOT_CONFIG = Path("/boot/firmware/config.txt")
SPEAKER = Path("/etc/duelstation/speaker")
SOUND_CARDS = Path("/proc/asound")
_OVERLAY = b"dtoverlay=gpio-shutdown"
_POWER_KEY = b"\n# Duelstation power key\n[all]\n" + _OVERLAY + b"\n"
_OUR_POWER_KEY = re.compile(_POWER_KEY.replace(b"[all]", rb"\[all\]").replace(b"\n", rb"\r?\n"))
_REQUEST_BYTES = 1000


class ChoiceError(Exception):
    pass


def set_power_key(is_wanted: bool) -> None:
    """A line that someone else put in the file is left alone."""
    before = BOOT_CONFIG.read_bytes()
    after = _OUR_POWER_KEY.sub(b"", before)
    is_theirs = any(line.startswith(_OVERLAY) for line in after.splitlines())
    if is_wanted and not is_theirs:
        after += _POWER_KEY
    if after != before:
        # A Pi cannot start without this file, so it is never left half written.
        draft = BOOT_CONFIG.with_suffix(".new")
        draft.write_bytes(after)
        os.sync()
        draft.replace(BOOT_CONFIG)
        os.sync()


def set_speaker(card: str) -> None:
    """`card` is ALSA's name for it, or empty to let the station choose."""
    if not card:
        SPEAKER.unlink(missing_ok=True)
    elif re.fullmatch(r"[\w-]+", card, re.ASCII) and (SOUND_CARDS / card).is_dir():
        hotspot.write_file(SPEAKER, f"{card}\n", 0o644, "root")
    else:
        raise ChoiceError("That speaker is not plugged in.")


def _say_nothing(_words: str) -> None:
    """The installer's words hold the password, which must stay out of the log."""


def _start_hotspot(country: str) -> None:
    hotspot.check_adapter()
    hotspot.turn_on(hotspot.choose(None, None), hotspot.country_code(country), _say_nothing)


def _use_router(name: str, password: str) -> None:
    hotspot.use_router(hotspot.choose_router(name, password), _say_nothing)


# Each request is a list of one of these words, and so many texts.
_REQUESTS: dict[tuple[str, int], Callable[..., None]] = {
    ("hotspot", 1): _start_hotspot,
    ("new-password", 0): hotspot.renew_password,
    ("router", 2): _use_router,
    ("no-wifi", 0): lambda: hotspot.turn_off(_say_nothing),
    ("speaker", 1): set_speaker,
    ("power-key", 0): lambda: set_power_key(True),
    ("no-power-key", 0): lambda: set_power_key(False),
}


def answer(line: bytes) -> str:
    """Does what the menu asks. The answer is empty, or says why that failed."""
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        request = None
    if not (isinstance(request, list) and all(isinstance(word, str) for word in request)):
        return "That is not a list of words."
    action = _REQUESTS.get((request[0], len(request) - 1)) if request else None
    if action is None:
        return "The Pi has no such choice."
    try:
        action(*request[1:])
    except (ChoiceError, HotspotError) as error:
        return str(error)
    except OSError as error:
        return f"{error.filename or 'The card'} could not be changed: {error.strerror}."
    return ""


def _say(words: str) -> None:
    with suppress(OSError):  # the terminal may be gone already
        os.write(1, f"{words}\n".encode())


def _wifi_from_options(args: argparse.Namespace) -> None:
    if args.router:
        router = hotspot.choose_router(args.name, args.password)
        if args.action == "wifi":
            hotspot.use_router(router, _say)
        return
    chosen = hotspot.choose(args.name, args.password)
    country = hotspot.country_code(args.country)
    hotspot.check_adapter()
    if args.action == "wifi":
        hotspot.turn_on(chosen, country, _say)


def main() -> None:
    actions: dict[str, Callable[[], object]] = {
        "serve": lambda: print(json.dumps(answer(sys.stdin.buffer.readline(_REQUEST_BYTES)))),
        "check": lambda: _wifi_from_options(args),
        "wifi": lambda: _wifi_from_options(args),
        "no-wifi": lambda: hotspot.turn_off(_say),
        "upgrade": lambda: hotspot.upgrade(_say),
        "jack": lambda: set_speaker("Headphones"),
        "auto": lambda: set_speaker(""),
        "power-key": lambda: set_power_key(True),
        "no-power-key": lambda: set_power_key(False),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=actions)
    parser.add_argument("--router", action="store_true")
    parser.add_argument("--country", default="")
    parser.add_argument("--name")
    parser.add_argument("--password")
    args = parser.parse_args()
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # changing the Wi-Fi can end the login
    try:
        actions[args.action]()
    except (ChoiceError, HotspotError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
