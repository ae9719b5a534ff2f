"""What the station says to systemd: that it is alive, and that the Pi should stop or restart."""

import os
import socket
import subprocess
import time
from contextlib import suppress

from duelstation.errors import DuelstationError

_PING_SECONDS = 2.0


class Watchdog:
    """Outside a `Type=notify` service it does nothing."""

    def __init__(self) -> None:
        # Taken out of the environment, so that systemctl and vcgencmd do not speak for us.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._due: float | None = None

    @property
    def is_service(self) -> bool:
        return bool(self._address)

    def ping(self) -> None:
        """Call this from the main loop only, so that a stuck screen is restarted."""
        now = time.monotonic()
        if self._due is None or now >= self._due:
            self._send("READY=1\nWATCHDOG=1" if self._due is None else "WATCHDOG=1")
            self._due = now + _PING_SECONDS

    def _send(self, message: str) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.setblocking(False)
                channel.sendto(message.encode(), self._address)


def request_power(verb: str) -> None:
    """`verb` is poweroff or reboot. The installer's polkit rule allows these two."""
    command = ["systemctl", "--no-ask-password", verb]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise DuelstationError(f"systemctl {verb} could not be run: {error}.") from None
    if done.returncode:
        cause = " ".join(done.stderr.split()).rstrip(".")
        raise DuelstationError(f"{cause}. Run the installer again to grant the permission.")
