"""The taught packs: beginning one, choosing what to teach it, and removing it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from duelstation.errors import RuleError, counted
from duelstation.evening import KnownPack
from duelstation.evening.changes import RemovePack
from duelstation.session.core import CoreMenu
from duelstation.session.modes import NameEntry, Pick, Row
from duelstation.session.station import syllabus
from duelstation.session.station.syllabus import Subject
from duelstation.session.station.teaching import Teaching

_READY_NAMES = "Tarot", "Period pack", "House pack", "Spare pack"
_NAMING = "A name with Tarot or Uno in it gives the cards those names."


class PacksMenu(CoreMenu):
    title = "Packs"

    def tick(self) -> Hashable:
        return self.core.evening.revision

    def rows(self) -> Sequence[Row]:
        note = "Show each card once, in about three minutes. Ordinary and Uno cards are built in."
        new = Row("Teach a new pack", self.opener(self._names), note=note)
        return [new, *map(self._pack_row, self.core.evening.packs.taught)]

    def _pack_row(self, name: str) -> Row:
        cards = counted(len(self.core.evening.packs.find(name).faces), "card")
        note = "Give it to a player under The evening > Roster."
        return Row(name, partial(self._open, name), cards, note)

    def _names(self) -> Pick:
        free = (name for name in _READY_NAMES if not self.core.evening.packs.has(name))
        rows = [Row(name, partial(self._open, name), note=_NAMING) for name in free]
        typing = Row("Type a name…", self.opener(NameEntry, self._open), note=_NAMING)
        return Pick("Which pack is it?", [*rows, typing])

    def _open(self, name: str) -> None:
        self.stack.open(_PackMenu(self.core, self.core.evening.packs.check(name)))


@dataclass(eq=False)
class _PackMenu(CoreMenu):
    """One pack, which is stored from its first card on."""

    _name: str

    def on_open(self) -> None:
        super().on_open()
        self.title = self._name

    def tick(self) -> Hashable:
        return self._pack

    @property
    def _pack(self) -> KnownPack:
        return self.core.evening.packs.find(self._name)

    def rows(self) -> Sequence[Row]:
        rows = [*map(self._course_row, syllabus.courses(self._pack.deck))]
        if self.core.evening.packs.has(self._name):
            question = f"Remove {self._name}? The evening > Undo a change can bring it back."
            remove = partial(self.core.organiser.ask, RemovePack(self._name), question, self.close)
            again = "For a card that is misread, or has been replaced."
            rows.append(Row("Teach one card again", self.opener(self._one_card), note=again))
            rows.append(Row("Remove the pack", remove, note="Its players' games stay."))
        return rows

    def _course_row(self, course: syllabus.Course) -> Row:
        taught = sum(subject.name in self._pack.faces for subject in course.subjects)
        progress = f"{taught} of {len(course.subjects)}"
        return Row(course.label, partial(self._go_on, course.subjects), progress, course.note)

    def _go_on(self, subjects: Sequence[Subject]) -> None:
        if all(subject.name in self._pack.faces for subject in subjects):
            raise RuleError("All of those are taught.")
        self._teach(subjects)

    def _one_card(self) -> Pick:
        subjects = syllabus.subjects_of(self._pack).values()
        rows = [Row(one.label, partial(self._teach, [one]), speech=one.speech) for one in subjects]
        return Pick("Which card?", rows)

    def _teach(self, subjects: Sequence[Subject]) -> None:
        if not self.core.cameras.working():
            raise RuleError("Teaching needs a camera: see Station > Camera set-up.")
        self.stack.open(Teaching(self.core, self._name, subjects))
