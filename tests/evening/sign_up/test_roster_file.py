import csv
import io
import random

import pytest

from duelstation.errors import RecordError
from duelstation.evening import MAX_ROSTER, SKILLS, Player, player_from
from duelstation.evening.sign_up import LIMIT_MB, LayoutError, read_roster
from duelstation.games.huckster.house_rules import TALENTS

ALL = "name,specialties,deck,talent,skill\n"
SAMPLE = ALL + 'José,"Poker, Riding",52,wild,expert\n"Holliday, Doc",,Bicycle,,\n'
PLAYERS = [
    Player("José", ("Poker", "Riding"), 52, "wild", "expert"),
    Player("Holliday, Doc", deck="Bicycle"),
]
SEMICOLONS = ALL.replace(",", ";") + "José;Poker, Riding;52;wild;expert\nHolliday, Doc;;Bicycle;;\n"


def read(text, *answers):
    data = text.encode() if isinstance(text, str) else text
    return read_roster(data, "r.csv", answers=answers)


def refusal(text):
    with pytest.raises(RecordError) as caught:
        read(text)
    assert str(caught.value).startswith("r.csv")
    return str(caught.value)


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE,
        *(SAMPLE.encode(code) for code in ("utf-8-sig", "utf-16", "cp1252")),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace("\n", "\r\n\r\n,,,,\r\n"),
        SAMPLE.replace("\n", ",,\n"),
        SAMPLE.replace('",', '" , '),
        SAMPLE.replace("Poker, ", "Poker\n"),
        SAMPLE.replace(ALL, " PLAYER ,Speciality,Deck size,Talent:,Skill (at throwing)\n"),
        SAMPLE + ALL.upper(),
        SAMPLE + "Total,,52,,",
        "Players\n" + SAMPLE,
        'Saturday; barn,,,,\n"Name, deck and all",,,,\n,,,,\n' + SAMPLE,
        "```csv\n" + SAMPLE + "```\n",
        SEMICOLONS,
        SEMICOLONS.replace(";", "\t"),
        "sep=;\n" + SEMICOLONS,
        '\ufeff"sep=;"\r\nSaturday, 8 pm, barn;;;;\n' + SEMICOLONS,
        "".join(f";{line};\n" for line in SEMICOLONS.splitlines()),
        "skill;paid;deck;name;talent;specialty 1;specialty 2\n"
        "5;yes;52,0;José;WILD;Poker;Riding\n;no;Bicycle;Holliday, Doc",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved):
    roster = read(saved)
    assert roster.players == PLAYERS
    assert set(roster.layout.taken) == set(Player._fields) - {"pack", "spoken"}


@pytest.mark.parametrize(
    ("heading", "spoken"),
    [("Spoken name", "Shiv awn"), ("Pronunciation", "Shiv awn"), ("Languages spoken", None)],
)
def test_a_column_can_say_how_a_name_is_spoken(heading, spoken):
    (player,) = read(f"Name,{heading}\nSiobhán Ryan,Shiv awn\n").players
    assert (player.name, player.spoken) == ("Siobhán Ryan", spoken)


@pytest.mark.parametrize("heading", ["", "name\n", "Saturday\n\n NAME \n", "Players:\n"])
@pytest.mark.parametrize(
    "names",
    [
        ["Ada"],
        ["Holliday, Doc"],
        ["Holliday, Doc", "Earp, Wyatt", "Oakley, Annie"],
        ['"Doc" Holliday', 'Bill "Wild" Hickok', "O'Hara", '"Unclosed', "'Tex'"],
        ["No Name", "Deck Hand Dan", "Player 2", "Talent"],
        ["Ada", "Fighter", "Roster Cogburn", "Bob"],
        ["Billy the Kid", "Jan van Dijk", "Ada Quill"],
        ["NA", "None", "007", "=1+1", "<b>x</b>&nbsp;", "Bob'); DROP TABLE players;--", "#1", "-x"],
    ],
)
def test_a_plain_list_keeps_every_name(heading, names):
    roster = read(heading + "\n".join(names))
    assert roster.players == [Player(name) for name in names]
    assert set(roster.layout.taken) <= {"name"}


