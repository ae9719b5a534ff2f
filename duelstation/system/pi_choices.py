"""The Pi's own choices of Wi-Fi, speaker and power key. deploy/choices.py changes them, as root."""

import json
import re
import socket
from pathlib import Path
from typing import NamedTuple

from duelstation.errors import DuelstationError
from duelstation.system import network, outputs

SOCKET = Path("/run/duelstation-choices")
BOOT = Path("/boot/firmware")
COUNTRIES = Path("/usr/share/zoneinfo/iso3166.tab")
_PATIENCE_SECONDS = 250  # a little longer than the other end may take


class Choices(NamedTuple):
    wifi: network.Hotspot | None
    country: str  # two letters, or empty if none has been set
    countries: dict[str, str]  # each code's name, in the names' order
    speaker: str  # ALSA's name, or empty if the station chooses
    speakers: dict[str, str]
    has_power_key: bool


def choices() -> Choices:
    """What stands now. It reads the card, so it is not for the main thread."""
    country = re.search(r"ieee80211_regdom=([A-Z]{2})", _text(BOOT / "cmdline.txt"))
    countries = re.findall(r"^([A-Z]{2})\t(.+)$", _text(COUNTRIES), re.MULTILINE)
    return Choices(
        wifi=network.hotspot(),
        country=country[1] if country else "",
        countries=dict(sorted(countries, key=lambda pair: pair[1])),
        speaker=_text(outputs.SPEAKER_FILE).strip(),
        speakers=outputs.speakers(),
        has_power_key="\ndtoverlay=gpio-shutdown" in _text(BOOT / "config.txt"),
    )


def change(*request: str) -> Choices:
    """Waits for the change, and gives what then stands. A password goes into no file or log."""
    try:
        with socket.socket(socket.AF_UNIX) as channel:
            channel.settimeout(_PATIENCE_SECONDS)
            channel.connect(str(SOCKET))
            channel.sendall(f"{json.dumps(request)}\n".encode())
            with channel.makefile("rb") as answer:
                problem = json.load(answer)
    except (OSError, ValueError):
        raise DuelstationError("The Pi did not answer; restart it, and try again.") from None
    if problem:
        raise DuelstationError(problem)
    return choices()


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8", errors="replace")
    except OSError:
        return ""
