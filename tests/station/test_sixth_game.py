"""The architecture page's example works as that page says."""

import importlib
import re
from pathlib import Path

from duelstation.games import GAMES, SPECS, STORIES, register

PAGE = Path(__file__).parents[2] / "docs" / "architecture.md"


def test_a_sixth_game_is_one_package_and_one_line(start, cli, tmp_path, monkeypatch):
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL))
    assert not re.search(r"import .*\b_|\._", blocks["python"].replace("__init__", ""))
    (tmp_path / "high_card").mkdir()
    (tmp_path / "high_card" / "__init__.py").write_text(blocks["python"])
    (tmp_path / "high_card" / "text.toml").write_text(blocks["toml"])
    monkeypatch.syspath_prepend(tmp_path)
    for games in (SPECS, STORIES, GAMES):
        monkeypatch.setitem(games, "high-card", None)  # so that it is taken out again
    register(importlib.import_module("high_card").SPEC)

    assert cli("simulate", "high-card", "--games", 20).status == 0
    station = start()
    station.choose("High Card")
    station.press("NEXT NEXT NEXT NEXT NEXT")
    station = start()
    station.choose("Resume High Card")
    assert "Player 2, draw a card." in station.words
    station.press("NEXT NEXT")
    (entry,) = station.session.evening.history.entries()
    assert entry.kept.closed and entry.result.verdict.endswith("won")
