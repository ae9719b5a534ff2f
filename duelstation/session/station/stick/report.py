"""Saving a report from the menu, with the self-test's findings on the devices that are open."""

from collections.abc import Hashable
from pathlib import Path

from duelstation.doctor.machine import TEST_HAND
from duelstation.doctor.report import report_zip
from duelstation.look.fan import draw_fan
from duelstation.screen.canvas import Canvas
from duelstation.screen.frame_timing import time_frames
from duelstation.screen.screen import Screen
from duelstation.session import Session
from duelstation.session.core.jobs import Jobs
from duelstation.session.station.self_test import SelfTest
from duelstation.stick.drive import open_stick
from duelstation.stick.saving import save_numbered


class GatheringReport(Screen):
    title = "Checking the station"

    def __init__(self, self_test: SelfTest, session: Session, jobs: Jobs, data: Path) -> None:
        self._self_test, self._session, self._jobs, self._data = self_test, session, jobs, data

    def tick(self) -> Hashable:
        self._self_test.tick()
        findings = {name: found for name, found in self._self_test.findings.items() if found}
        if len(findings) < len(self._self_test.findings):
            return None
        # Only the main thread may draw.
        frame_times, picture = time_frames(), draw_fan(TEST_HAND)
        journal = self._session.games.journal
        with journal.together():
            contents = journal.contents.copy()

        def save() -> str:
            report = report_zip(self._data, findings, picture, frame_times, contents)
            with open_stick() as top:
                folder = save_numbered(top, "duelstation-report", [("report.zip", report)])
            return f"The report is in {folder.name}. Send report.zip with your question."

        self.close()
        self._jobs.save("Saving the report", save)
        return None

    def on_close(self) -> None:
        self._self_test.on_close()

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self.title)
        canvas.paragraph("This takes a few seconds.", canvas.body.inset(60, 20), 30)
