"""Finds the sheets in a file, going by its content and not by its name."""

import re
from pathlib import PurePosixPath

from duelstation.errors import RecordError
from duelstation.evening.sign_up.archive import LOCKED, check_markup, unpack
from duelstation.evening.sign_up.limits import LIMIT_MB, Budget
from duelstation.evening.sign_up.ods import read_ods
from duelstation.evening.sign_up.sheet import Sheet, TextSheet
from duelstation.evening.sign_up.xls import read_xls
from duelstation.evening.sign_up.xlsx import read_xlsx
from duelstation.system.text import decode

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_TABLES = {".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"}
_DOCUMENT = re.compile(r"%PDF-|\s*+(\{\\rtf|<\?xml|<!doctype|<html|<table|\[?\s*+\{\s*+\")", re.I)


def sheets_in(data: bytes, source: str) -> dict[str, Sheet]:
    """The sheets by name. A text file's one sheet has the name ""."""
    if len(data) > LIMIT_MB * 10**6:
        raise RecordError(f"{source} is larger than the limit of {LIMIT_MB} MB.")
    try:
        sheets = _sheets(data, Budget(), is_inner=False)
    except RecordError as error:
        raise RecordError(f"{source}: {error}") from error
    except Exception as error:  # on damaged files, the libraries raise errors of every kind
        cause = "It is damaged or cut short; download it again, or save it as CSV."
        raise RecordError(f"{source}: {cause}") from error
    if not sheets:
        advice = "save it as CSV and try again"
        raise RecordError(f"{source} is not a spreadsheet or a list of names; {advice}.")
    return sheets


def _sheets(data: bytes, budget: Budget, is_inner: bool) -> dict[str, Sheet]:
    if data.startswith(_OLD_OFFICE):
        return dict(read_xls(data, budget))
    if not data.startswith(_ZIP):
        return _text_sheets(data, budget)
    parts = unpack(data, budget)
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise RecordError(LOCKED)
    if "xl/workbook.xml" in parts:
        check_markup(parts, budget)
        return dict(read_xlsx(parts, budget))
    if "content.xml" in parts:
        check_markup({"content.xml": parts["content.xml"]}, budget)
        return dict(read_ods(parts["content.xml"], budget))
    if is_inner or "[Content_Types].xml" in parts:  # such as a Word document
        return {}
    return _archived_sheets(parts, budget)


def _text_sheets(data: bytes, budget: Budget) -> dict[str, Sheet]:
    budget.sheets.spend(1)
    budget.text.spend(len(data))
    text, encoding = decode(data)
    if "\0" in text or _DOCUMENT.match(text):
        return {}
    return {"": TextSheet(text, encoding)}


def _archived_sheets(files: dict[str, bytes], budget: Budget) -> dict[str, Sheet]:
    """The sheets of the files in a zip, named like 'Sign-up.csv' or 'Sign-up.xlsx/Saturday'."""
    endings = {path: PurePosixPath(path).suffix.lower() for path in files}
    tables = [path for path in files if endings[path] in _TABLES]
    # Beside a table, a text file is more likely a read-me than a list.
    texts = [path for path in files if endings[path] == ".txt"]
    found = {}
    for path in tables or texts:
        sheets = _sheets(files[path], budget, is_inner=True)
        for name, sheet in sheets.items():
            found[f"{path}/{name}" if len(sheets) > 1 else path] = sheet
    return found
