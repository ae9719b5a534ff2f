"""What the guided duel finds out about the camera, the sound and the buttons."""

from duelstation.doctor.camera import CameraProbe, camera_names
from duelstation.doctor.controls import ButtonWatch
from duelstation.doctor.finding import Finding, Verdict, failed, good, unchecked
from duelstation.session.camera.cameras import Sight
from duelstation.session.core import Core

_HOW_TO_SHOW = "Hold a fan still, in good light, 30 to 65 cm away, with every corner showing."
_NO_CAMERA = 'The settings say "none" for the camera, so give each hand with PLUS.'
_CAMERA_SETUP = "Try it in Station > Camera set-up."


class Checks:
    def __init__(self, core: Core, is_heard: bool | None) -> None:
        self._core = core
        self._is_heard = is_heard
        self._buttons = ButtonWatch(core.machine.box, core.machine.gpio)
        self._has_read = False
        self._trouble = ""  # the last hint, while cards were in view
        self._probes = {feed: CameraProbe(feed) for feed in core.machine.feeds}
        self.has_asked_for_all = False  # of the buttons
        self.has_missed_hold = False

    def watch(self, sight: Sight | None) -> None:
        """Call it on every turn, with what a real camera sees."""
        self._buttons.watch()
        for feed in self._core.cameras.feeds:
            if feed.latest:  # one that is plugged in late is judged from then
                self._probes[feed].poll()
        if sight and sight.reading.seen and sight.hint:
            self._trouble = sight.hint

    def note_hand_read(self) -> None:
        self._has_read = True

    def findings(self) -> dict[str, Finding]:
        return {"Camera": self._camera(), "Sound": self._sound(), "Buttons": self._check_buttons()}

    def _camera(self) -> Finding:
        cameras = camera_names(self._core.machine.feeds)
        if not cameras:
            return unchecked(_NO_CAMERA)
        for name, feed in cameras.items():
            found = (CameraProbe(feed) if feed.problem else self._probes[feed]).poll()
            # An empty lane may be dark, and a hand in the lamplight still be read.
            if found and found.verdict is Verdict.FAILED and (feed.problem or not self._has_read):
                whose = f"{name}: " if len(cameras) > 1 else ""
                return failed(f"{whose}{found.detail} Until then, give each hand with PLUS.")
        if self._has_read:
            return good("It read the hand that you showed.")
        if self._trouble:
            return failed(f'It saw cards, but said "{self._trouble}". {_HOW_TO_SHOW}')
        return unchecked(f"It gives a picture, but no hand was shown to it. {_CAMERA_SETUP}")

    def _sound(self) -> Finding:
        if self._is_heard:
            return good("You heard the voice.")
        device = self._core.machine.check_sound()
        if device.verdict is Verdict.FAILED:
            return device
        if not self._core.settings["sound.voice"]:
            return failed("The voice is off. Turn it on in Station > Settings.")
        if self._is_heard is None:
            return unchecked("You did not say whether you heard it. Try Station > Self-test.")
        fix = "Check the speaker's power, lead and own volume, and then Station > Settings."
        return failed(f"You did not hear the voice. {fix}")

    def _check_buttons(self) -> Finding:
        if not self.has_asked_for_all:
            return unchecked("The duel ended before each was tried. Try Station > Self-test.")
        finding = self._buttons.finding()
        if self.has_missed_hold and finding.verdict is not Verdict.FAILED:
            return failed("BACK was never held. Station > Keys can give its hold another key.")
        return finding
