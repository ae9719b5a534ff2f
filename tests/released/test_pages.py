"""The pages' routes answer as they did in each release. Add a pinned file; never change one."""

import json
from pathlib import Path

from tests.released.pages import comparable, visit


def test_a_phone_is_sent_what_the_release_sent(tmp_path, pins):
    lines = (Path(__file__).parent / "pages-d895d82.jsonl").read_text("utf-8").splitlines()
    pinned = comparable(map(json.loads, lines))
    assert visit(tmp_path, pinned) == pinned
