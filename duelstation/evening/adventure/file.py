"""An adventure's file, read and written. docs/organiser.md describes it."""

from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from duelstation.errors import RecordError
from duelstation.evening.adventure.fields import FieldError, part_from, text_in
from duelstation.evening.adventure.parts import MAX_TITLE, MOST_OF_A_KIND, Part
from duelstation.evening.adventure.statements import LineError, Statement, statements
from duelstation.evening.adventure.stored import Adventure
from duelstation.evening.pictures import EMBEDDED, NewPictures
from duelstation.evening.player import name_key
from duelstation.system.text import decode

LIMIT_MB = 10
_OWN = Path(__file__).with_name("the-night-coach.toml")


class AdventureFile(NamedTuple):
    title: str
    parts: list[Part]
    pictures: dict[str, bytes]  # JPEGs, by id
    lacking: list[str]  # the foes whose pictures are files that did not come with it


class _Section(NamedTuple):
    """A foe or a check as written, with the line of its heading and of each field."""

    kind: str
    line: int
    fields: dict[str, Any]
    lines: dict[str, int]


def read_adventure(data: bytes, name: str, folder: Path | None) -> AdventureFile:
    """Pictures are looked for in the `folder`. An upload has none."""
    if len(data) > LIMIT_MB * 10**6:
        raise RecordError(f"{name} is larger than the limit of {LIMIT_MB} MB.")
    text, _ = decode(data)
    if "\0" in text:
        raise RecordError(f"{name} is not a text file; save it as plain text.")
    try:
        title, sections = _sections(text.replace("\xa0", " "))  # as text that is pasted has
        if sections:
            return _adventure(title, sections, NewPictures(folder))
    except LineError as error:
        raise RecordError(f"{name}, {error}") from None
    raise RecordError(f"{name} has no [[foe]] and no [[check]].")


def own_adventure() -> AdventureFile:
    return read_adventure(_OWN.read_bytes(), _OWN.name, None)


def _sections(text: str) -> tuple[str, list[_Section]]:
    title = None
    sections: list[_Section] = []
    current = None
    for statement in statements(text):
        line, key, value, is_heading = statement
        if current and not is_heading:
            if key in current.fields:
                earlier = current.lines.get(key, current.line)
                raise LineError(line, f"that is already on line {earlier}; is a heading missing?")
            current.fields[key] = value
            current.lines[key] = line
        elif key == "title" and not is_heading and title is None:
            try:
                title = text_in(value, MAX_TITLE)
            except ValueError as error:
                raise LineError(line, f"the title {error}.") from None
        else:
            sections += _begun_by(statement)
            current = sections[-1] if is_heading else None
    return title or "", sections


def _begun_by(statement: Statement) -> Iterator[_Section]:
    """A heading begins one section, and a list of inline tables is several."""
    line, key, value, _ = statement
    kind = key.removesuffix("s")
    tables = value if isinstance(value, list) else [value]
    if kind not in MOST_OF_A_KIND or not all(isinstance(table, dict) for table in tables):
        raise LineError(line, "this is not the one title, a [[foe]] or a [[check]].")
    return (_Section(kind, line, dict(table), {}) for table in tables)


def _adventure(title: str, sections: list[_Section], pictures: NewPictures) -> AdventureFile:
    parts = []
    lacking = []
    counts: Counter[str] = Counter()
    lines: dict[tuple[str, str], int] = {}  # where each name first stood
    for kind, line, fields, field_lines in sections:
        counts[kind] += 1
        if counts[kind] > MOST_OF_A_KIND[kind]:
            raise LineError(line, f"this is past the limit of {MOST_OF_A_KIND[kind]} {kind}s.")
        try:
            part = part_from(kind, fields, pictures.add)
        except FieldError as error:
            raise LineError(field_lines.get(error.field, line), str(error)) from None
        name = kind, name_key(part.name)
        if name in lines:
            fault = f"the {kind} at line {lines[name]} has the same name."
            raise LineError(field_lines.get("name", line), fault)
        lines[name] = line
        parts.append(part)
        if fields.get("picture") and not getattr(part, "picture", ""):
            lacking.append(part.name)
    return AdventureFile(title, parts, pictures.jpegs, lacking)


def adventure_text(adventure: Adventure, jpeg_of: Callable[[str], bytes | None]) -> str:
    """The file that would import as this adventure. Its pictures are inside it."""
    import tomlkit  # slow to import

    blocks = [tomlkit.dumps({"title": adventure.title})] if adventure.title else []
    for part in adventure.parts.values():
        fields = {}
        for field, value in msgspec.to_builtins(part).items():
            if field == "cards" and value % 52 == 0:
                fields["decks"] = value // 52
            elif field == "picture" and (jpeg := jpeg_of(value)):
                fields[field] = EMBEDDED + b64encode(jpeg).decode()
            elif field not in ("kind", "picture"):
                fields[field] = value
        blocks.append(f"[[{part.kind}]]\n{tomlkit.dumps(fields)}")
    return "\n".join(blocks)