@pytest.mark.parametrize(
    "text",
    [
        '"Ada"\n"Bob"',
        "Ada,,\nBob,,\n,,",
        ";Ada;\n;;\n;Bob;",
        "name;;\nAda;;\nBob;;",
        "Duel roster 2026\nAda\nBob",
        "Saturday's players\n\nAda\nBob",
        "1. Ada\n2. Bob",
        "Name\n-----\n- Ada\n- Bob",
        "Saturday's roster\n\nAda\nBob",
        "Ada\n\n\u200b\nBob",
        "| name | paid |\n|---|---|\n| Ada | yes |\n| Bob | no |",
    ],
)
def test_what_surrounds_the_names_is_left_out(text):
    assert read(text).players == [Player("Ada"), Player("Bob")]


@pytest.mark.parametrize(
    ("text", "player"),
    [
        ("First name,Last name\nAda,Byron", Player("Ada Byron")),
        ('name,specialties\n"Doc" Brown,"a, b"', Player('"Doc" Brown', ("a", "b"))),
        (
            "name;specialties\nAda;Fighter, Cards, Skill",
            Player("Ada", ("Fighter", "Cards", "Skill")),
        ),
        ("name,specialties\nAda,a,b,c", Player("Ada", ("a", "b", "c"))),
        ("name, specialties\nAda, a, b", Player("Ada", ("a", "b"))),
        ("specialties,name\na,b,Ada", Player("Ada", ("a", "b"))),
        (ALL + "Ada,a,b,52,wild,3", Player("Ada", ("a", "b"), 52, "wild", "average")),
        (ALL + "Ada,a, b,,,", Player("Ada", ("a", "b"))),
        (ALL + "Ada,a,b,Bicycle,wild,", Player("Ada", ("a", "b"), "Bicycle", "wild")),
        (ALL + "Ada,a,Bicycle,,", Player("Ada", ("a",), "Bicycle")),
        (ALL + "Ada,a,Bicycle,wild", Player("Ada", ("a",), "Bicycle", "wild")),
        (ALL + 'Ada,"a",Bicycle', Player("Ada", ("a",), "Bicycle")),
    ],
)
def test_a_row_with_one_reading_is_taken(text, player):
    assert read(text).players == [player]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,specialties\nAda,a,52", "row 2: Its cells do not fit the headings; is 'Ada' the"),
        ('name,specialties\nAda,"a, b",c', "row 2: Its cells do not fit"),
        ("name,specialties\nHolliday, Doc,a", "is 'Holliday' the name?"),
        ("name,specialties,deck\nHolliday, Doc,a", "is 'Holliday' the name?"),
        ("name,deck\nHolliday, Doc,52", "is 'Holliday' the name?"),
        ("name;deck\nAda;52;x", "row 2: Its cells do not fit"),
        ("name,specialties\nAda;a", "is 'Ada;a' the name?"),
        ("name;deck;talent\nAda,52", "is 'Ada,52' the name?"),
        ('name,deck\nAda,"52\nBob,52', "row 2: A quotation mark is not closed"),
        ("name,deck\nAda,52\n,52", "row 3: The name is missing"),
        ("name,deck\nAda,52\n\nADA,54", "row 4: 'ADA' is also in row 2, with '52' there and '54'"),
        ('sep=;\nTitle\nname;specialties;deck\nAda;"a\nb";1\n\n;;9', "row 5: The name is missing"),
        ("Title\nwho,deck,talent\nAda,52,wild", "which column has them?"),
        ("Specialties\nPoker", "row 1: Is 'Specialties' a player, or a heading?"),
        ("Saturday night\n\nAda", "row 1: Is 'Saturday night' a player, or a heading?"),
        ("Ada Quill\nFord, Bob, Jr.", "row 2: Is all of 'Ford, Bob, Jr.' one player's name?"),
        ("Player,Name\nAda,Calamity", "in 'Player' (such as 'Ada'), in 'Name' (such as"),
        ("Ada,52\nBob", "row 1: Is all of 'Ada,52' one player's name?"),
        ("Ada, poker\nBob", "row 1: Is all of 'Ada, poker' one player's name?"),
        ('"Ada\nBob"\nCy', "row 1: Are the lines of 'Ada Bob' one player's name?"),
        ("Ada;poker\nBob;guts", "which column has them?"),
        ("Ada, a, b\nBob, c, d", "which column has them?"),
        ("Bob\nAda\tpoker", "row 2: Is all of 'Ada\\tpoker'"),
        ("Name Deck\nAda 52", "row 1: Is 'Name Deck' a player"),
        ("Ada, Bob, Cy", "row 1: Is all of 'Ada, Bob, Cy'"),
        ("Ada\nBob\nCy\nDot\nName\nZed", "row 5: Is 'Name' a player's name?"),
        ("Ada\nBob\nNPCs:\nCy", "row 3: Is 'NPCs:' a player's name?"),
        (SAMPLE.encode("utf-16-le"), "save it as CSV"),
        (b"\xef\xbb\xbfname\nJos\x81", "row 2: The name 'Jos\ufffd' holds an unreadable letter"),
        ("", "holds no players"),
        (ALL, "holds no players"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "save it as CSV"),
        ("{\\rtf1 Ada}", "save it as CSV"),
        ('[{"name": "Ada"}]', "save it as CSV"),
    ],
)
def test_a_refusal_or_a_question_names_the_row_and_the_cause(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(
            (name, "mac-roman")
            for name in "Zoë José Peña Müller András Søren Ramón François Émile O’Hara".split()
        ),
        ("José", "cp850"),
        *((name, "cp1250") for name in ("Michał", "Kamiński", "Zięba", "Dvořák")),
        ("Анна", "cp1251"),
    ],
)
def test_names_in_another_encoding_are_refused(name, encoding):
    for text in (f"Ada\n{name}", f"name,deck\nAda,52\n{name},52"):
        assert "as CSV UTF-8" in refusal(text.encode(encoding))


