"""Sheets in eight languages and in others: the right players, or a question to answer."""

import random

import pytest

from duelstation.errors import RecordError
from duelstation.evening import Player
from duelstation.evening.sign_up import LayoutError, read_roster
from tests.evening.sign_up.test_forms import (
    FIRSTS,
    LASTS,
    NAMES,
    OTHERS,
    SHEETS,
    TIMES,
    asked,
    names,
    read,
    refusal,
    table,
)

LANGUAGES = SHEETS / "languages"
PLAYERS = {
    "de": ["Anna Müller", "Jonas Weber", "Lena Koch"],
    "en": NAMES,
    "es": ["María García", "José Ruiz", "Lucía Soto"],
    "fr": ["Élodie Martin", "Hugo Petit", "Léa Roux"],
    "pl": ["Łucja Nowak", "Paweł Wójcik", "Ola Mazur"],
    "sv": ["Åsa Berg", "Björn Lind", "Elin Sjö"],
    "de-gforms-siblings": ["Anna Müller", "Jonas Müller", "Lena Koch"],
}
REFUSED = {"en-two-johns": "'John' is also in row 2", "pl-excel-cp1250-b": "Kamiñski"}


def saved(stem):
    return read_roster((LANGUAGES / f"{stem}.csv").read_bytes(), stem)


@pytest.mark.parametrize("stem", sorted(path.stem for path in LANGUAGES.iterdir()))
def test_an_export_gives_its_players_or_the_true_cause(stem):
    if stem in REFUSED:
        with pytest.raises(RecordError, match=REFUSED[stem]):
            saved(stem)
    else:
        expected = PLAYERS.get(stem) or PLAYERS[stem[:2]]
        assert [player.name for player in saved(stem).players] == expected


@pytest.mark.parametrize(
    ("stem", "skills"),
    [
        ("de-gforms-siblings", ["beginner"] * 3),
        ("en-skill-one-odd", ["beginner", "expert", None]),
        ("en-skill-1-to-10", [None] * 3),
        ("en-skills-larp", [None] * 3),
    ],
)
def test_only_a_throwing_skill_is_taken(stem, skills):
    assert [player.skill for player in saved(stem).players] == skills


def test_a_mark_above_five_shows_another_scale():
    assert read(table(("Name", NAMES), ("Skill", "257"))).layout.taken == {"name": [0]}
    assert read(table(("Name", NAMES), ("Skill (1-5)", "257"))).players[1].skill == "expert"


def test_two_columns_for_one_detail_are_left_to_the_organiser():
    text = table(("Name", NAMES), ("Skill", "234"), ("Throwing", "555"))
    assert asked(text) == ["skill"]
    assert read(text, skill=[]).layout.taken == {"name": [0]}


def test_the_parts_of_a_name_are_joined_in_their_order():
    assert names("Achternaam,Tussenvoegsel,Voornaam\nVries,de,Sanne") == ["Sanne de Vries"]
    assert asked("Voornaam,Tsv,Achternaam\nSanne,de,Vries") == ["name"]
    assert names("Nombre,Primer apellido,Segundo apellido\nAna,Gil,Paz") == ["Ana Gil Paz"]


@pytest.mark.parametrize("heading", ["Nimi", "Pelaajan tunnus", "Partaidea", "BADGE HOLDERS"])
def test_a_first_row_unlike_the_names_is_asked_about(heading):
    text = "\n".join([heading, *NAMES])
    assert names(text, [(1, "skip")]) == NAMES
    assert names(text, [(1, "keep")]) == [heading, *NAMES]
    assert asked(text) == ["row"]


@pytest.mark.parametrize(
    ("heading", "fine", "gone"),
    [("Statut", "payé", "annulé"), ("Storniert", "", "x"), ("Are you coming?", "Yes", "No")],
)
def test_a_player_who_is_not_coming_is_left_out_unless_kept(heading, fine, gone):
    text = table(("Name", NAMES), (heading, [fine, gone, fine]))
    assert names(text) == NAMES[::2] and "'Zoë Marsh'" in read(text).notes[-1]
    assert names(text, [(3, "keep")]) == NAMES


