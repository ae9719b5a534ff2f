"""What a mode is, and the plain kinds that the others are made of."""

from duelstation.session.modes.entries import (
    CardEntry,
    NameEntry,
    NumberEntry,
    Peek,
    SecretNumberEntry,
    number_controls,
    within,
)
from duelstation.session.modes.menus import Confirm, LazyRows, Menu, Pick, Row, RowList
from duelstation.session.modes.mode import SAY_AGAIN, Callback, Control, Controls, Mode, ModeStack
from duelstation.session.modes.paged import (
    Column,
    Page,
    Paged,
    PagedTable,
    TableLine,
    TextPages,
    Wait,
)
