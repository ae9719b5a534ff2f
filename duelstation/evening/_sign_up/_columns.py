"""Decides which columns hold which field: as chosen, or else by their headings and answers."""

import re

from duelstation.errors import RecordError, quoted
from duelstation.evening._cells import player_from, tidy
from duelstation.evening._player import Player, name_key
from duelstation.evening._sign_up._layout import Chosen, column_label, how_to_choose
from duelstation.evening._sign_up._limits import MAX_COLUMNS
from duelstation.evening._sign_up._repeats import is_form_heading
from duelstation.evening._sign_up._sheet import Row
from duelstation.evening._sign_up._wording import Sureness, bare_word, meaning_of

TICKED = {"yes", "y", "x", "true", "checked", "selected", "1", "✓", "✔"}
UNTICKED = {"no", "n", "false", "unchecked", "0"}

_NOT_A_NAME = re.compile(r"[^@\s]++@\S++|[\d\W]++|yes|no|true|false|anonymous")
_ORDINAL = re.compile(
    r"\d|\b(first|second|third|fourth|fifth|main|primary|secondary|other)\b", re.I
)
_MOST_WORDS = 5  # in a specialty or a deck's description; more make it a remark
_ANSWERS_TRIED = 200
_MOST_COLUMNS = 12  # for one field, which keeps the comparing short
_MOST_TICK_BOXES = 100


