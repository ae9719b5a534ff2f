"""One player's details, as typed in a form or a sheet's cells."""

import pytest

from duelstation.errors import RecordError
from duelstation.evening import player_from


@pytest.mark.parametrize(
    ("field", "cell", "value"),
    [
        ("name", " \u200bJose\u0301\xa0 \tPe\u200dña\ufeff", "José Peña"),
        ("name", "👩\u200d🔬 می\u200cخواهم അവന്\u200d", "👩\u200d🔬 می\u200cخواهم അവന്\u200d"),
        ("name", "x" * 100, "x" * 100),
        (
            "specialties",
            " a,, B ;b\nShootin' (pistol, rifle),",
            ("a", "B", "Shootin' (pistol, rifle)"),
        ),
        ("specialties", "None", ()),
        *(("deck", cell, 52) for cell in ("52", "52.0", "52,00", " 52 Cards", "052", "5.2E+01")),
        ("deck", "416", 416),
        ("deck", "1860s Faro", "1860s Faro"),
        ("deck", "-", None),
        *(("deck", cell, 52) for cell in ("52 (standard deck)", "52 - plain", "Plain (52 cards)")),
        *(("deck", cell, cell) for cell in ("1860 (Faro)", "Bicycle (2)", "52 - 54")),
        *(
            ("talent", cell, "wild")
            for cell in (
                "Wild (one joker)",
                "Wild: one joker",
                "Wild—a joker",
                "Wild - " + "x" * 200,
            )
        ),
        *(("talent", cell, None) for cell in ("None (a plain deck)", "No talent")),
        *(
            ("skill", cell, "average")
            for cell in ("Average - 3 paces", "3 paces [some]", "2. Average", "So-so (3 paces)")
        ),
        ("talent", " Tough", "tough"),
        ("talent", "None", None),
        *(("skill", cell, "beginner") for cell in ("1", "2", "Novice.", "Ｎｅｗ")),
        *(("skill", cell, "practised") for cell in ("4.0", "4 paces", "practiced", "ADVANCED")),
    ],
)
def test_a_cell_is_tidied(field, cell, value):
    assert getattr(player_from({"name": "Ada", field: cell}), field) == value


@pytest.mark.parametrize(
    ("field", "cell", "cause"),
    [
        ("name", " \u200b\u200d", "missing"),
        ("name", "x" * 101, "longer than 100"),
        ("name", "A\x1bda", "control character"),
        ("name", "A\ud800", "control character"),
        ("specialties", "a,b,c,d,e,f", "6 specialties"),
        ("specialties", "a," * 1000, "too long"),
        *(
            ("deck", cell, "1 to 416")
            for cell in ("0", "417", "-3", "52.5", "1,000", "1.000", "1e3", "#REF!")
        ),
        ("talent", "quick", "wild, tough, fierce or none"),
        ("talent", "Wild (one joker), Tough (more cards)", "wild, tough, fierce or none"),
        ("talent", "Anything but: wild", "wild, tough, fierce or none"),
        ("deck", "x" * 101, "longer than 100"),
        *(("skill", cell, "1 to 5") for cell in ("0", "6", "2.5", "sharp", "(", "2-3 paces")),
        *(("skill", cell, "1 to 5") for cell in ("Beginner - Average", "2 - 3", "Not (good)")),
    ],
)
def test_a_bad_cell_is_refused(field, cell, cause):
    with pytest.raises(RecordError, match=cause):
        player_from({"name": "Ada", field: cell})