@pytest.mark.parametrize(
    ("heading", "fine", "odd"),
    [("Status", "paid", "chargeback"), ("Bemerkung", "", "hat abgesagt"), ("Tila", "", "peruttu")],
)
def test_a_player_who_may_not_be_coming_is_asked_about(heading, fine, odd):
    text = table(("Name", NAMES), (heading, [fine, odd, fine]))
    assert f"Is 'Zoë Marsh' coming, with '{odd}'" in str(refusal(text))
    assert names(text, [(3, "skip")]) == NAMES[::2]


@pytest.mark.parametrize("row", ["WAITING LIST,,", ",,Warteliste:", "Annulés,,"])
def test_those_below_a_waiting_list_are_asked_about(row):
    text = table(("Name", NAMES), ("Paid", "xxx"), ("Notes", "abc")) + f"\n{row}\nKid Cole,,"
    assert "'Kid Cole' coming, though listed below" in refusal(text).layout.questions[-1].words
    assert names(text, [(6, "skip"), (7, "skip")]) == NAMES
    assert names(text, [(6, "skip"), (7, "keep")]) == [*NAMES, "Kid Cole"]


def test_a_name_that_is_also_a_status_is_not_lost():
    assert asked("Ada\nVoid") == ["row"]
    assert names("Ada\nVoid\nBob", [(2, "keep")]) == ["Ada", "Void", "Bob"]


@pytest.mark.parametrize("label", ["NPCs", "Players", "Totale", "Count: 3", "3 people"])
def test_a_label_among_the_names_is_asked_about(label):
    text = table(("Name", [NAMES[0], label, *NAMES[1:]]), ("Paid", "xxxx"))
    assert f"row 3: Is '{label}' a player's name?" in str(refusal(text))
    assert names(text, [(3, "skip")]) == NAMES


@pytest.mark.parametrize(
    "pair", ["Your name|Your child's name", "Name|Name des Kindes", "Votre nom|Nom de l'enfant"]
)
def test_a_parent_is_not_taken_for_the_child(pair):
    parent, child = pair.split("|")
    assert asked(table(TIMES, (parent, OTHERS), (child, NAMES))) == ["name"]


def test_bullets_go_though_a_line_has_none():
    listed = "".join(f"- {name}\n" for name in NAMES)
    assert names(listed + "Total: 3") == NAMES
    assert asked("Saturday Night\n" + listed) == ["row"]


def test_namesakes_are_not_passed_over_for_their_characters():
    assert asked("Name,Character name\nJohn,Doc\nJohn,Kid") == ["row"]
    assert asked("Name,Deck,Talent\nJohn,52,\nJohn,,wild") == ["row"]


def test_a_kind_of_ticket_is_not_a_heading():
    text = table(("Osallistuja", NAMES), ("Lippu", ["Player", "Guest", "Crew"]))
    assert refusal(text).layout.headings == ["Osallistuja", "Lippu"]


def test_like_names_from_one_address_are_asked_about_and_a_family_is_not():
    text = "Email,Name\na@b,Ada Quill\na@b,{}"
    assert names(text.format("Bram Quill")) == ["Ada Quill", "Bram Quill"]
    for again in "Ada Qiull", "Ada":
        assert asked(text.format(again)) == ["row"]
        assert names(text.format(again), [(3, "same-as-2")]) == [again]
        assert names(text.format(again), [(3, "new")]) == ["Ada Quill", again]


def test_a_third_namesake_can_be_either_of_two():
    text = "Name,Deck\nJohn,1\nJohn,2\nJohn,3\nJohn (2),4"
    file = read(text, [(3, "new"), (4, "same-as-2")])
    decks = {player.name: player.deck for player in file.players}
    assert decks == {"John": 3, "John (3)": 2, "John (2)": 4}


def test_a_form_sent_twice_can_be_called_two_people():
    text = table(TIMES, ("Name", ["Ada Quill", "Bo Dunn", "Ada Quill"]))
    assert [question.answer for question in read(text).layout.questions] == ["same-as-2"]
    assert names(text, [(4, "new")])[-1] == "Ada Quill (2)"


