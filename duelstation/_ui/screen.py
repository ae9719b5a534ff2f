"""A mode that belongs to the screen, and draws itself."""

from duelstation._session import Mode
from duelstation._ui.canvas import Canvas


class Screen(Mode):
    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError
