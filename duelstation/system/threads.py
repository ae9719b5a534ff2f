"""The one way to run a loop on a thread of its own, and to stop it."""

import threading
from collections.abc import Callable

Loop = Callable[[threading.Event], object]  # it returns soon after that event is set


class StoppableThread(threading.Thread):
    """Runs a loop from the moment that it is made. `close` waits `patience` seconds for its end."""

    def __init__(self, name: str, loop: Loop, patience: float = 3) -> None:
        self.stopping = threading.Event()
        self._patience = patience
        super().__init__(target=loop, args=[self.stopping], name=name, daemon=True)
        self.start()

    def close(self) -> None:
        self.stopping.set()
        self.join(self._patience)


def every(seconds: float, step: Callable[[], object]) -> Loop:
    """A loop that waits, takes a step, and waits again."""

    def loop(stopping: threading.Event) -> None:
        while not stopping.wait(seconds):
            step()

    return loop
