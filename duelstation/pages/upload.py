"""A roster that was uploaded, and how its page is told what would be imported."""

from aiohttp import web

from duelstation.evening import (
    LIMIT_MB,
    Layout,
    LayoutError,
    RosterFile,
    chosen_columns,
    read_roster,
    row_answers,
)
from duelstation.evening.changes import Proposal
from duelstation.pages.form import Form
from duelstation.pages.guard import read_body

_PLAYERS_SHOWN = 5


class Upload:
    """The file, and the choices of sheet, columns and rows that came with it."""

    def __init__(self, data: bytes, name: str, request: web.Request) -> None:
        self._data = data
        self.name = name
        self._columns = chosen_columns(request.query.getall("column", []))
        self._answers = row_answers(request.query.getall("row", []))
        self._sheet = Form(request.query).exact("sheet", "") or None

    @classmethod
    async def of(cls, request: web.Request) -> "Upload":
        name = Form(request.query).text("name", "") or "The file"
        too_large = f"{name} is larger than the limit of {LIMIT_MB} MB."
        return cls(await read_body(request, LIMIT_MB * 10**6, too_large), name, request)

    def read(self) -> RosterFile:
        return read_roster(self._data, self.name, self._columns, self._sheet, self._answers)


def preview_json(file: RosterFile, proposal: Proposal) -> object:
    return {
        "layout": _layout_json(file.layout),
        "notes": file.notes,
        "players": [player._asdict() for player in file.players[:_PLAYERS_SHOWN]],
        "total": len(file.players),
        "changes": proposal.counts,
        "who": proposal.notes,
    }


def refusal_json(error: LayoutError) -> object:
    return {"error": str(error), "layout": _layout_json(error.layout)}


def _layout_json(layout: Layout) -> object:
    return layout._asdict() | {"questions": [question._asdict() for question in layout.questions]}