def test_windows_1252_names_are_not_mistaken_for_garbled_ones():
    names = """Zoë, José Peña, O’Hara, O‘Brien, Hawai‘i, ‘Tex’ Ritter, Bill “Wild” Hickok, Miloš,
        Šárka Žižková, UROŠ, Smith–Jones, Doc – the Kid, Þórður, Jääskeläinen, Lœtitia, Strauß,
        Mª José, JOÃO, Simões, Õie, Ace™, Ridin’ Joe, Well… Bob, D´Arcy, Åsa Ødegård"""
    names = [name.strip() for name in names.split(",")]
    assert read("\n".join(names).encode("cp1252")).players == [Player(name) for name in names]


def test_the_first_few_questions_are_asked_at_once():
    with pytest.raises(LayoutError) as caught:
        read("name,deck\nAda,52\n" + ",52\n" * 50)
    assert [question.row for question in caught.value.layout.questions] == [*range(3, 33)]


def test_notes_say_what_was_left_out():
    roster = read("Saturday\nname,email,deck,\nada,a@b,52,x\nAda,a@b,52.0,")
    assert roster.players == [Player("Ada", deck=52)]
    assert set(roster.layout.taken) == {"name", "deck"}
    assert roster.notes == [
        "Row 1: 'Saturday' is above the headings and was left out.",
        "Columns ignored: 'email', column 4.",
        "'Ada' is in rows 3, 4; row 4 stands.",
    ]
    assert read(SAMPLE).notes == []
    assert len(read("".join(f"P{number}\n" for number in range(500)) * 2).notes) == 31


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Fighter\nAda", "was read as a heading"),
        ("name,specialties\nAda,a,b", "the specialties were read as 'a, b'"),
        (b"\xef\xbb\xbfname\nJos\xe9\nZo\xeb", "Check the spelling of 'José' and 'Zoë'"),
        ("María".encode("mac-roman"), "save the file again as CSV UTF-8"),
    ],
)
def test_a_likely_reading_is_never_taken_in_silence(text, note):
    assert note in " ".join(read(text).notes)


@pytest.mark.parametrize(
    ("field", "good", "odd"),
    [
        ("specialties", "Poker", "a;b;c;d;e;f"),
        ("specialties", "Poker", "#REF!"),
        ("deck", "52", "0"),
        ("deck", "52", "x" * 101),
        ("talent", "wild", "wlid"),
        ("skill", "expert", "no\x1bidea"),
    ],
)
def test_an_odd_answer_is_left_blank_with_a_note(field, good, odd):
    roster = read(f"name,{field}\nAda,{good}\nBob,{odd}")
    assert getattr(roster.players[0], field) and roster.players[1] == Player("Bob")
    assert roster.notes[0].startswith(f"Row 3: 'Bob' is left with no {field}.")
    alone = read(f"name,{field}\nBob,{odd}")
    assert alone.players == [Player("Bob")] and field in alone.notes[0]


