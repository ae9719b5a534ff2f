"""A first-edition story asks and shows what it did in the release. Never change a pinned file."""

import json
from pathlib import Path

from tests.released.stories import digests


def test_first_editions_replay_as_released():
    pinned = json.loads(Path(__file__).with_name("stories-d895d82.json").read_text())
    assert digests() == pinned