# The time, whole name, first name, last name, character, emergency contact, status and "cancelled".
FORMS = [
    "Timestamp|Your name|First name|Surname|Character name|Next of kin's name|Status|refunded",
    "Zeitstempel|Vor- und Nachname|Vorname|Name|IT-Name|Name Notfallkontakt|Status|storniert",
    "Horodateur|Nom et prénom|Prénom|Nom|Nom du PJ|Nom de la personne à prévenir|Statut|annulé",
    "Marca temporal|Nombre completo|Nombre|Apellidos|Apodo|Nombre del tutor|Estado|cancelado",
    "Data ordine|Nome e cognome|Nome|Cognome|Nome del PG|Nome del genitore|Stato|annullato",
    "Tijdstempel|Hoe heet je?|Voornaam|Naam|Naam personage|Naam noodcontact|Status|geannuleerd",
    "Sygnatura czasowa|Imię i nazwisko|Imię|Nazwisko|Ksywka|Imię opiekuna|Status|anulowane",
    "Tidstämpel|Vad heter du?|Förnamn|Efternamn|Rollnamn|Anhörigs namn|Status|avbokad",
]


def random_form(chance, garble=lambda heading: heading):
    *headings, status, cancelled = chance.choice(FORMS).split("|")
    time, whole, first, last, character, contact = map(garble, headings)
    name = chance.choice([[(whole, NAMES)], chance.sample([(first, FIRSTS), (last, LASTS)], 2)])
    extras = [(time, TIMES[1]), (character, OTHERS), (contact, OTHERS[::-1])]
    columns = chance.sample(extras, chance.randint(0, 3))
    columns.append((status, ["", cancelled, ""]))
    chance.shuffle(columns)
    place = chance.randint(0, len(columns))
    return table(*columns[:place], *name, *columns[place:])


def test_random_forms_in_any_of_the_languages_give_their_players():
    for seed in range(200):
        assert names(random_form(random.Random(seed))) == NAMES[::2], seed


def test_a_word_that_is_not_known_never_gives_other_names():
    for seed in range(400):
        chance = random.Random(seed)

        def garble(heading, chance=chance):
            return chance.choice([heading, heading, f"{heading} zork", "Zork"])

        try:
            assert names(random_form(chance, garble)) == NAMES[::2], seed
        except LayoutError as error:
            assert error.layout.open_questions, seed


def test_answering_whatever_is_asked_ends_in_players_with_different_names():
    cells = [*FIRSTS, *NAMES, "", "52", "a@b", "Name", "Vorname", "Status", "paid", "storniert"]
    cells += ["Skill", "Zork", "a;b", '"', "#REF!", "Timestamp"]
    imported = 0
    for seed in range(400):
        chance = random.Random(seed)
        width = chance.randint(1, 4)
        text = "\n".join(",".join(chance.choices(cells, k=width)) for _ in range(6))
        chosen = {}
        answers = []
        for _ in range(30):
            try:
                players = read(text, answers, **chosen).players
            except LayoutError as error:
                if not error.layout.open_questions:
                    assert "holds no players" in str(error), seed
                    break
                question = error.layout.open_questions[0]
                if question.row:
                    answers.append((question.row, chance.choice(list(question.choices))))
                else:
                    chosen[question.about] = ["1"] if question.about == "name" else []
            else:
                assert len({player.name for player in players}) == len(players), seed
                assert all(isinstance(player, Player) and player.name for player in players)
                imported += 1
                break
        else:
            pytest.fail(f"With seed {seed}, the questions never end.")
    assert imported > 300


def test_the_command_shows_each_question_with_the_flags_that_answer_it(cli, tmp_path):
    def load(*flags):
        sheet = b"Sukunimi,Etunimi,Puhelin\nLaine,Eero,1\nLaine,Eero,2\n"
        return cli("roster", "import", "-", *flags, "--data", tmp_path, stdin=sheet)

    ran = load()
    assert ran.status == 1 and "page" not in ran.err
    assert "--column name=2 'Etunimi': 'Eero'" in " ".join(ran.err.split())
    name = "--column", "name=2", "--column", "name=1"
    assert "--row 3=same-as-2" in load(*name).err and "--row 3=new" in load(*name).err
    assert "A row is answered as" in load(*name, "--row", "3").err
    assert "2 added" in load(*name, "--row", "3=new").out
