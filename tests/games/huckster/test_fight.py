import pytest

from duelstation.errors import DuelstationError
from duelstation.games.huckster.wounds import starting_cards, wounds_after
from duelstation.record import parse_line
from tests.games.helpers import DUEL, after, play

PARTY = "fighter P 52; fighter Q 52; fighter R 52; boss Z 104 decks=2"


@pytest.mark.parametrize(
    ("lines", "summary"),
    [
        (f"{DUEL}; dodge", "A 47, B 52; turn B"),
        (f"{DUEL}; hit", "A 47, B 50; turn B"),
        (f"{DUEL}; self", "A 45, B 52; turn B"),
        (f"{DUEL}; hand pair; show 2c 4c 6c 8c Tc; hand straight", "straight; A 47, B 52; turn A"),
        (f"{DUEL}; hand pair; recount A 0", "pair; A 0, B 52; turn A"),
        (f"{DUEL}; recount A 0", "A 0, B 52; out A; winners B"),
        (f"{DUEL}; recount B 0", "A 52, B 0; turn A"),
        (f"{DUEL}; recount B 0; dodge", "A 47, B 0; out B; winners A"),
        (f"{DUEL}; hand flush; yield A", "A 47, B 52; out A; winners B"),
        (f"{DUEL}; yield B; void", "A 52, B 52; out B; void"),
        (f"{DUEL}; void; undo", "A 52, B 52; turn A"),
        (f"{DUEL}; show 2c 2d 5h? 8s 9s; hit b", "A 47, B 49; turn B"),
        (f"{PARTY}; first Q; dodge; hit; dodge; dodge", "P 52, Q 45, R 47, Z 94; turn P"),
        (f"{PARTY}; first Z; hit", "P 50, Q 52, R 52, Z 99; turn P"),
        (f"{PARTY}; first P; hit R", "P 47, Q 52, R 50, Z 104; turn Z"),
        (f"{PARTY}; first P; dodge; aim R; hit", "P 47, Q 52, R 50, Z 99; turn Q"),
        (f"{PARTY}; first P; hand royal_flush; self; hit", "P 0, Q 50, R 52, Z 99; out P; turn Q"),
        (f"{PARTY}; first P; hand pair; yield P", "P 47, Q 52, R 52, Z 104; out P; turn Q"),
        (
            f"{PARTY}; first P; yield R; hand royal_flush; hit",
            "P 47, Q 52, R 52, Z 0; out R Z; winners P Q R",
        ),
        (
            f"rule boss once_per_round; {PARTY}; first Q; dodge; dodge",
            "P 52, Q 47, R 47, Z 104; turn P",
        ),
        (
            f"rule boss once_per_round; {PARTY}; first Q; dodge; dodge; dodge; hit",
            "P 45, Q 47, R 47, Z 99; turn Q",
        ),
        (f"rule fair_start on; {DUEL}", "A 52, B 50; turn A"),
        (f"rule royal on_show; {DUEL}; show Ts Js Qs Ks As", "A 47, B 0; out B; winners A"),
        (f"rule damage 1,1,1,1,1,20,1,1,1; {DUEL}; hand flush; hit", "A 47, B 32; turn B"),
        (f"rule flourish on; {DUEL}; hand flush; flourish", "A 47, B 52; turn B"),
        (
            "rule all_in on; fighter A 9; fighter B 30; first A; hand pair; all_in;"
            "show 2h 9c 5h Kd 7h 9d Jh Ks 3h; hit",
            "A 0, B 16; turn B",
        ),
        (
            "rule talents on; fighter A 53; fighter B 52; talent A wild; talent B tough; first A;"
            "show Jk 9s 9d 2c 4h; hit",
            "A 48, B 48; turn B",
        ),
        (
            "rule talents on; fighter A 9; fighter B 9; talent A fierce; first A; hit",
            "A 4, B 6; turn B",
        ),
    ],
)
def test_rulings(lines, summary):
    assert after(lines).summary() == summary


@pytest.mark.parametrize(
    ("lines", "illegal", "cause"),
    [
        ("", "fighter A 0", "starting count"),
        ("", "fighter A ²", "starting count"),
        ("", "undo", "nothing to undo"),
        ("", "rule jokers tame", "off or wild"),
        ("", "rule damage 1,2", "nine numbers"),
        ("", "boss Z 52 decks=9", "1 to 8"),
        ("fighter A 5", "fighter A 5", "already"),
        ("fighter A 5", "first A", "two fighters"),
        ("fighter A 5; fighter B 5; fighter C 5", "first A", "need a boss"),
        ("fighter A 5; fighter B 5", "hit", "not begun"),
        ("fighter A 5; fighter B 5", "paces 6", "2 to 5"),
        (DUEL, "hit C", "'C'"),
        (DUEL, "hit A", "thrower"),
        (DUEL, "show As Ks", "5 cards, not 2"),
        (DUEL, "show As As 2c 3c 4c", "As appears 2 times"),
        (DUEL, "show Jk As 2c 3c 4c", "set it aside"),
        (DUEL, "show Xx As 2c 3c 4c", "'Xx'"),
        (DUEL, "rule jokers wild", "has begun"),
        (DUEL, "all_in", "is off"),
        (DUEL, "dodge now", "`dodge`"),
        (DUEL, "shoot", "'shoot'"),
        (f"{DUEL}; recount A 4", "hand flush", "cannot make Flush"),
        (f"{DUEL}; recount A 3", "hand two_pairs", "cannot make"),
        (f"{DUEL}; yield A", "dodge", "is over"),
        (f"{PARTY}; first Z; yield Q", "hit Q", "Q is out"),
        (f"{PARTY}; first Z", "show Kh Kh Kh 2c 3c", "2 decks hold"),
        (f"rule all_in on; {DUEL}", "all_in", "6 to 10"),
        (f"rule flourish on; {DUEL}; flourish; dodge", "flourish", "already used"),
    ],
)
def test_an_illegal_action_names_its_cause_and_changes_nothing(lines, illegal, cause):
    game = play(lines)
    before = game.state, game.last_action
    with pytest.raises(DuelstationError, match=cause):
        game.apply(parse_line(illegal))
    assert (game.state, game.last_action) == before


@pytest.mark.parametrize(
    ("cuts", "winner"),
    [
        ("cut A Ac; cut B Ks", "A"),
        ("cut A 9c; cut B 9s", None),
        ("cut A 9c; cut B 9s; cut A 2c", None),
        ("cut A 9c; cut B 9s; cut A 2c; cut B 3c", "B"),
    ],
)
def test_the_cut_is_ace_high_and_costs_nothing(cuts, winner):
    fight = after(f"fighter A 52; fighter B 52; {cuts}")
    assert (fight.cut_winner, fight.report()["counts"]) == (winner, {"A": 52, "B": 52})


def test_a_card_shown_twice_is_noted_but_accepted():
    fight = after(f"{DUEL}; show As 2c 3c 4d? 9h; dodge; dodge; show As 4d 7c 8c Th")
    assert [str(card) for card in fight.repeats] == ["As"]


def test_wounds_carry_until_healed():
    won = after(f"rule wounds carry; {DUEL}; hand flush; hit; hit; yield B")
    void = won.apply(parse_line("void"))
    assert wounds_after([won, void, won]) == {"A": 4, "B": 14}
    assert wounds_after([won, after("heal B", "healing"), won]) == {"A": 4, "B": 7}
    assert [starting_cards(52, 14), starting_cards(52, 50), starting_cards(6, 3)] == [38, 10, 6]
