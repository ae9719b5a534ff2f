"""Workbooks and archives. LibreOffice saved the files called barn."""

import io
import random
import struct
import zipfile
from pathlib import Path

import pytest

from duelstation.errors import RecordError
from duelstation.evening import Player
from duelstation.evening.sign_up import LayoutError, read_roster

SHEETS = Path(__file__).parent / "sheets"
KINDS = ["xlsx", "xls", "ods"]
BARN = [
    Player("Ada Quill", ("Poker", "Riding"), 52, skill="beginner"),
    Player("Zoë Marsh", ("Poker",), 54, skill="beginner"),
]


def saved(name):
    return (SHEETS / name).read_bytes()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method, compresslevel=1) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}


def xlsx(rows, after=""):
    """A workbook with Name in A1 and Ada in A2, and then these rows. It understates its size."""
    top = "".join(
        f'<row r="{row}"><c r="A{row}" t="inlineStr"><is><t>{text}</t></is></c></row>'
        for row, text in [(1, "Name"), (2, "Ada")]
    )
    sheet = (
        '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
        f'<dimension ref="A1"/><sheetData>{top}{rows}</sheetData>{after}</worksheet>'
    )
    return zipped(unzipped(saved("excel.xlsx")) | {"xl/worksheets/sheet1.xml": sheet})


