"""Sets a webcam's flicker filter, exposure and focus, with whichever controls it has."""

from duelstation.devices import v4l2
from duelstation.devices.driver import WEBCAM_FOCUS_STEPS, Optics
from duelstation.devices.v4l2 import VideoControl

_FLICKER_FILTERS = {0: 0, 50: 1, 60: 2}
_MANUAL = 1
_AUTOMATIC_MODES = 3, 0  # aperture priority, and the fully automatic one that most webcams lack
_TIME_UNITS_A_SECOND = 10_000
_BRIGHTNESS_STEPS = 8  # from its default to either end, so that the setting uses half the range
# The fields of `Optics` that are worth turning while watching the picture, and what can serve each.
_KNOBS = {
    "webcam_focus": {VideoControl.FOCUS_ABSOLUTE},
    "exposure": {VideoControl.EXPOSURE_ABSOLUTE, VideoControl.BRIGHTNESS},
}


class WebcamControls:
    """The controls of one video device. One that is missing, or refuses, is skipped.

    A webcam keeps its controls while it has power, so `apply` also puts back the automatic ones.
    """

    def __init__(self, path: str) -> None:
        self._path = path
        ranges = {control: v4l2.query(path, control) for control in VideoControl}
        self._ranges = {control: found for control, found in ranges.items() if found}
        self.knobs = tuple(knob for knob, by in _KNOBS.items() if by & self._ranges.keys())

    def apply(self, optics: Optics) -> None:
        self._set(VideoControl.POWER_LINE_FREQUENCY, _FLICKER_FILTERS.get(optics.mains_hz, 0))
        # Left on, this lowers the frame rate in dim light for longer exposures, which smear.
        self._set(VideoControl.EXPOSURE_AUTO_PRIORITY, 0)
        # A webcam's automatic exposure takes no bias, and only a shorter time can cure glare.
        if optics.exposure < 0 and self._fix_exposure(optics):
            self._shift_brightness(0)
        else:
            self._free_exposure()
            self._shift_brightness(optics.exposure)
        self._focus(optics.webcam_focus)

    def _fix_exposure(self, optics: Optics) -> bool:
        """Exposes for two flickers of the mains at -1, and half as long at each step below."""
        if VideoControl.EXPOSURE_ABSOLUTE not in self._ranges:
            return False
        flicker = _TIME_UNITS_A_SECOND / (2 * (optics.mains_hz or 50))
        self._set(VideoControl.EXPOSURE_AUTO, _MANUAL)
        if not self._set_near(VideoControl.EXPOSURE_ABSOLUTE, flicker * 2 ** (optics.exposure + 2)):
            return False
        # Otherwise it stays wherever automatic exposure left it, which differs at each start.
        if gain := self._ranges.get(VideoControl.GAIN):
            self._set_near(VideoControl.GAIN, (gain.low + gain.high) / 2)
        return True

    def _free_exposure(self) -> None:
        self._reset(VideoControl.GAIN)
        if not any(self._set(VideoControl.EXPOSURE_AUTO, mode) for mode in _AUTOMATIC_MODES):
            self._reset(VideoControl.EXPOSURE_ABSOLUTE)

    def _shift_brightness(self, steps: int) -> None:
        if span := self._ranges.get(VideoControl.BRIGHTNESS):
            room = span.high - span.default if steps > 0 else span.default - span.low
            self._set_near(VideoControl.BRIGHTNESS, span.default + room * steps / _BRIGHTNESS_STEPS)

    def _focus(self, step: int) -> None:
        lens = self._ranges.get(VideoControl.FOCUS_ABSOLUTE)
        if lens and step:
            self._set(VideoControl.FOCUS_AUTO, 0)
            share = (step - 1) / (WEBCAM_FOCUS_STEPS - 1)
            position = lens.low + share * (lens.high - lens.low)
            if self._set_near(VideoControl.FOCUS_ABSOLUTE, position):
                return
        if not self._set(VideoControl.FOCUS_AUTO, 1):
            self._reset(VideoControl.FOCUS_ABSOLUTE)

    def _set(self, control: VideoControl, value: int) -> bool:
        return control in self._ranges and v4l2.write(self._path, control, value)

    def _set_near(self, control: VideoControl, value: float) -> bool:
        return self._set(control, self._ranges[control].nearest(value))

    def _reset(self, control: VideoControl) -> None:
        if span := self._ranges.get(control):
            self._set_near(control, span.default)
