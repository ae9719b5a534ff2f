"""Unpacks a zip archive within the limits. An xlsx or ods workbook is such an archive too."""

import io
import re
import zipfile
from pathlib import PurePosixPath

from duelstation.errors import RecordError
from duelstation.evening.sign_up.limits import Budget

LOCKED = "It is protected by a password; save a copy without one."

_ENCRYPTED = 1  # a bit in a zip entry's flags
_HOLDS_CELLS = re.compile(r"worksheets/|sharedstrings|calcchain|^content\.xml", re.I)


def unpack(data: bytes, budget: Budget) -> dict[str, bytes]:
    """Each file's bytes by its path, without folders and what macOS hides in an archive."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        budget.files.spend(len(archive.infolist()))
        entries = [entry for entry in archive.infolist() if not _is_clutter(entry)]
        budget.unpacked.spend(sum(entry.file_size for entry in entries))
        return {entry.filename: _read(archive, entry) for entry in entries}


def check_markup(parts: dict[str, bytes], budget: Budget) -> None:
    """Refuses a workbook whose XML would be slow to parse, before any parser sees it."""
    for path, part in parts.items():
        text = part.replace(b"\0", b"")  # in case it is UTF-16
        if not text.lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n").startswith(b"<"):
            continue
        if b"<!ENTITY" in text:  # entities can expand to any size
            raise RecordError("It defines XML entities, as no spreadsheet does; save it as CSV.")
        allowance = budget.cell_markup if _HOLDS_CELLS.search(path) else budget.other_markup
        elements = text.count(b"<") - text.count(b"</")
        attributes = text.count(b"=")
        allowance.spend(max(elements, attributes // 3))
        budget.other_markup.spend(text.count(b"mergeCell "))


def _is_clutter(entry: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(entry.filename)
    return entry.is_dir() or "__MACOSX" in path.parts or path.name.startswith(("._", "~$"))


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise RecordError(LOCKED)
    # An entry may understate its size. Only these two methods stop at the size that is asked for.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise RecordError("It is packed in an unusual way; unpack it, and import what is inside.")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)
