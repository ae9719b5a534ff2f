"""Sign-up sheets as forms and ticket sites export them, and the organiser's choice of columns."""

import csv
import io
import random
from pathlib import Path

import pytest

from duelstation.evening import Player
from duelstation.evening.sign_up import Layout, LayoutError, read_roster

SHEETS = Path(__file__).parent / "sheets"
NAMES = ["Ada Quill", "Zoë Marsh", "Bram Teller"]
FIRSTS, LASTS = zip(*map(str.split, NAMES), strict=True)
OTHERS = ["Doc Ada", "Kid Cole", "Slim Dunn"]
BLANK = ["", "", ""]
TIMES = ("Timestamp", [f"2026/10/03 7:41:0{second} PM GMT+1" for second in range(3)])
MICROSOFT = ("Completion time", ["10/3/26 19:42:00"] * 3)
PARTS = [("First Name", FIRSTS), ("Last Name", LASTS)]


def table(*columns):
    """CSV from pairs of a heading and its answers."""
    file = io.StringIO()
    csv.writer(file).writerows(zip(*([head, *cells] for head, cells in columns), strict=True))
    return file.getvalue()


def read(text, answers=(), **chosen):
    return read_roster(text.encode(), "r.csv", chosen, answers=answers)


def names(text, answers=(), **chosen):
    return [player.name for player in read(text, answers, **chosen).players]


def refusal(text, **chosen):
    with pytest.raises(LayoutError) as caught:
        read(text, **chosen)
    return caught.value


def asked(text, **chosen):
    return [question.about for question in refusal(text, **chosen).layout.open_questions]


def export(name):
    return read_roster((SHEETS / name).read_bytes(), name)


