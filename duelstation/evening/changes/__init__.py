"""The organiser's changes. Each is tried on a draft, stored once, listed, and can be undone.

A new one is a `Change` whose `make` alters the draft. Its effects and its undoing need no code:
both come from the difference between the evening and the draft.
"""

from duelstation.evening.changes.adventure import (
    ImportAdventure,
    MovePart,
    NameAdventure,
    RemovePart,
    SavePart,
)
from duelstation.evening.changes.change import Change
from duelstation.evening.changes.corrections import CountAsBout, Credit, Heal, Restore, Void
from duelstation.evening.changes.from_command import answer_request, as_message, receipt_in
from duelstation.evening.changes.importing import ImportSheet
from duelstation.evening.changes.line_up import (
    AddChallenge,
    AddFight,
    BothAbsent,
    BringBack,
    DrawShowdown,
    EndShowdown,
    MoveChallenge,
    NameEvening,
    NewEvening,
    ReopenShowdown,
    WalkOver,
    Withdraw,
)
from duelstation.evening.changes.log import ChangeLog, Redo, Undo
from duelstation.evening.changes.packs import RemovePack, TeachPack
from duelstation.evening.changes.people import (
    AddPlayer,
    EditPlayer,
    MergePlayers,
    RemovePlayers,
    some_of,
)
from duelstation.evening.changes.proposal import Proposal, Receipt
from duelstation.evening.changes.rules import SetRule
