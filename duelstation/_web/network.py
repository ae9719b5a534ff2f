"""How a phone reaches this machine. Nothing here sends a packet."""

import ipaddress
import re
import socket
import struct
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

HOTSPOT_FILE = Path("/etc/duelstation/hotspot.toml")
_GET_FLAGS, _GET_ADDRESS, _RUNNING = 0x8913, 0x8915, 0x40  # from Linux's sockios.h and if.h


class Hotspot(NamedTuple):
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
    """Wi-Fi first, then wires, then bridges and tunnels."""
    if sys.platform != "linux":
        return [f"{socket.gethostname().split('.')[0]}.local"]
    import fcntl

    found = []
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for _, name in socket.if_nameindex():
            question = struct.pack("256s", name.encode())
            with suppress(OSError):  # it has no address
                (flags,) = struct.unpack_from("H", fcntl.ioctl(handle, _GET_FLAGS, question), 16)
                address = ipaddress.ip_address(fcntl.ioctl(handle, _GET_ADDRESS, question)[20:24])
                if flags & _RUNNING and not address.is_loopback:
                    found.append((not name.startswith("w"), not name.startswith("e"), str(address)))
    return [address for *_, address in sorted(found)]