def ods(cell, rows=1, columns=1, start=""):
    """A workbook with a repeated cell, and Ada in the row below."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = f"""{start}<office:document-content {spaces}><office:body><office:spreadsheet>
        <table:table><table:table-row table:number-rows-repeated="{rows}">
        <table:table-cell table:number-columns-repeated="{columns}"><text:p>{cell}</text:p>
        </table:table-cell></table:table-row>
        <table:table-row><table:table-cell><text:p>Ada</text:p></table:table-cell></table:table-row>
        </table:table></office:spreadsheet></office:body></office:document-content>"""
    return zipped({"content.xml": content})


def with_header(data, offset, layout, value):
    """The zip with a field of its last entry's header changed."""
    data = bytearray(data)
    struct.pack_into(layout, data, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(data)


def read(data, **options):
    return read_roster(data, "file", **options)


def refusal(data, **options):
    with pytest.raises(RecordError) as caught:
        read(data, **options)
    return caught.value


@pytest.mark.parametrize("kind", KINDS)
def test_a_workbook_is_read_as_it_looks(kind):
    # On its second sheet, under a title: dates, formulas, merged cells and a comment.
    file = read(saved(f"barn.{kind}"))
    assert file.players == BARN
    assert (file.layout.sheets, file.layout.sheet) == (["Read me", "Saturday"], "Saturday")
    assert file.layout.taken == {"name": [2], "specialties": [3, 4], "deck": [5], "skill": [6]}
    assert "'Saturday' was read, and not 'Read me'" in file.notes[0]
    assert "row 5 stands" in file.notes[-1]
    assert read(saved(f"barn.{kind}"), sheet="read ME").layout.sheet == "Read me"


def test_a_formula_without_a_usable_result_is_named():
    assert "row 3: A formula" in str(refusal(xlsx('<row r="3"><c r="A3"><f>B1</f><v/></c></row>')))
    assert "'#REF!'" in str(refusal(xlsx('<row r="3"><c r="A3" t="e"><v>#REF!</v></c></row>')))


def test_a_zip_is_searched_for_the_list():
    clutter = {"__MACOSX/a/._us.csv": b"\0\5", "a/.DS_Store": b"\0", "README.txt": "Name\nNo"}
    assert read(zipped({"a/us.csv": "Ada", **clutter})).players == [Player("Ada")]
    assert read(zipped({"barn.ods": saved("barn.ods")})).players == BARN


def test_one_of_several_lists_must_be_chosen():
    data = zipped({"a/sat.csv": "Name\nAda", "a/sun.csv": "Name\nBob", "a/costs.csv": "Hay,3"})
    error = refusal(data)
    assert isinstance(error, LayoutError) and len(error.layout.sheets) == 3
    assert "'a/sat.csv' and 'a/sun.csv' could each be the list" in str(error)
    assert read(data, sheet="sun.csv").players == [Player("Bob")]
    assert "called 'mon.csv'" in str(refusal(data, sheet="mon.csv"))


def looping_xls():
    """A small xls whose first block is followed by itself."""
    data = bytearray(saved("barn.xls"))
    (chain,) = struct.unpack_from("<i", data, 60)
    struct.pack_into("<i", data, 512 + 512 * chain, 0)
    entry = data.index("Workbook".encode("utf-16-le"))
    struct.pack_into("<ii", data, entry + 116, 0, 1000)
    return bytes(data)


REFUSED = {
    "password": [
        *(lambda kind=kind: saved(f"locked.{kind}") for kind in KINDS),
        lambda: with_header(zipped({"us.csv": "Ada"}), 8, "<H", 1),
    ],
    "damaged or cut short": [
        *(lambda kind=kind: saved(f"barn.{kind}")[:3000] for kind in KINDS),
        lambda: with_header(zipped({"us.csv": "Ada\n" * 9999}), 24, "<I", 4),
        looping_xls,
    ],
    "not a spreadsheet": [
        lambda: zipped({"[Content_Types].xml": "<a/>", "word/document.xml": "<a/>"}),
        lambda: zipped({"content.xml": "<text/>"}),
        lambda: zipped({"photo.jpg": "", "more.zip": zipped({"us.csv": "Ada"})}),
        lambda: zipped({}),
    ],
    "unusual way": [lambda: zipped({"us.csv": "Ada"}, zipfile.ZIP_BZIP2)],
    "XML entities": [lambda: ods("&a;", start='<!DOCTYPE a [<!ENTITY a "b">]>')],
    "limit of 20 MB when unpacked": [lambda: zipped({"us.csv": bytes(20_000_001)})],
    "limit of 1,000 files": [lambda: zipped({f"{n}.jpg": "" for n in range(1001)})],
    "limit of 50 sheets": [lambda: zipped({f"{n}.csv": "Ada" for n in range(51)})],
    "limit of 1,000 columns": [
        lambda: ods("x", columns=10**9),
        lambda: xlsx('<row r="3"><c r="XFD3"><v>1</v></c></row>'),
    ],
    "limit of 5,000": [lambda: ods("x", rows=10**9)],
    "limit of 5 MB of text": [lambda: ods("x" * 10**5, rows=100)],
    "limit of 300,000 XML elements": [lambda: xlsx("<row/>" * 300_000)],
    "limit of 20,000,000 empty": [lambda: xlsx('<row><c r="XFD1"/></row>' * 2000)],
}


@pytest.mark.parametrize(
    ("cause", "make"), [(cause, make) for cause, makers in REFUSED.items() for make in makers]
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(cause, make):
    assert cause in str(refusal(make()))


def test_vast_empty_ranges_cost_nothing():
    merged = '<mergeCells><mergeCell ref="A2:XFD1048576"/></mergeCells>'
    for data in (ods("", rows=10**9, columns=10**9), xlsx("", after=merged)):
        assert read(data).players == [Player("Ada")]


@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_workbook_gives_a_roster_or_a_record_error(kind, capfd):
    whole = saved(f"barn.{kind}")
    for seed in range(25):
        chance = random.Random(seed)
        parts = {"": whole} if kind == "xls" else unzipped(whole)
        path = chance.choice([path for path in parts if len(parts[path]) > 1500])
        part = bytearray(parts[path])
        for _ in range(3):
            part[chance.randrange(len(part))] = chance.choice(b"09A<\0\xff")
        try:
            read(bytes(part) if kind == "xls" else zipped(parts | {path: part}))
        except RecordError as error:
            assert str(error).isprintable(), seed
    assert capfd.readouterr() == ("", "")
