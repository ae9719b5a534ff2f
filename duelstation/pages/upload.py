"""Uploaded files, and how a roster's page is told what would be imported."""

import asyncio
from concurrent.futures import Executor

from aiohttp import web

from duelstation.evening.changes import ImportSheet, Proposal
from duelstation.evening.sign_up import (
    LIMIT_MB,
    Layout,
    RosterFile,
    chosen_columns,
    read_roster,
    row_answers,
)
from duelstation.pages.form import Form
from duelstation.pages.guard import read_body

_PLAYERS_SHOWN = 5


async def read_file(request: web.Request, limit_mb: int) -> tuple[bytes, str]:
    """Any uploaded file's bytes, and its name."""
    name = Form(request.query).text("name", "") or "The file"
    too_large = f"{name} is larger than the limit of {limit_mb} MB."
    return await read_body(request, limit_mb * 10**6, too_large), name


async def read_upload(request: web.Request, readers: Executor) -> tuple[RosterFile, ImportSheet]:
    """The file, read with the choices that came with it, and the change that would import it."""
    form = Form(request.query)
    data, name = await read_file(request, LIMIT_MB)
    columns = chosen_columns(request.query.getall("column", []))
    answers = row_answers(request.query.getall("row", []))
    sheet = form.exact("sheet", "") or None
    reading = readers.submit(read_roster, data, name, columns, sheet, answers)
    file = await asyncio.wrap_future(reading)
    return file, ImportSheet(name, list(file.players))


def preview_json(file: RosterFile, proposal: Proposal) -> object:
    return {
        "layout": layout_json(file.layout),
        "notes": file.notes,
        "players": [player._asdict() for player in file.players[:_PLAYERS_SHOWN]],
        "total": len(file.players),
        "changes": proposal.counts,
        "who": proposal.notes,
    }


def layout_json(layout: Layout) -> object:
    return layout._asdict() | {"questions": [question._asdict() for question in layout.questions]}