BOTH = ("Poker", "Riding")
EXPORTS = {
    "eventbrite-classic.csv": {},
    "excel.xlsx": {},
    "excel97.xls": {},
    "first-last-short.csv": {},
    "gforms-choice-labels.csv": {"skill": "beginner", "talent": "wild"},
    "gforms-download.csv.zip": {"specialties": BOTH, "skill": "beginner"},
    "gforms-name-question.csv": {"specialties": BOTH, "skill": "beginner"},
    "gforms-question.csv": {"specialties": BOTH, "skill": "beginner"},
    "gravity.csv": {},
    "msforms.csv": {"specialties": BOTH},
    "one-question.csv": {},
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_its_players(name):
    assert export(name).players == [Player(player, **EXPORTS[name]) for player in NAMES]


def test_the_odder_exports():
    assert export("name-surname.csv").players[1] == Player("Ada Marsh")
    assert export("other-scripts.csv").players[0] == Player("שרה כהן")
    resent = export("gforms-resubmitted.csv")
    assert [player.specialties for player in resent.players] == [BOTH, ("Poker",), ("Poker",)]
    assert "row 5 stands" in resent.notes[-1]
    with pytest.raises(LayoutError, match="in 'Player name' .*, in 'Character name'"):
        export("gforms-player-character.csv")
    with pytest.raises(LayoutError, match="CSV UTF-8"):
        export("mac-roman.csv")


NAME_QUESTIONS = """What's your name?|Please enter your full name *|1. Your name|Name of participant
Your name (first and last)|First and last name|Name and surname|Name2|Attendee Name|Real name
What is your character’s name?|Name (as on your ticket)|What is your name? Not your team's.
Your name (not your character's)|Ticket holder name|What should we call you?|Who are you?
What name shall we announce?|Name as it should appear on the scoreboard|Preferred name|In-game name
Hi there! What's your name?|Name of your character|Full name, please|What name do you go by?"""
NOT_NAMES = """Emergency contact name|Name of emergency contact|Name (emergency contact)|Event name
Ticket Name|Username|User name|Team name|Last modified|Buyer first name|Buyer last name|Attendee #
Points - Your name|Feedback - Your name|Your name [Score]|What is your horse's name?|Name (Middle)
Name of your posse|Parent/guardian name|Emergency Contact (First)|Emergency Contact - Last Name
How do you pronounce your name?|Who should we call in an emergency?|Game name
Is this your first LARP?|What is the name of your opponent?|Name on card|Middle name
File name|Billing Name"""


def each(headings):
    return headings.replace("\n", "|").split("|")


@pytest.mark.parametrize("heading", each(NAME_QUESTIONS))
def test_the_name_may_be_asked_for_in_many_ways(heading):
    assert names(table(TIMES, (heading, NAMES))) == NAMES


@pytest.mark.parametrize("heading", each(NOT_NAMES))
def test_another_name_is_never_taken(heading):
    assert names(table((heading, OTHERS), ("What is your name?", NAMES))) == NAMES
    assert names(table((heading, OTHERS), *PARTS)) == NAMES
    assert asked(table(TIMES, (heading, OTHERS))) == ["name"]


@pytest.mark.parametrize(
    "pair",
    [
        "Attendee first name|Attendee last name",
        "Full Name - First Name|Full Name - Last Name",
        "What is your name? - First Name|What is your name? - Last Name",
        "Your Name (First)|Your Name (Last)",
        "What's your first name?|And your last name?",
        "Given name(s)|Family name",
        "first_name|last_name",
        "Name|Last",
        "Your name|Your surname",
    ],
)
def test_a_name_in_two_columns_is_joined(pair):
    first, last = each(pair)
    assert names(table((first, FIRSTS), (last, LASTS))) == NAMES
    if last != "Last":
        assert names(table((last, LASTS), TIMES, (first, FIRSTS))) == NAMES


@pytest.mark.parametrize(
    "columns",
    [
        [MICROSOFT, ("Name", BLANK), *PARTS],
        [MICROSOFT, ("Name", ["Quill, Ada", "", "Bram Teller"]), ("Your name", NAMES)],
        [("Full name", NAMES), ("Surname", LASTS)],
        [("Name", NAMES), *PARTS],
        [("First name", FIRSTS), ("Full name", NAMES)],
        [("Attendees", ["1", "2", "1"]), ("Ticket type", ["Player"] * 3), *PARTS],
        [("Your name", NAMES), ("Nickname", OTHERS)],
        [TIMES, ("Name", NAMES), ("Character name", OTHERS)],
        [("What is your name?", NAMES), ("What is your character called?", OTHERS)],
        [*PARTS, ("Character name", OTHERS)],
    ],
)
def test_a_column_that_adds_nothing_is_passed_over(columns):
    assert names(table(*columns)) == NAMES


@pytest.mark.parametrize(
    "columns",
    [
        [("Player name", FIRSTS), ("Character name", [f"Doc {first}" for first in FIRSTS])],
        [MICROSOFT, ("Name", NAMES), ("Your name", OTHERS)],
        [MICROSOFT, ("Name", ["Barn Kiosk"] * 3), ("Name2", NAMES)],
        [TIMES, ("Your name", NAMES), ("Name", OTHERS)],
        [("First name", FIRSTS), ("Sukunimi", LASTS)],
        [("Nome", FIRSTS), ("Sobrenome", LASTS)],
        [("Preferred name", FIRSTS), ("Surname", LASTS)],
        [("Jméno", NAMES), ("Nick", OTHERS)],
        [("Name", OTHERS), ("Name of the attendee we should expect", NAMES)],
        [*PARTS, ("First Name", LASTS), ("Last Name", OTHERS)],
        [("First name", FIRSTS), ("Name", LASTS)],
    ],
)
def test_two_names_are_left_to_the_organiser(columns):
    error = refusal(table(*columns, ("Deck", ["52"] * 3)))
    assert "Are the players' names in" in str(error)
    assert any(f"{answer}')" in str(error) for answer in columns[-1][1])
    assert error.layout.taken == {"deck": [len(columns)]}


def test_a_loose_guess_and_a_name_passed_over_are_noted():
    assert "from 'Nickname'." in read(table(TIMES, ("Nickname", NAMES))).notes[0]
    assert "not from 'Alias'" in read(table(("Name", NAMES), ("Alias", OTHERS))).notes[0]


def test_a_second_row_of_headings_belongs_to_the_first():
    text = (
        "Respondent ID,What is your name?,,Talent\n,First name,Last name,Response\n7,Ada,Quill,wild"
    )
    assert read(text).players == [Player("Ada Quill", talent="wild")]


def test_a_lone_question_is_no_player():
    assert names("Wie heißt du?\nAda\nBob") == ["Ada", "Bob"]


@pytest.mark.parametrize(
    ("heading", "answer", "details"),
    [
        ("Pick up to five specialities", "Poker;Riding;", {"specialties": BOTH}),
        ("Which talent would you like?", "Tough: more cards", {"talent": "tough"}),
        ("Rate your card throwing (1-5)", "4", {"skill": "practised"}),
        ("What is your skill level?", "Expert - 5 paces", {"skill": "expert"}),
        ("How many cards are in your deck?", "52 (standard deck)", {"deck": 52}),
        ("Which deck will you bring?", "Bicycle", {"deck": "Bicycle"}),
        ("How good are you at poker?", "Expert", {}),
        ("Riding skill", "Expert", {}),
        ("How many years of throwing experience do you have?", "3", {}),
        ("Points - How good are you at throwing?", "1", {}),
        ("Do you need to borrow a deck?", "Maybe", {}),
        ("How many decks will you bring?", "2", {}),
        ("Special requirements", "Vegan", {}),
        ("Do you have any specialties?", "Yes", {}),
        ("Tell us your specialties", "I am told that I play a fair hand of poker", {}),
    ],
)
def test_a_detail_is_taken_only_from_its_own_question(heading, answer, details):
    text = table(("Name", ["Ada Quill"]), (heading, [answer]))
    assert read(text).players == [Player("Ada Quill", **details)]


def test_specialties_are_pooled():
    text = "Name,Your first specialty,Your second specialty,Third specialty\nAda,Poker,Riding,"
    assert read(text).players == [Player("Ada", BOTH)]


def test_tick_boxes_are_left_out_with_a_note():
    text = "Name,Specialties [Poker],Specialties [Bluff]\nAda,Yes,No"
    assert read(text).players == [Player("Ada")]
    assert "'Specialties [Poker]' was left out" in read(text).notes[0]
    chosen = read(text, specialties=["2", "3"])
    assert chosen.players == [Player("Ada")] and "A tick does not name" in chosen.notes[0]


def test_a_word_beside_first_names_may_be_the_surname():
    assert asked("Name,Special requirements\nAda,Vegan") == ["name"]


def test_free_text_in_a_guessed_column_does_not_stop_the_import():
    remarks = table(("Name", NAMES), ("Any hidden talents?", ["Juggling", "I sing", "none"]))
    assert read(remarks).layout.taken == {"name": [0]}
    assert "'Any hidden talents?' was left out" in read(remarks).notes[0]
    assert read(table(("Name", NAMES), ("Talent", ["song", "dance", "wild"]))).layout.taken == {
        "name": [0]
    }


@pytest.mark.parametrize(
    ("upper", "lower", "deck"),
    [
        ("2026/10/05 1:00:00 PM GMT+1", "2026/10/05 11:00:00 AM GMT+1", 1),
        ("2026/10/25 12:10:00 AM GMT", "2026/10/25 1:50:00 AM GMT", 2),
        ("2026-10-05T08:00:00Z", "2026-10-05T08:00:00Z", 2),
        ("01/11/2026 09:00:00", "30/10/2026 09:00:00", 1),
        ("10/5/26 9:00", "10/3/26 19:41", 1),
        ("Nov 2, 2026", "October 30, 2026", 1),
        ("46300.5", "46299.75", 1),
        ("03/10/2026 09:00", "04/09/2026 09:00", 2),
        ("Saturday", "Friday", 2),
    ],
)
def test_the_form_sent_last_stands(upper, lower, deck):
    file = read(table(("Timestamp", [upper, lower]), ("Name", ["A Q", "A Q"]), ("Deck", "12")))
    assert file.players == [Player("A Q", deck=deck)]
    assert f"row {deck + 1} stands" in file.notes[-1]


def test_a_mistake_that_was_sent_again_rightly_is_forgotten():
    assert read("Entry Id,Name,Deck\n1,A Q,0\n2,A Q,52").players == [Player("A Q", deck=52)]


def test_two_people_with_one_name_are_not_folded():
    text = "Timestamp,Name,Email\n1,A Q,ada@example.org\n2,A Q,{}@example.org"
    assert names(text.format("ADA")) == ["A Q"]
    assert "row 3: 'A Q' is also in row 2, with 'ada@" in str(refusal(text.format("aq")))
    assert names(text.format("aq"), [(3, "same-as-2")]) == ["A Q"]
    assert names(text.format("aq"), [(3, "new")]) == ["A Q", "A Q (2)"]


FINNISH = (
    "Ilmoittautuminen\nSukunimi;Etunimi;Taito;Ala 1;Ala 2\nQuill;Ada;;Poker;Riding\nMarsh;Zoë;3;;\n"
)


def test_columns_can_be_chosen_where_no_heading_is_known():
    headings = ["Sukunimi", "Etunimi", "Taito", "Ala 1", "Ala 2"]
    examples = ["Quill", "Ada", "3", "Poker", "Riding"]
    assert refusal(FINNISH).layout[:3] == (headings, examples, {})
    assert asked(FINNISH, name=["2", "1"]) == ["row"]
    for choice, answers in (["ETUNIMI", "sukunimi"], []), (["2", "1"], [(2, "skip")]):
        file = read(FINNISH, answers, name=choice, skill=["3"], specialties=["4", "5"])
        assert file.players == [Player("Ada Quill", BOTH), Player("Zoë Marsh", skill="average")]
        assert file.layout.taken == {"name": [1, 0], "specialties": [3, 4], "skill": [2]}


def test_a_choice_loses_no_first_row():
    assert names("Ada,52\nBob,54", name=["1"], deck=["2"]) == ["Ada", "Bob"]
    assert names("Ada\nBob", name=["1"], deck=[]) == ["Ada", "Bob"]
    assert names("Osallistuja\nAda\nBob", name=["osallistuja"]) == ["Ada", "Bob"]
    assert read("Ada\nBob").layout == Layout([], [], {}, [], None)


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({"name": ["Alias"]}, "No column has the heading 'Alias'"),
        ({"name": ["0"]}, "from 1 to 3"),
        ({"name": ["x"]}, "Several columns"),
        ({"name": []}, "needs a column"),
        ({"horse": ["1"]}, "'horse' is not one of"),
        ({"deck": ["2", "3"]}, "takes one column"),
        ({"name": ["1"], "deck": ["1"]}, "chosen twice"),
    ],
)
def test_a_bad_choice_is_named(chosen, cause):
    error = refusal("Name,x,x\nAda,1,2", **chosen)
    assert cause in str(error) and error.layout.headings == ["Name", "x", "x"]


