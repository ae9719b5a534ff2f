"""The developers' page's sixth game works as that page says."""

import importlib
import re
import sys

import pytest

from duelstation.games import SPECS, register
from tests.manual.pages import blocks, section

EXAMPLE = section("developers", "Adding a sixth game")
(SCRIPT,) = blocks(EXAMPLE, "python")
(TEXT,) = blocks(EXAMPLE, "toml")


@pytest.fixture
def add_game(tmp_path, monkeypatch):
    def add(text=TEXT):
        (tmp_path / "high_card").mkdir()
        (tmp_path / "high_card" / "__init__.py").write_text(SCRIPT)
        (tmp_path / "high_card" / "text.toml").write_text(text)
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setitem(SPECS, "high-card", None)  # so that it is taken out again
        register(importlib.import_module("high_card").SPEC)

    yield add
    sys.modules.pop("high_card", None)


def test_it_imports_only_public_names():
    imports = re.findall(r"^from duelstation.*", SCRIPT, re.MULTILINE)
    assert imports and not any(re.search(r"[ .]_", line) for line in imports)


def test_a_sixth_game_is_one_package_and_one_line(add_game, start, cli):
    add_game()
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


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("blurb =", "blurp =", "needs a `blurb`"),
        ("[help]", "[hints]", "needs a `help`"),
        ("drew =", "drawn =", "'drew' is missing, for `drew` under [say]"),
        ("{number}", "{place}", "'place' is missing, for `name` under [ask]"),
    ],
)
def test_a_mistake_in_its_text_is_named_and_spares_the_menu(
    add_game, start, cli, right, wrong, cause
):
    add_game(TEXT.replace(right, wrong))
    ran = cli("simulate", "high-card")
    assert ran.status == 1 and cause in ran.err and "text.toml" in ran.err
    assert "Duel" in start().words
