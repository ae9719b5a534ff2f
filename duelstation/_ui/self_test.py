"""The self-test, on the station's own buttons."""

from collections.abc import Hashable

from duelstation._doctor.monitor import device_warnings
from duelstation._ui.canvas import Canvas
from duelstation._ui.screen import Screen


class SelfTest(Screen):
    title = "Self-test"

    def tick(self) -> Hashable:
        return tuple(device_warnings(self.desk))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        warnings = "\n".join(device_warnings(self.desk))
        canvas.paragraph(warnings or "No device has failed.", self.body(canvas), 24)
