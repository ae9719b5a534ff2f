"""What a table is taught as it plays, and how its own lines are kept."""

import re

import pytest

from duelstation.errors import RuleError
from duelstation.games import SPECS, Play
from duelstation.games.story import LONGEST_NOTE
from duelstation.games.yarn.second_edition import SecondYarn
from duelstation.games.yarn.table import plainly
from duelstation.record import UNDO, Action, parse_line
from tests.games.helpers import STORIES, after, play

TABLE = "edition 2; setup begin; players 3; name Ann; name Bo; name Cy"
END_OF_DAYS = f"{TABLE}; theme Magic; theme Guns; theme Cash"
QUIETUS = f"{TABLE}; premise_card Ac; backdrop_card 2s"
QUIETUS += "; stereotype_card Qc; stereotype_card Js; stereotype_card Kh"
T13_TERMS = r"Facet|Geometry|I-Ching|Descendant|Handicap|Annex|Incarna|Chorus|Umbral|\bChi\b|payout"


@pytest.mark.parametrize("game", STORIES)
def test_a_game_opens_with_an_account_that_its_first_answer_ends(game):
    begun = Play(game)
    for line in SPECS[game].opening([]):
        begun.apply(line)
    account = begun.state.scene.stage.detail
    assert 70 < len(account.split()) < 150  # a minute, read aloud
    begun.apply(parse_line("event random" if game == "yarn" else "setup begin"))
    assert account not in begun.state.scene.stage.detail


def test_a_hint_comes_with_a_questions_first_asking_and_again_after_an_undo():
    game = play(END_OF_DAYS, "end-of-days")
    assert "plays a card" in game.state.prompt.question
    hints = [game.state.scene.hint]
    hints += [game.apply(Action.of("hindrance", "tie")).scene.hint for _ in range(2)]
    assert [hint[:12] for hint in hints] == ["A hindrance ", "Played cards", ""]
    assert game.apply(UNDO).scene.hint == hints[1]


def test_neither_opening_lines_nor_dealt_cards_use_up_a_hint():
    lines = "edition 2; ruling two_obstacles; usual odd false"
    assert after(lines, "yarn").scene.hint.startswith("Each event is drawn whole")
    keyed = "event gain; card 2c; event settings; setup cards=keys; setup begin; event gain"
    assert after(f"{lines}; {keyed}", "yarn").scene.hint.startswith("Turn up the top card")


def test_yarn_explains_its_terms_where_they_appear():
    lines = "edition 2; event random; card Ah; card 2c; card 7c; card 3h; card 2d; card 4c"
    pieces = after(lines, "yarn").scene.stage.pieces
    board = " ".join(f"{piece.caption} {piece.meaning}" for piece in pieces)
    for explained in (
        "Hook: something draws",
        "Warp: things go",
        "In their way (the Fray)",
        "a twist (the Snag)",
    ):
        assert explained in board


def test_every_row_of_yarn_can_be_used_without_t13():
    words = SecondYarn.words()
    rows = {row[0] for table in words["tables"].values() for row in table.values()}
    rows |= {note for picks in words["picks"].values() for _, note in picks.values()}
    assert len(rows) > 250
    assert [row for row in rows if re.search(T13_TERMS, plainly(row))] == []


@pytest.mark.parametrize(
    ("game", "lines", "about"),
    [
        ("quietus", QUIETUS, "The premise"),
        ("end-of-days", "edition 2; setup begin", "How the world ended"),
        ("end-of-days", END_OF_DAYS, "Round 1, Ann’s Survivor"),
        (
            "end-of-days",
            f"{END_OF_DAYS}; hindrance narrator; hindrance attack; outcome terror; told done",
            "The fall of Ann",
        ),
        ("yarn", "edition 2; event hook; card 7h; card 5h; card 2c", "The Hook of event 1"),
        ("yarn", "edition 2; event end", "The ending"),
        ("supers", "edition 2; setup begin", "The premise"),
        ("supers", "edition 2; setup begin; do end", "The ending"),
    ],
)
def test_a_line_is_invited_without_a_question_and_leads_the_tale(game, lines, about):
    story = play(lines, game)
    before = story.state
    assert before.scene.invitation.about == about
    written = story.apply(Action.of("note", "Ash fell. " * 90, about))
    assert (written.prompt, written.report()) == (before.prompt, before.report())
    heading, line, *_ = story.tale().paragraphs
    assert heading.is_heading and line.text == f"{about}: “{('Ash fell. ' * 90).strip()}”"


def test_an_invitation_lapses_with_the_next_answer():
    assert after(f"{END_OF_DAYS}; hindrance tie", "end-of-days").scene.invitation is None


def test_a_line_with_no_subject_is_kept_under_its_chapter():
    tale = play("edition 2; note First; event gain; card 2c; note Second", "yarn").tale()
    quotes = [paragraph.text for paragraph in tale.paragraphs if paragraph.is_quote]
    assert quotes == ["At the start: “First”", "Event 1: “Second”", "“Second”"]


def test_a_line_comes_again_in_its_scene_and_breaks_no_sentence():
    keyed = END_OF_DAYS.replace("setup begin", "setup cards=keys; setup begin")
    tale = play(f"{keyed}; note Water Goal; hinder 2c; note Mud; answer 3c", "end-of-days").tale()
    heading, goal, prose, line, _ = (paragraph.text for paragraph in tale.paragraphs[-5:])
    assert (heading, goal, line) == ("Round 1", "Goal: “Water”", "“Mud”")
    assert "(physical), and Ann answered" in prose


@pytest.mark.parametrize(
    ("words", "cause"),
    [("x" * (LONGEST_NOTE + 1), "1 to 1,000 characters"), ("'" * LONGEST_NOTE, "in two parts")],
)
def test_a_line_that_cannot_be_stored_whole_is_refused(words, cause):
    with pytest.raises(RuleError, match=cause):
        play("edition 2", "yarn").apply(Action.of("note", words))
