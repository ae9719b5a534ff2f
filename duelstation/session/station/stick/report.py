"""Saving a report from the menu, with the self-test's findings on the devices that are open."""

from collections.abc import Hashable

from duelstation.session.core import Core
from duelstation.session.modes import Wait
from duelstation.session.station.self_test import SelfTest
from duelstation.stick.drive import open_stick
from duelstation.stick.saving import save_numbered


class GatheringReport(Wait):
    title = "Checking the station"
    words = "This takes a few seconds."

    def __init__(self, core: Core) -> None:
        self._core = core
        self._self_test = SelfTest(core)

    def tick(self) -> Hashable:
        self._self_test.tick()
        findings = {name: found for name, found in self._self_test.findings.items() if found}
        if len(findings) < len(self._self_test.findings):
            return None
        with self._core.games.journal.together():
            contents = self._core.games.journal.contents.copy()
        make_report = self._core.machine.prepare_report(self._core.data, findings, contents)

        def save() -> str:
            files = [("report.zip", make_report())]
            with open_stick() as top:
                folder = save_numbered(top, "duelstation-report", files)
            return f"The report is in {folder.name}. Send report.zip with your question."

        self.close()
        self._core.jobs.save("Saving the report", save)
        return None

    def on_close(self) -> None:
        self._self_test.on_close()