def test_limits():
    names = "".join(f"P{number}\n" for number in range(MAX_ROSTER))
    assert len(read("name\n" + names + "P0").players) == MAX_ROSTER
    assert "limit of 5,000" in refusal(names + "One more")
    assert "limit of 5,000" in refusal(names * 3)
    assert "limit of 5 MB" in refusal(b"a" * (LIMIT_MB * 10**6 + 1))
    assert "longer than the limit" in refusal("a" * 200_000)


NAME_PARTS = """Ada Doc O'Hara "Kid" Peña Zoë Earp, Jr. =1+1 <i> NA 7 a;b x|y " name deck""".split()
SPECIALTIES = ["Poker", "Cards", "Throwing", "Ridin'", "Fast draw", "Épée", 'The "look"']


def random_players(chance, name_parts):
    return [
        Player(
            " ".join([*chance.choices(name_parts, k=chance.randint(1, 3)), f"N{number}"]),
            tuple(chance.sample(SPECIALTIES, chance.randint(0, 5))),
            chance.choice([None, chance.randint(1, 416), "Bicycle", "Red, worn"]),
            chance.choice([None, *TALENTS]),
            chance.choice([None, *SKILLS]),
        )
        for number in range(chance.randint(1, 6))
    ]


def cells_of(player, fields, comma=", "):
    cells = player._asdict() | {"specialties": comma.join(player.specialties)}
    return [str(cells.get(field, "x") or "") if field else "" for field in fields]


def only(fields, players):
    return [Player(**{f: getattr(p, f) for f in fields if f in Player._fields}) for p in players]


def test_random_rosters_survive_random_dialects():
    for seed in range(500):
        chance = random.Random(seed)
        fields = ["name", *chance.sample([*Player._fields[1:], "paid", ""], chance.randint(0, 6))]
        chance.shuffle(fields)
        # A lone column full of bare separators is refused as ambiguous.
        parts = [part for part in NAME_PARTS if len(fields) > 1 or not set(part) & set(",;|")]
        players = random_players(chance, parts)
        separator, ending = chance.choice(",;\t"), chance.choice(["\n", "\r\n", "\r"])
        file = io.StringIO()
        quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        writer = csv.writer(file, delimiter=separator, lineterminator=ending, quoting=quoting)
        if chance.random() < 0.3:
            file.write(f"sep={separator}{ending}")
        if chance.random() < 0.3:
            writer.writerow(["Duels, Saturday; barn", *[""] * (len(fields) - 1)])
        writer.writerow(map(chance.choice([str, str.upper, " {} ".format]), fields))
        for player in players:
            writer.writerows([[""] * len(fields)] * chance.randint(0, 1))
            writer.writerow(cells_of(player, fields))
        data = file.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
        assert read(data).players == only(fields, players), seed


def test_unquoted_specialties_are_joined():
    for seed in range(500):
        chance = random.Random(seed)
        players = [
            player._replace(deck=None) if player.deck == "Red, worn" else player
            for player in random_players(chance, ["Ada", "Doc"])
        ]
        fields = [*Player._fields[:2], *chance.sample(Player._fields[2:], chance.randint(0, 3))]
        comma = chance.choice([",", ", "])
        rows = [fields, *(cells_of(player, fields, comma) for player in players)]
        roster = read("\n".join(map(",".join, rows)))
        assert roster.players == only(fields, players), seed


def test_any_bytes_give_a_roster_or_a_record_error():
    pieces = [*(bytes([byte]) for byte in b',,;;\t""\n\n\r |\\\xe9'), b"sep=", b"52", b"Ada"]
    pieces += [field.encode() for field in Player._fields] + [ALL.encode(), "\u200d".encode()]
    taken = 0
    for seed in range(3000):
        chance = random.Random(seed)
        size = chance.randint(0, 25)
        data = b"".join(chance.choices(pieces, k=size)) if seed % 4 else chance.randbytes(size)
        try:
            roster = read(data)
        except RecordError as error:
            assert str(error).isprintable(), seed
        else:
            assert all(player_from({"name": p.name}).name == p.name for p in roster.players), seed
            taken += 1
    assert taken > 100
