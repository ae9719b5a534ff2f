"""The stick's menu, and the jobs that save to it."""

import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from duelstation.errors import DuelstationError, counted
from duelstation.evening import KINDS, export, file_name
from duelstation.session import Confirm, Menu, PacedEntries, Row, Session
from duelstation.session.core.back_up import back_up
from duelstation.session.core.jobs import Jobs
from duelstation.session.station.self_test import SelfTest
from duelstation.session.station.stick.report import GatheringReport
from duelstation.session.station.stick.restore import Restoring
from duelstation.session.station.stick.roster import choose_sign_up
from duelstation.stick.drive import open_stick
from duelstation.stick.saving import save_numbered


@dataclass(eq=False)
class StickMenu(Menu):
    session: Session
    jobs: Jobs
    data: Path
    self_test: Callable[[], SelfTest]
    title = "USB stick"

    def rows(self) -> Sequence[Row]:
        session, tonight = self.session, self.session.evening.number
        import_ = partial(choose_sign_up, self.stack, self.jobs, session.evening)
        restoring = Restoring(self.stack, self.jobs, self.data, session.way_out, session.restart)
        report = self.opener(
            lambda: GatheringReport(self.self_test(), session, self.jobs, self.data)
        )
        exports = "The chronicle to print, and tables for a spreadsheet."
        rows = [
            Row("Import a roster", import_, note="From a sign-up sheet or a list of names."),
            Row("Save tonight's exports", partial(self._export, tonight), note=exports),
        ]
        if tonight > 1:
            rows.append(Row("Save every evening's", partial(self._export, None), note=exports))
        restore = "Brings a backup back. What it replaces is kept on the station."
        help_ = "Checks, timings and the log, to send with a question. It names no player."
        rows += [
            Row(
                "Back up",
                partial(back_up, session, self.jobs),
                note="A new copy of all the games and the settings.",
            ),
            Row("Restore", restoring.choose, note=restore),
            Row("Save a report", report, note=help_),
        ]
        return rows + self._video_rows()

    def tick(self) -> Hashable:
        """A job that was left running comes first."""
        if job := self.jobs.unseen:
            self.stack.open(job)
        return self.session.kept_videos.count

    def _export(self, number: int | None) -> None:
        evening = self.session.evening.copy(number)
        entries = PacedEntries(evening, number, threading.Event(), DuelstationError("It stopped."))

        def save() -> str:
            games, showdowns = evening.history.ids(number), evening.showdowns(number)
            if not (games or showdowns):
                raise DuelstationError("There are no games to export.")
            kinds = [kind for kind in KINDS if showdowns or kind != "showdowns"]
            files = (
                (
                    file_name(kind, number),
                    export(kind, entries, evening.roster.is_stand_in, showdowns),
                )
                for kind in kinds
            )
            with open_stick() as top:
                folder = save_numbered(top, "duelstation-exports", files)
            return (
                f"The chronicle and tables of {counted(len(games), 'game')} are in {folder.name}."
            )

        self.jobs.save("Saving the exports", save)

    def _video_rows(self) -> list[Row]:
        videos = self.session.kept_videos
        if not videos.count:
            return []
        question = f"Delete {counted(videos.count, 'video')} from the station?"
        delete = self.opener(Confirm, "Kept videos", question, videos.delete_all)
        save = partial(self.jobs.save, "Saving the videos", self._save_videos)
        return [
            Row(
                "Save the kept videos", save, str(videos.count), "Hands that the camera got wrong."
            ),
            Row("Delete the kept videos", delete, note="Those on a stick stay there."),
        ]

    def _save_videos(self) -> str:
        with open_stick() as top:
            folder = save_numbered(top, "duelstation-videos", self.session.kept_videos.files())
        return f"The videos are in {folder.name}."
