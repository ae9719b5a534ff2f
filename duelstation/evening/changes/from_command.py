"""A change on its way from a command to the running station, and the station's answer."""

import json
from collections.abc import Callable

import msgspec

from duelstation.errors import DuelstationError
from duelstation.evening.changes.adventure import ImportAdventure
from duelstation.evening.changes.change import Change
from duelstation.evening.changes.importing import ImportSheet
from duelstation.evening.changes.log import Redo, Undo
from duelstation.evening.changes.packs import RemovePack, TeachPack
from duelstation.evening.changes.people import EditPlayer, MergePlayers, RemovePlayers
from duelstation.evening.changes.proposal import Receipt

_Sendable = (
    ImportAdventure
    | ImportSheet
    | EditPlayer
    | MergePlayers
    | RemovePlayers
    | TeachPack
    | RemovePack
    | Undo
    | Redo
)


def as_message(value: Change | Receipt | str) -> str:
    """Python's own JSON, unlike msgspec's, carries an argument that is not valid UTF-8."""
    return json.dumps(msgspec.to_builtins(value))


def answer_request(request: str, do: Callable[[Change], Receipt]) -> str:
    try:
        return as_message(do(msgspec.convert(json.loads(request), _Sendable)))
    except DuelstationError as error:
        return as_message(str(error))


def receipt_in(answer: str) -> Receipt:
    """Raises the station's refusal, if that is what it holds."""
    receipt = msgspec.convert(json.loads(answer), Receipt | str)
    if isinstance(receipt, str):
        raise DuelstationError(receipt)
    return receipt
