"""How a phone reaches this machine. Nothing here sends a packet."""

import ipaddress
import socket
import subprocess
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

HOTSPOT_FILE = Path("/etc/duelstation/hotspot.toml")
# The radio's firmware, and a mark that it is not loaded yet. deploy/hotspot.py sets both.
FIRMWARE_LINK = Path("/etc/alternatives/cyfmac43455-sdio.bin")
RESTART_DUE = Path("/run/duelstation-wifi-restart-due")
LIST_PHONES = ["/usr/sbin/iw", "dev", "wlan0", "station", "dump"]
_CROWD_FIRMWARE = "cyfmac43455-sdio-minimal.bin"
_CROWD_PHONES = 19
_STANDARD_PHONES = 7  # it may take 10, but can halt at the eighth
_PLACES_KEPT = 3  # for organisers, and the projector's computer


class Hotspot(NamedTuple):
    """The Wi-Fi that phones join: the station's own, or with no address, a router's."""

    ssid: str
    password: str
    address: str

    @property
    def is_router(self) -> bool:
        return not self.address

    @property
    def code(self) -> str:
        """What a QR code says to make a phone join it."""
        escaped = {ord(mark): f"\\{mark}" for mark in '\\;,:"'}
        return f"WIFI:T:WPA;S:{self.ssid.translate(escaped)};P:{self.password.translate(escaped)};;"


class Room(NamedTuple):
    """How many phones the Pi's own radio holds, and how many have joined."""

    now: int
    after_restart: int
    taken: int = 0

    @property
    def for_audience(self) -> int:
        """How many more may be invited."""
        return max(0, self.now - self.taken - _PLACES_KEPT)


def hotspot() -> Hotspot | None:
    """The one that was set up, if its file is there and sound."""
    with suppress(OSError, ValueError, KeyError):
        details = tomllib.loads(HOTSPOT_FILE.read_text("utf-8"))
        found = Hotspot(details["ssid"], details["password"], details.get("address", ""))
        if not all(isinstance(value, str) for value in found):
            return None
        if found.is_router:
            return found
        return found._replace(address=str(ipaddress.ip_interface(found.address).ip))
    return None


def room() -> Room:
    most = _CROWD_PHONES if FIRMWARE_LINK.resolve().name == _CROWD_FIRMWARE else _STANDARD_PHONES
    return Room(_STANDARD_PHONES if RESTART_DUE.exists() else most, most, _phones_joined())


def _phones_joined() -> int:
    try:
        answer = subprocess.run(LIST_PHONES, capture_output=True, timeout=3).stdout
    except (OSError, subprocess.TimeoutExpired):
        return 0
    return sum(line.startswith(b"Station ") for line in answer.splitlines())


def page_addresses(listen: str, port: int, wifi: Hotspot | None) -> list[str]:
    """The audience page's URLs, the likeliest to work from a phone first."""
    hosts = [listen]
    if ipaddress.ip_address(listen).is_unspecified:
        hosts = _own_hosts(wires_first=wifi is not None and wifi.is_router)
        if wifi and not wifi.is_router:
            hosts.insert(0, wifi.address)
        hosts = [*dict.fromkeys(hosts)] or ["127.0.0.1"]
    return [f"http://{f'[{host}]' if ':' in host else host}:{port}/" for host in hosts]


def _own_hosts(wires_first: bool) -> list[str]:
    """This machine's addresses: Wi-Fi and wires, then bridges and tunnels."""
    import psutil  # slow to import

    first, second = ("e", "w") if wires_first else ("w", "e")  # as in eth0 and wlan0
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (not name.startswith(first), not name.startswith(second), one.address)
        for name, addresses in psutil.net_if_addrs().items()
        for one in addresses
        if name in running and one.family == socket.AF_INET and not one.address.startswith("127.")
    ]
    return [address for *_, address in sorted(found)]
