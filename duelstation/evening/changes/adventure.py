"""Changes to the adventure. Their words reach the crowd's screen, so they never name a foe."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from duelstation.errors import counted, in_a_row
from duelstation.evening.adventure import MAX_TITLE, AdventureFile, Foe, Part
from duelstation.evening.changes.change import Change, Done, DraftEvening
from duelstation.evening.player_details import checked_text


class ImportAdventure(Change):
    """Takes the place of the adventure that the station holds."""

    file: AdventureFile

    def make(self, draft: DraftEvening) -> Done:
        title, parts, pictures, lacking = self.file
        adventure = draft.adventure
        kept = set(map(adventure.id_of, parts))
        dropped = [part for part_id, part in adventure.parts.items() if part_id not in kept]
        doubts = [f"This drops {_counts(dropped)} that the file lacks."] if dropped else []
        parts = list(parts)
        notes = [f"It drops {_counts(dropped)}, which an undo brings back."] if dropped else []
        for place, part in enumerate(parts):
            if isinstance(part, Foe) and part.name in lacking:
                known = adventure.id_of(part)
                if picture := known and adventure.foe(known).picture:
                    parts[place] = replace(part, picture=picture)
                else:
                    notes.append(f"The picture of {part.called} must be added on its own page.")
        draft.pictures.add(pictures)
        adventure.replace(title, parts)
        words = f"{title or 'The adventure'} is ready, with {_counts(parts)}."
        return Done(words, notes=notes, doubts=doubts)


class SavePart(Change):
    """Adds a foe or a check, or with an `id` rewrites one."""

    part: Part
    id: str = ""
    pictures: dict[str, bytes] = {}

    def make(self, draft: DraftEvening) -> Done:
        draft.pictures.add(self.pictures)
        draft.adventure.put(self.part, self.id)
        return Done(f"The {self.part.kind} “{self.part.public_name}” is saved.")


class MovePart(Change):
    id: str
    place: int

    def make(self, draft: DraftEvening) -> Done:
        draft.adventure.move(self.id, self.place)
        return Done(f"“{draft.adventure.part(self.id).public_name}” is moved in the adventure.")


class RemovePart(Change):
    id: str

    def make(self, draft: DraftEvening) -> Done:
        part = draft.adventure.part(self.id)
        draft.adventure.remove(self.id)
        return Done(f"The {part.kind} “{part.public_name}” is removed.")


class NameAdventure(Change):
    title: str

    def make(self, draft: DraftEvening) -> Done:
        title = checked_text(self.title, "The title", MAX_TITLE)
        draft.adventure.set_title(title)
        return Done(f"The adventure is {title or 'untitled'}.")


def _counts(parts: Iterable[Part]) -> str:
    kinds = Counter(part.kind for part in parts)
    return in_a_row(counted(kinds[kind], kind) for kind in ("foe", "check") if kinds[kind])
