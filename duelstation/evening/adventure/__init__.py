"""A GM's prepared night: its foes and checks, how they are stored, and their file."""

from duelstation.evening.adventure.fields import FieldError, part_from
from duelstation.evening.adventure.file import (
    LIMIT_MB,
    AdventureFile,
    adventure_text,
    own_adventure,
    read_adventure,
)
from duelstation.evening.adventure.parts import MAX_TITLE, Foe, Part, PreparedCheck
from duelstation.evening.adventure.stored import Adventure
