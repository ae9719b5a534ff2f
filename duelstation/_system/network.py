"""How a phone reaches this machine. Nothing here sends a packet."""

import ipaddress
import re
import socket
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

HOTSPOT_FILE = Path("/etc/duelstation/hotspot.toml")


class Hotspot(NamedTuple):
    """The station's own Wi-Fi network."""

    ssid: str
    password: str
    address: str

    @property
    def code(self) -> str:
        """What a QR code says to make a phone join it."""
        ssid, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in self[:2])
        return f"WIFI:T:WPA;S:{ssid};P:{password};;"


def hotspot() -> Hotspot | None:
    """The one that the installer set up, if its file is there and sound."""
    with suppress(OSError, ValueError, KeyError):
        details = tomllib.loads(HOTSPOT_FILE.read_text("utf-8"))
        found = Hotspot(*(details[key] for key in Hotspot._fields))
        if all(isinstance(value, str) for value in found):
            return found._replace(address=str(ipaddress.ip_interface(found.address).ip))
    return None


def page_addresses(listen: str, port: int, own_hotspot: Hotspot | None) -> list[str]:
    """The audience page's URLs, the likeliest to work from a phone first."""
    hosts = [listen]
    if ipaddress.ip_address(listen).is_unspecified:
        hosts = [own_hotspot.address] if own_hotspot else []
        hosts = [*dict.fromkeys(hosts + _own_hosts())] or ["127.0.0.1"]
    return [f"http://{f'[{host}]' if ':' in host else host}:{port}/" for host in hosts]


def _own_hosts() -> list[str]:
    """This machine's addresses: Wi-Fi first, then wires, then bridges and tunnels."""
    import psutil  # slow to import

    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (not name.startswith("w"), not name.startswith("e"), one.address)
        for name, addresses in psutil.net_if_addrs().items()
        for one in addresses
        if name in running and one.family == socket.AF_INET and not one.address.startswith("127.")
    ]
    return [address for *_, address in sorted(found)]
