import pytest

from duelstation.errors import DuelstationError
from tests.games.helpers import after

# A's friend is B and rival C; B's friend is C and rival A; C's friend is A and rival B.
CAST = """players 3; name A; name B; name C; premise Ac; backdrop draw; backdrop_card 2s;
stereotype Qc; abilities own; ability_name answers; ability_name sums; ability_name clumsy;
friend B;
stereotype Js; abilities suggested; friend C; stereotype Kh; abilities suggested; friend A;
ready done;"""
NO_BONDS = "bond no; bond no;"


def game(lines, rules=""):
    return after(f"{rules}; setup begin; {CAST} {lines}", "quietus")


def contest(ability, player, conflict, bonds=NO_BONDS):
    chosen = f"ability {ability};" if ability else ""
    return f"{chosen} {bonds} player_die {player}; conflict_die {conflict};"


def wins(card, ability):
    return f"conflict {card}; attack 1; {contest(ability, 6, 1)} told done;"


A_DIES = (
    f"conflict 5h; kind social; attack 5; {contest('answers', 1, 6)} kind social; attack 1;"
    f"{contest('sums', 1, 6)} escalation 1; told done; attack 5;"
    f"{contest('Strong', 1, 6)} told done;"
    f"attack 5; {contest('Prepared', 1, 6)} told done; attack 1; {contest('', 1, 6)} told done;"
)
TO_THE_LAST = wins("Ah", "answers") + wins("2h", "Strong") + wins("3h", "Prepared")


def test_the_brain_against_sorrow():
    story = game(f"conflict 2h; attack 5; {contest('answers', 2, 5)}")
    assert "Sorrow (emotional" in story.entries[1].text
    assert story.report()["abilities"]["A"] == {"sums": 1, "clumsy": -1}
    story = game(f"conflict 2h; attack 5; {contest('answers', 2, 5)} told done")
    assert story.entries[0].text == "It escalates: emotional, for B"


@pytest.mark.parametrize(("word", "cause"), [("2", "3 to 9"), ("10", "3 to 9")])
def test_q2_three_to_nine_players(word, cause):
    with pytest.raises(DuelstationError, match=cause):
        after(f"setup begin; players {word}", "quietus")


def test_q1_premises_are_clubs_and_conflicts_hearts():
    with pytest.raises(DuelstationError, match="one of"):
        game("conflict 2c")


@pytest.mark.parametrize(
    ("ability", "bonds", "player", "conflict", "kept"),
    [
        ("answers", NO_BONDS, 3, 4, True),
        ("answers", NO_BONDS, 2, 4, False),
        ("clumsy", NO_BONDS, 1, 1, False),
        ("answers", "bond no; bond yes;", 4, 6, True),
        ("answers", "bond yes; bond no;", 3, 4, False),
        ("answers", "bond yes; bond yes;", 3, 4, True),
    ],
)
def test_q4_q15_modifiers_stack_unclamped_and_ties_win(ability, bonds, player, conflict, kept):
    story = game(f"conflict Ah; attack 1; {contest(ability, player, conflict, bonds)}")
    assert (ability in story.report()["abilities"]["A"]) == kept


@pytest.mark.parametrize(
    ("rules", "next_"), [("", "player_die"), ("setup relationships=conflict", "bond")]
)
def test_q3_a_bond_is_spent_once_a_game_unless_the_house_rule_renews_it(rules, next_):
    lines = f"conflict Ah; attack 5; {contest('answers', 1, 6, 'bond yes; bond yes;')} told done;"
    lines += f"attack 5; {contest('Strong', 1, 6)} told done; attack 5; {contest('Prepared', 1, 6)}"
    assert game(f"{lines} told done; attack 1; ability sums", rules).prompt.verb == next_


def test_q6_q7_only_a_lost_escalation_passes_on_and_it_uses_no_turn():
    assert (
        game(f"conflict Ah; attack 6; {contest('answers', 6, 1)} told done").prompt.verb
        == "conflict"
    )
    report = game(
        f"conflict Ah; attack 6; {contest('answers', 1, 6)} told done; attack 1;"
        f"{contest('Strong', 6, 1)} told done"
    ).report()
    assert (report["next"], report["turn"], report["conflicts"]) == ("conflict", "B", 1)


def test_q8_to_q11_a_boss_attacks_twice_and_its_escalation_chains_round_the_table():
    assert game("conflict 5h").prompt.question == "B, what is the boss's first attack on A?"
    report = game(A_DIES).report()
    assert (report["dead"], report["conflicts"], report["turn"]) == (["A"], 1, "B")


def test_q4_the_dead_spend_no_bonds():
    assert game(f"{A_DIES} conflict Ah; attack 1; ability Tireless").prompt.question.startswith(
        "C, hinder"
    )


def test_q10_house_rule_a_boss_must_be_beaten_twice():
    lines = f"conflict 5h; kind social; attack 1; {contest('sums', 1, 6)} kind social;"
    lines += f"attack 1; {contest('answers', 6, 1)}"
    assert game(lines).prompt.verb == "told"
    assert game(lines, "setup boss=beaten_twice").prompt.verb == "kind"


def test_q13_the_next_living_player_takes_a_dead_players_conflict():
    lines = f"conflict Ah; attack 5; {contest('answers', 1, 6)} told done; attack 1;"
    lines += f"{contest('Strong', 1, 6)} told done;"
    lines += f"conflict 5h; kind social; attack 5; {contest('Tireless', 1, 6)} kind social;"
    lines += f"attack 5; {contest('', 1, 6)}"
    lines += "escalation 5; escalation 1; told done;"
    one = "bond no;"
    lines += f"kind social; attack 1; {contest('Prepared', 1, 6, one)} kind social;"
    lines += f"attack 1; {contest('Survivalist', 1, 6, one)}"
    report = game(f"{lines} told done; attack 1; {contest('', 1, 6, one)} told done").report()
    assert (report["dead"], report["conflicts"], report["turn"]) == (["B", "C"], 2, "A")


def test_q14_conflict_cards_do_not_return_but_a_real_one_is_accepted():
    assert len(game(wins("Ah", "answers")).prompt.stock) == 9
    assert "already left" in game(wins("Ah", "answers") + "conflict Ah").warning


def test_q5_q12_the_last_conflict_strikes_all_and_spends_every_bond():
    story = game(f"{TO_THE_LAST} conflict 4h; attack 1; ability answers")
    assert [e.text for e in story.entries[-2:]] == ["-1 B, as rival", "+1 C, as friend"]
    rolls = "".join(
        f"attack 1; {contest(a, 6, 1, '')} told done;" for a in ("answers", "Strong", "Prepared")
    )
    report = game(f"{TO_THE_LAST} conflict 4h; {rolls}").report()
    assert (report["over"], report["conflicts"], report["winners"]) == (True, 4, ["A", "B", "C"])
