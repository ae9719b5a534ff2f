"""The rulings of Quietus's second edition."""

from tests.games.helpers import after, prose, words_of

CAST = (
    "edition 2; setup begin; players 3; name Ann; name Bo; name Cy; premise_card Ac;"
    "backdrop_card 2s; stereotype_card Qc; stereotype_card Js; stereotype_card Kh"
)
TIED = f"{CAST}; cast keep; friend Bo; friend Cy; friend Ann"
WIN = "player_die 6; conflict_die 1"
LOSE = "player_die 1; conflict_die 6"
FIRST = f"{TIED}; ready done; conflict Ah; attack 1; ability Clumsy; bond roll; {WIN}"
DI = "name Di; stereotype_card Jh; change keep; friend Ann; rival Bo"


def state(lines):
    return after(lines, "quietus")


def test_everyone_has_a_character_before_anyone_names_a_friend():
    story = state(f"{CAST}; cast keep")
    assert story.prompt.verb == "friend"
    assert [len(one) for one in story.report()["abilities"].values()] == [3, 3, 3]


def test_the_last_conflict_warns_of_unused_bonds_and_a_tie_is_explained():
    others = (
        f"told done; conflict {card}; attack 1; ability {ability}; bond roll; {WIN};"
        for card, ability in (("2h", "Strong"), ("3h", "Prepared"))
    )
    last = f"{FIRST}; {''.join(others)} told done; conflict 4h; attack 1"
    assert "unused bonds must count" in state(last).scene.stage.detail
    tied = state(f"{last}; ability Clumsy; player_die 4; conflict_die 3")
    assert "3 against 3, with Clumsy. The player wins a tie." in tied.scene.stage.detail


def test_what_was_drawn_can_be_chosen_instead():
    story = state(
        f"{CAST}; cast premise; premise own; own_premise Monks; cast backdrop; backdrop Ts;"
        "cast character; who Bo; change stereotype; stereotype Qs; change abilities;"
        "ability_name Brave; ability_name Kind; ability_name Slow; change keep;"
        "cast character; who Ann; change stereotype"
    )
    assert story.status == "Monks · Aliens"
    assert story.report()["abilities"]["Bo"] == {"Brave": 1, "Kind": 1, "Slow": -1}
    assert "Js" in words_of(story) and "Qs" not in words_of(story)


def test_a_last_ability_is_named_before_any_bond_is_spent():
    boss = "".join(
        f"kind physical; attack 1; ability {ability}; bond roll; {LOSE};"
        for ability in ("Clumsy", "'Knows it all'")
    )
    others = "".join(
        f"told done; conflict {card}; attack 1; ability {ability}; bond roll; {WIN};"
        for card, ability in (("2h", "Strong"), ("3h", "Prepared"))
    )
    story = state(
        f"{TIED}; ready done; conflict 5h; {boss} {others} told done; conflict 4h; attack 1"
    )
    assert story.prompt.verb == "ability" and "only Quick at sums" in story.prompt.question
    assert not any(bond.is_gone for seat in story.scene.seats for bond in seat.bonds)


def test_all_bonds_on_a_roll_are_one_question():
    asked = f"{TIED}; ready done; conflict Ah; attack 1; ability Clumsy"
    assert [o.label for o in state(asked).prompt.options] == [
        "Roll",
        "Bo hinders -1",
        "Cy helps +1",
    ]
    assert state(f"{asked}; bond 3; bond roll").prompt.question == "Ann rolls, at +0."
    rolled = f"{asked}; bond 2; bond roll; {WIN}"
    assert "Bonds spent: Bo -1." in state(rolled).scene.stage.detail
    assert "Out of rivalry, Bo hindered Ann" in prose(rolled, "quietus")
    assert state(f"{asked}; bond 3; bond 2").prompt.question == "Ann rolls, at -1."


def test_the_goal_the_apocalypse_and_the_abilities_stay_in_view():
    scene = state(FIRST).scene
    assert (scene.status, scene.notes[0].label) == ("School class", "Zombies")
    assert "road tunnel" in scene.notes[0].text
    assert [trait.label for trait in scene.seats[1].traits] == [
        "Strong",
        "Tireless",
        "Thin-skinned",
    ]
    assert [piece.die for piece in scene.stage.pieces] == [6, None, 1]


def test_a_latecomer_adds_a_conflict_of_their_own():
    turns = "".join(
        f"told done; conflict {card}; attack 1; ability {ability}; bond roll; {WIN};"
        for card, ability in (("2h", "Strong"), ("3h", "Prepared"))
    )
    story = state(f"{FIRST}; told join; {DI}; {turns}")
    assert story.scene.track == (3, 5) and story.prompt.options[0].label == "On to Di"


def test_a_latecomer_adds_no_conflict_once_the_hearts_have_run_out():
    names = [f"P{n}" for n in range(9)]
    cards = [rank + suit for rank in "JQK" for suit in "sch"]
    lines = ["edition 2; setup begin; players 9", *(f"name {name}" for name in names)]
    lines += ["premise_card Ac; backdrop_card 2s", *(f"stereotype_card {c}" for c in cards)]
    lines += ["cast keep", *(f"friend P{(n + 1) % 9}; rival P{(n + 2) % 9}" for n in range(9))]
    full = ";".join(lines)
    assert "join" not in words_of(state(full))
    joined = "ready join; name Di; stereotype_card Js; change keep; friend P1; rival P2"
    story = state(f"{full}; ready leave; leaver P0; {joined}")
    assert story.scene.track == (0, 10) and not story.warning


def test_a_leaver_is_passed_over_and_their_fate_is_told_at_the_end():
    lines = f"{FIRST}; told leave; leaver Bo"
    assert state(lines).prompt.options[0].label == "On to Cy"
    for card in "2h", "3h":
        lines += f"; told done; conflict {card}; attack 1; ability Prepared; bond roll; {WIN}"
    lines += f"; told done; conflict 4h; attack 1; ability Clumsy; {WIN}"
    lines += f"; told done; attack 1; ability Prepared; {WIN}; told done; fate perished"
    assert state(lines).report()["winners"] == ["Ann", "Cy"]
    assert "Bo, who had gone their own way, perished alone." in prose(lines, "quietus")


def test_a_real_card_needs_no_press_before_it():
    story = state(f"{TIED}; ready sources; setup cards=camera; setup begin; conflict 2h")
    assert story.prompt.verb == "attack" and story.answers_itself
