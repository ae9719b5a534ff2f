"""A mode that belongs to the screen, and draws itself."""

from duelstation.screen.canvas import Canvas
from duelstation.session import Mode


class Screen(Mode):
    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError
