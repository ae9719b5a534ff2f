"""What the station says to systemd: that it is alive, and that the Pi should stop or restart."""

import os
import signal
import socket
import subprocess
import time

from duelstation.errors import DuelstationError

_PING_SECONDS = 2.0


class Watchdog:
    """Outside a `Type=notify` service it does nothing."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._due, self._is_announced = 0.0, False

    @property
    def is_service(self) -> bool:
        return bool(self._address)

    def ping(self) -> None:
        """Call this from the main loop only, so that a stuck screen is restarted."""
        now = time.monotonic()
        if self._address and now >= self._due:
            sent = self._send("WATCHDOG=1" if self._is_announced else "READY=1\nWATCHDOG=1")
            self._is_announced |= sent
            self._due = now + _PING_SECONDS

    def _send(self, message: str) -> bool:
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.setblocking(False)
                channel.sendto(message.encode(), self._address)
        except OSError:
            return False
        return True


def request_power(verb: str) -> None:
    """`verb` is poweroff or reboot. The installer's polkit rule allows these two."""
    command = ["systemctl", "--no-ask-password", verb]
    # systemctl would report its own exit on the station's socket.
    environment = {name: value for name, value in os.environ.items() if name != "NOTIFY_SOCKET"}
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=20, env=environment)
    except OSError as error:
        raise DuelstationError(f"systemctl {verb} could not be run: {error.strerror}.") from None
    except subprocess.TimeoutExpired:
        raise DuelstationError(f"systemctl {verb} did not answer.") from None
    # The shutdown that it asked for can end systemctl before it returns.
    if done.returncode in (0, -signal.SIGTERM):
        return
    cause = done.stderr.strip().rpartition("\n")[2].rstrip(".") or f"systemctl {verb} failed"
    if "denied" in cause or "authentication" in cause:
        cause += "; run the installer again to grant the permission"
    raise DuelstationError(f"{cause}.")