def test_random_forms_give_their_players_and_the_same_again_when_those_columns_are_chosen():
    for seed in range(150):
        chance = random.Random(seed)
        columns = chance.choice([PARTS, [(chance.choice(each(NAME_QUESTIONS)), NAMES)]])
        columns = [*columns, TIMES, ("How well do you throw?", ["Expert (5 paces)"] * 3)]
        columns += [(heading, OTHERS) for heading in chance.sample(each(NOT_NAMES), 4)]
        chance.shuffle(columns)
        text = chance.choice(["", "Barn duels\n\n"]) + table(*columns)
        file = read(text)
        assert file.players == [Player(name, skill="expert") for name in NAMES], seed
        chosen = {field: [str(at + 1) for at in ats] for field, ats in file.layout.taken.items()}
        assert read(text, **chosen).players == file.players, seed


@pytest.mark.parametrize(
    ("row", "note"),
    [
        ("4,,,,FALSE", "it has no name"),
        ("4,Info Requested,Info Requested,Attending,", "no name yet"),
        ("4,Kid,Cole,Not Attending,", "'Kid Cole' has 'Not Attending'"),
    ],
)
def test_a_row_that_is_nobody_who_is_coming_is_left_out_with_a_note(row, note):
    others = ("No.", "123"), *PARTS, ("Attendee Status", ["Attending"] * 3), ("Paid?", BLANK)
    file = read(table(*others) + row)
    assert [player.name for player in file.players] == NAMES and note in file.notes[-1]
