"""A program written against a release keeps working. Add a pinned file; never change one."""

import json
from pathlib import Path

import pytest

from tests.released.interface import ENUM, interface

PINNED = sorted(Path(__file__).parent.glob("interface-*.json"))

# No page of the manual showed these. They read the file beside the journal's own writer.
DROPPED = "duelstation.journal.StoredGame", "duelstation.journal.Journal.games"


def still_takes(released, now):
    """Old parameters keep their places and defaults, and new ones are optional."""
    positional = [name for name in released if not name.startswith("*")]
    kept_in_order = all(
        new in (old, f"{old}=") for old, new in zip(positional, now, strict=False)
    ) and len(now) >= len(positional)
    by_name = {name.strip("*=") for name in released}
    nothing_lost = by_name <= {name.strip("*=") for name in now}
    nothing_new_needed = all(name.endswith("=") or name in released for name in now)
    return kept_in_order and nothing_lost and nothing_new_needed


@pytest.mark.parametrize("file", PINNED, ids=lambda file: file.stem)
def test_every_released_name_parameter_and_flag_is_still_there(file):
    released, now = json.loads(file.read_text()), interface()
    released = {name: given for name, given in released.items() if not name.startswith(DROPPED)}
    assert [name for name in released if name not in now] == []
    callables = [name for name, given in released.items() if given and now[name] != ENUM]
    changed = [name for name in callables if not still_takes(released[name], now[name])]
    assert changed == []


@pytest.mark.parametrize(
    ("now", "is_kept"),
    [
        (["a", "b=", "c=", "*d="], True),
        (["a=", "b=", "d="], True),
        (["a", "b", "*d="], False),
        (["b=", "a", "*d="], False),
        (["a", "b=", "*d=", "*e"], False),
        (["a", "b="], False),
    ],
)
def test_the_check_itself_knows_a_break(now, is_kept):
    assert still_takes(["a", "b=", "*d="], now) == is_kept
