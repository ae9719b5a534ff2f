"""A sign-up sheet's questions, answered on the six buttons."""

from tests.stick.test_menu import do, names, then

SHEET = "Sukunimi,Etunimi,Puhelin\nLaine,Eero,1\nKoski,Aino,2\nLaine,Eero,3\n"


def test_a_name_is_joined_and_two_people_are_told_apart(start, stick):
    (stick / "us.csv").write_text(SHEET)
    station = start()
    do(station, "Import a roster", "us.csv")
    assert "which column has them?" in station.words and "--" not in station.words
    then(station, "Choose the name's column", "Etunimi", "Add to the name", "Sukunimi")
    assert "one person or two?" in station.words
    then(station, "Answer about row 4", "The same as row 2")
    assert "Import 2 players" in station.words
    then(station, "Notes")
    assert "row 4 stands" in station.words
    station.press("BACK")
    then(station, "Row 4", "Another person", "Import 3 players")
    assert names(station) == ["Aino Koski", "Eero Laine", "Eero Laine (2)"]
