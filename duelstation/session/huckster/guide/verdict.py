"""The guided duel's last screen: what works, and the fix for what does not."""

from collections.abc import Collection, Mapping

from duelstation.devices.buttons import Button
from duelstation.doctor.finding import Finding
from duelstation.games.events import EventKind
from duelstation.games.spoken import Speech
from duelstation.session.modes import Control, Controls, Mode


class Verdicts(Mode):
    is_by_ear = True

    def __init__(self, findings: Mapping[str, Finding]) -> None:
        self.findings = findings
        self._is_all_well = all(finding.ok for finding in findings.values())
        self.title = "Ready to referee" if self._is_all_well else "Before a real duel"

    def controls(self) -> Controls:
        return super().controls() | {Button.NEXT: Control("done", self.close)}

    def spoken_title(self) -> Speech:
        return ()

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        verdict = "All is well." if self._is_all_well else "The screen says what to check."
        return verdict, "Press next to go on."
