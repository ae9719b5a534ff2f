"""What the station says to systemd: that it is alive, and that the Pi should stop or restart."""

import os
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress

from sdnotify import SystemdNotifier

from duelstation.errors import DuelstationError

PING_SECONDS = 2.0


class Watchdog:
    """Tells systemd that the station is alive. Outside a `Type=notify` service it does nothing."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.is_service = bool(os.environ.get("NOTIFY_SOCKET"))
        self._clock = clock
        self._due = 0.0
        self._message = "READY=1\nWATCHDOG=1"

    def ping(self) -> None:
        """Sends the sign of life. Only the main loop does, so that a stuck screen is restarted."""
        if self.is_service and self._clock() >= self._due:
            self._due = self._clock() + PING_SECONDS
            with suppress(OSError), (notifier := SystemdNotifier(debug=True)).socket as channel:
                channel.setblocking(False)
                notifier.notify(self._message)
                self._message = "WATCHDOG=1"


def request_power(verb: str) -> None:
    """Asks for a `poweroff` or a `reboot`. The installer's polkit rule allows these two."""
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
