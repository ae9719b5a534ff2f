import pytest

from duelstation.errors import DuelstationError
from tests.games.helpers import after


@pytest.mark.parametrize(
    ("lines", "passed"),
    [
        ("difficulty two_pairs; show 2c 2d 5h 5s 9c", True),
        ("difficulty two_pairs; show 2c 2d 2h 5s 9c", True),
        ("difficulty two_pairs; show 2c 2d 4h 5s 9c", False),
        ("difficulty ten_high; show 2c 3d 4h 5s Tc", True),
        ("difficulty ten_high; show 2c 3d 4h 5s 9c", False),
        ("difficulty ten_high; show 2c 2d 4h 5s 9c", True),
        ("difficulty flush specialty; show 2c 4c 6c 8d Tc Kd Kc", True),
        ("rule checks strict; difficulty pair; hand pair", False),
        ("rule checks strict; difficulty ten_high; hand jack_high", True),
        ("rule jokers wild; difficulty pair; show Jk 3d 4h 8s 9c", True),
        ("difficulty pair; hand high_card; hand pair", True),
        ("difficulty pair; hand pair; void", None),
    ],
)
def test_equal_or_better_passes(lines, passed):
    assert after(lines, "check").passed is passed


@pytest.mark.parametrize(
    ("difficulty", "five", "seven"),
    [
        ("ten_high", 98.0, 99.98),
        ("pair", 49.9, 82.6),
        ("two_pairs", 7.6, 38.8),
        ("three_of_a_kind", 2.9, 15.3),
    ],
)
def test_the_chances_in_the_rulings(difficulty, five, seven):
    assert round(after(f"difficulty {difficulty}", "check").chance * 100, 1) == five
    with_specialty = after(f"difficulty {difficulty} specialty", "check").chance * 100
    assert round(with_specialty, 2 if seven > 99 else 1) == seven


@pytest.mark.parametrize(
    "lines",
    [
        "hand pair",
        "difficulty pair specialty; show 2c 2d 5h 5s 9c",
        "difficulty pair; show Jk 2d 5h 5s 9c",
        "hit",
    ],
)
def test_illegal_checks(lines):
    with pytest.raises(DuelstationError):
        after(lines, "check")
