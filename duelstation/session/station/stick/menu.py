"""The stick's menu, and the jobs that save to it."""

import threading
from collections.abc import Hashable, Sequence
from functools import partial
from pathlib import Path

from duelstation.errors import DuelstationError, counted
from duelstation.evening import KINDS, export, file_name
from duelstation.evening.adventure import LIMIT_MB, read_adventure
from duelstation.evening.changes import ImportAdventure
from duelstation.session.core import CoreMenu, PacedEntries
from duelstation.session.modes import Confirm, Row
from duelstation.session.station.stick.choosing import choose_file
from duelstation.session.station.stick.report import GatheringReport
from duelstation.session.station.stick.restore import Restoring
from duelstation.session.station.stick.roster import choose_sign_up
from duelstation.stick.drive import open_stick
from duelstation.stick.finding import ADVENTURES
from duelstation.stick.saving import save_numbered


class StickMenu(CoreMenu):
    title = "USB stick"

    def rows(self) -> Sequence[Row]:
        tonight = self.core.evening.number
        import_ = partial(choose_sign_up, self.core)
        exports = "The chronicle to print, and tables for a spreadsheet."
        rows = [
            Row("Import a roster", import_, note="From a sign-up sheet or a list of names."),
            Row("Import an adventure", self._import_adventure, note="A GM's foes and checks."),
            Row("Save tonight's exports", partial(self._export, tonight), note=exports),
        ]
        if tonight > 1:
            rows.append(Row("Save every evening's", partial(self._export, None), note=exports))
        back_up = "A new copy of all the games and the settings."
        restore = "Brings a backup back. What it replaces is kept on the station."
        help_ = "Checks, timings and the log, to send with a question. It names no player."
        rows += [
            Row("Back up", self.core.backing_up.begin, note=back_up),
            Row("Restore", Restoring(self.core).choose, note=restore),
            Row("Save a report", self.to(GatheringReport), note=help_),
        ]
        return rows + self._video_rows()

    def tick(self) -> Hashable:
        """A job that was left running comes first."""
        if job := self.core.jobs.unseen:
            self.stack.open(job)
        return self.core.kept_videos.count

    def _import_adventure(self) -> None:
        def read(data: bytes, name: str, folder: Path) -> ImportAdventure:
            return ImportAdventure(read_adventure(data, name, folder))

        what = "adventure, whose name must end in .toml"
        choose_file(self.core, what, ADVENTURES, LIMIT_MB, read, self.core.organiser.ask)

    def _export(self, number: int | None) -> None:
        evening = self.core.evening.copy(number)
        entries = PacedEntries(evening, number, threading.Event(), DuelstationError("It stopped."))

        def file_of(kind: str) -> tuple[str, bytes]:
            content = export(kind, entries, evening, evening.showdowns(number))
            return file_name(kind, number), content

        def save() -> str:
            games = evening.history.ids(number)
            showdowns = evening.showdowns(number)
            if not (games or showdowns):
                raise DuelstationError("There are no games to export.")
            kinds = [kind for kind in KINDS if showdowns or kind != "showdowns"]
            with open_stick() as top:
                folder = save_numbered(top, "duelstation-exports", map(file_of, kinds))
            count = counted(len(games), "game")
            return f"The chronicle and tables of {count} are in {folder.name}."

        self.core.jobs.save("Saving the exports", save)

    def _video_rows(self) -> list[Row]:
        videos = self.core.kept_videos
        if not videos.count:
            return []
        about = "Hands that the camera got wrong."
        question = f"Delete {counted(videos.count, 'video')} from the station?"
        delete = self.opener(Confirm, "Kept videos", question, videos.delete_all)
        save = partial(self.core.jobs.save, "Saving the videos", self._save_videos)
        return [
            Row("Save the kept videos", save, str(videos.count), about),
            Row("Delete the kept videos", delete, note="Those on a stick stay there."),
        ]

    def _save_videos(self) -> str:
        with open_stick() as top:
            folder = save_numbered(top, "duelstation-videos", self.core.kept_videos.files())
        return f"The videos are in {folder.name}."
