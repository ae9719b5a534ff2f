"""The pages' routes answer as they did in each release. Add a pinned file; never change one."""

import json
from pathlib import Path

from duelstation.games import SPECS
from tests.released.pages import visit

RELEASED_GAMES = "huckster check healing quietus end-of-days yarn supers".split()


def test_a_phone_is_sent_what_the_release_sent(tmp_path, pins, monkeypatch):
    for name in SPECS.keys() - set(RELEASED_GAMES):  # a later game's row would move the menu's
        monkeypatch.delitem(SPECS, name)
    lines = (Path(__file__).parent / "pages-d895d82.jsonl").read_text("utf-8").splitlines()
    pinned = [json.loads(line) for line in lines]
    assert visit(tmp_path, pinned) == pinned
