import re
from pathlib import Path

import pytest

FIGHTS = re.split(r"(?m)^(?=# \d+\. )", Path(__file__).with_name("worked-fights.txt").read_text())[
    1:
]


def expected(comment):
    state = {"hand": None, "out": [], "turn": None, "winners": []}
    for part in comment.strip().split("; "):
        first, *rest = part.split()
        if first in ("out", "winners"):
            state[first] = rest
        elif first == "turn":
            state["turn"] = rest[0]
        elif rest:
            state["counts"] = {name: int(n) for name, n in map(str.split, part.split(", "))}
        else:
            state["hand"] = first
    return state


def test_all_twelve_are_there():
    assert len(FIGHTS) == 12


@pytest.mark.parametrize("text", FIGHTS, ids=lambda text: text.splitlines()[0][2:])
def test_each_state_follows_its_action(text, cli, tmp_path):
    (tmp_path / "fight.txt").write_text(text)
    ran = cli("replay", "--json", tmp_path / "fight.txt")
    assert (ran.status, ran.err) == (0, "")
    lines = text.splitlines()
    assert len(ran.objects) == sum(bool(line) and line[0] != "#" for line in lines)
    for state in ran.objects:
        action, _, comment = lines[state["line"] - 1].partition("#")
        if comment:
            wanted = expected(comment)
            if not action.startswith("show"):
                del wanted["hand"]
            assert {key: state[key] for key in wanted} == wanted, action
            assert state["over"] == bool(wanted["winners"])