class Columns:
    """A table's columns. `taken` fills up in `take`, and keeps what was settled if that fails."""

    def __init__(self, headings: list[str], rows: list[Row], notes: list[str]) -> None:
        self._headings, self._rows, self._notes = headings, rows, notes
        meanings = enumerate(map(meaning_of, headings[:MAX_COLUMNS]))
        self._meanings = {column: meaning for column, meaning in meanings if meaning}
        self._compared: dict[tuple[int, ...], list[str]] = {}
        self.taken: dict[str, list[int]] = {}

    def take(self, chosen: Chosen) -> None:
        for field, columns in chosen.items():
            self._take_chosen(field, [self._place(column) for column in columns])
        doubts = []
        for field in Player._fields:
            if field not in chosen:
                try:
                    found = self._name() if field == "name" else self._detail(field)
                except RecordError as doubt:
                    doubts.append(doubt)
                    continue
                if found:
                    self.taken[field] = found
        if doubts:
            raise doubts[0]

    def _place(self, column: str) -> int:
        count = len(self._headings)
        if column.isdecimal() and len(column) < 7 and 1 <= int(column) <= count:
            return int(column) - 1
        key = name_key(tidy(column))
        places = [at for at in range(count) if name_key(tidy(self._headings[at])) == key]
        if len(places) == 1:
            return places[0]
        cause = "Several columns have" if places else "No column has"
        advice = f"give a column's number, from 1 to {count}"
        raise RecordError(f"{cause} the heading {quoted(column)}; {advice}.")

    def _take_chosen(self, field: str, columns: list[int]) -> None:
        for column in columns:
            if any(column in others for others in self.taken.values()):
                raise RecordError(f"The column {self._label(column)} is chosen twice.")
            self.taken.setdefault(field, []).append(column)
            self._meanings.pop(column, None)

    def _detail(self, field: str) -> list[int]:
        """The columns of a field other than the name. A guess must be borne out by the answers."""
        columns = self._columns_for(field)
        known = [at for at in columns if self._meanings[at].sureness >= Sureness.KNOWN]
        guessed = [at for at in columns if at not in known]
        if field == "specialties":
            numbered = [at for at in guessed if self._is_one_of_several(at)]
            if known or numbered:
                return sorted(known + [at for at in numbered if self._fits(field, at)])
        if any(map(self._answers, known)):
            columns = self._surest([at for at in known if self._answers(at)])
        else:
            columns = [at for at in guessed if self._fits(field, at)] or known[:1]
        return self._only(field, [[at] for at in columns]) if columns else []

    def _is_one_of_several(self, column: int) -> bool:
        """Whether it is like 'Your second specialty', or 'Your specialties [Poker]'."""
        heading = tidy(self._headings[column])
        return bool(_ORDINAL.search(heading.lstrip("0123456789"))) or heading.endswith(("]", ")"))

    def _fits(self, field: str, column: int) -> bool:
        answers = self._answers(column)[:_ANSWERS_TRIED]
        if field == "specialties" and tidy(self._headings[column]).endswith(("]", ")")):
            answers = ["ticked" if answer in TICKED | UNTICKED else answer for answer in answers]
        fitting = sum(_could_be(field, answer) for answer in answers)
        if 2 * fitting < len(answers):
            self._notes.append(
                f"The column {self._label(column)} was left out, as most of its answers would not"
                f" do for the {field}."
            )
            return False
        return bool(answers)

    def _name(self) -> list[int]:
        """The name's column, or those of its first and last parts."""
        ways = self._ways_to_name()
        if not ways:
            advice = how_to_choose("--column name=HEADING")
            raise RecordError(f"No column has the heading 'name'; choose the names {advice}.")
        # A form's own Name column may be empty, or say the same for everyone.
        ways = [way for way in ways if any(self._texts(way))] or ways[:1]
        ways = [way for way in ways if self._holds_names(way[0])] or ways
        ways = [way for way in ways if len(set(self._texts(way)) - {""}) > 1] or ways
        sure = [way for way in ways if not self._is_loose(way)] or ways
        if any(map(self._is_plain_name, sure)):
            sure = [way for way in sure if not self._yields_to_plain_name(way)]
        taken = self._only("name", sure)
        passed_over = [way for way in ways if not self._repeats(way, taken)]
        if passed_over or self._is_loose(taken):
            self._note_name(taken, passed_over)
        return taken

    def _ways_to_name(self) -> list[list[int]]:
        wholes, firsts, lasts = (self._name_columns(part) for part in ("name", "first", "last"))
        ways = [[whole] for whole in wholes]
        for first in firsts:
            last = self._last_for(first, lasts)
            if last is not None:
                ways.append([first, last])
            elif self._meanings[first].sureness > Sureness.LOOSE:
                # "First name, Name" may be meant as the two parts, or as a short and a full name.
                ways.append([first])
        if not firsts:
            ways = [self._with_surname(whole, lasts) for whole in wholes]
        return sorted(ways)

    def _name_columns(self, part: str) -> list[int]:
        """The columns for a name or a part of one, without guesses that hold something else."""
        return [
            column
            for column in self._columns_for(part)
            if self._meanings[column].sureness >= Sureness.KNOWN or self._holds_names(column)
        ]

    def _holds_names(self, column: int) -> bool:
        answers = self._answers(column)
        return 2 * sum(bool(_NOT_A_NAME.fullmatch(answer)) for answer in answers) <= len(answers)

    def _last_for(self, first: int, lasts: list[int]) -> int | None:
        """The nearest column with the same person's last name."""
        of_character = self._meanings[first].of_character
        same = [last for last in lasts if self._meanings[last].of_character == of_character]
        return min(same, key=lambda last: (abs(last - first), last < first), default=None)

    def _with_surname(self, whole: int, lasts: list[int]) -> list[int]:
        """The columns of 'Name, Surname', unless the names already hold the surnames."""
        last = self._last_for(whole, lasts)
        if last is None or (self._meanings[last].sureness == Sureness.LOOSE and last != whole + 1):
            return [whole]
        pairs = zip(self._texts([whole]), self._texts([last]), strict=True)
        held = [set(surname.split()) <= set(name.split()) for name, surname in pairs if surname]
        return [whole] if 2 * sum(held) > len(held) or not held else [whole, last]

    def _is_loose(self, way: list[int]) -> bool:
        return len(way) == 1 and self._meanings[way[0]].sureness == Sureness.LOOSE

    def _is_plain_name(self, way: list[int]) -> bool:
        meaning = self._meanings[way[0]]
        return meaning.field == "name" and meaning.sureness == Sureness.EXACT

    def _yields_to_plain_name(self, way: list[int]) -> bool:
        """Whether a column headed just Name is clearly the better one."""
        meaning = self._meanings[way[0]]
        if self._is_plain_name(way) or meaning.field == "first":
            return False
        if "completiontime" in map(bare_word, self._headings):
            return False  # Microsoft Forms fills in a Name of its own, from the sender's account
        # On a form, Name may have stood in a section about somebody else.
        return meaning.of_character or not any(map(is_form_heading, self._headings))

    def _note_name(self, taken: list[int], passed_over: list[list[int]]) -> None:
        note = f"The names were taken from {self._label(*taken)}"
        if passed_over:
            note += f", not from {self._label(*passed_over[0])}"
        self._notes.append(f"{note}.")

    def _only(self, field: str, ways: list[list[int]]) -> list[int]:
        """The one way to read a field, passing over those that add nothing to another."""
        fullest = max(ways, key=lambda way: len(" ".join(self._texts(way)).split()))
        rivals = [way for way in ways if not self._repeats(way, fullest)]
        if not rivals:
            return fullest
        one, other = (self._label(*way) for way in sorted([fullest, rivals[0]]))
        advice = how_to_choose(f"--column {field}=HEADING")
        raise RecordError(
            f"The columns {one} and {other} could both be the {field}; choose one {advice}."
        )

    def _repeats(self, way: list[int], other: list[int]) -> bool:
        """Whether, in every row, it is blank or says what the other says."""
        mine, theirs = self._meanings[way[0]], self._meanings[other[0]]
        # Ada is a part of Ada Quill, but the player Ada is not the character Doc Ada.
        may_be_part = mine.of_character == theirs.of_character and (
            "first" in (mine.field, theirs.field) or self._is_loose(way)
        )
        for one, two in zip(self._texts(way), self._texts(other), strict=True):
            is_part = may_be_part and _words(one) < _words(two)
            if one and not is_part and _words(one) != _words(two):
                return False
        return True

    def _columns_for(self, field: str) -> list[int]:
        columns = [at for at, meaning in self._meanings.items() if meaning.field == field]
        if len(columns) > (_MOST_TICK_BOXES if field == "specialties" else _MOST_COLUMNS):
            field = field if field in Player._fields else "name"
            advice = how_to_choose(f"--column {field}=HEADING")
            raise RecordError(f"{len(columns)} columns could be the {field}; choose one {advice}.")
        return columns

    def _surest(self, columns: list[int]) -> list[int]:
        best = max(self._meanings[at].sureness for at in columns)
        return [at for at in columns if self._meanings[at].sureness == best]

    def _texts(self, way: list[int]) -> list[str]:
        """What these columns hold together in each row, ready to compare."""
        key = tuple(way)
        if key not in self._compared:
            self._compared[key] = [name_key(" ".join(map(row.cell, way))) for row in self._rows]
        return self._compared[key]

    def _answers(self, column: int) -> list[str]:
        return [answer for answer in self._texts([column]) if answer]

    def _label(self, *columns: int) -> str:
        return " + ".join(column_label(self._headings, column) for column in columns)


def _words(text: str) -> set[str]:
    return set(re.split(r"[ ,]+", text)) - {""}


def _could_be(field: str, answer: str) -> bool:
    try:
        player = player_from({"name": "Anyone", field: answer})
    except RecordError:
        return False
    if field in ("talent", "skill") or isinstance(player.deck, int):
        return True
    # Any words would pass for specialties or a deck, so they must at least be few.
    phrases = [re.split(r"[(:]| [-–] ", phrase)[0] for phrase in player.specialties or [answer]]
    is_brief = all(len(phrase.split()) <= _MOST_WORDS for phrase in phrases)
    return is_brief and answer not in TICKED | UNTICKED
