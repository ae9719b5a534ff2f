"""A sign-up sheet's questions, answered on the organiser's page."""

from tests.pages.test_desk_by_keyboard import upload
from tests.stick.test_roster_questions import SHEET


def test_a_name_is_joined_and_two_people_are_told_apart(site, page, tmp_path):
    page.sign_in("roster")
    upload(page, tmp_path / "us.csv", SHEET)
    page.wait_for("which column has them?")
    assert "--" not in page.text("main")
    page.type("[name=name-0]", "2")
    page.wait_for("'Eero' is also in row 2")
    page.type("[name=name-1]", "1")
    page.wait_for("'Eero Laine' is also in row 2")
    assert "Import" not in page.text("#upload-report") and page.overflow()[0] == 0
    page.type("[name=row-4-same-as-2]", "A")
    page.wait_for("3 new")
    page.press("Import 3 players")
    page.wait_for("3 added")
    assert site.evening.roster.find("Eero Laine (2)")


def test_an_upload_with_an_open_question_stores_nothing(site):
    phone = site.organiser()
    sheet = b"Name,Deck\nJohn,1\nJohn,2"
    (question,) = phone.post("preview", data=sheet).json["layout"]["questions"]
    assert question["row"] == 3 and list(question["choices"]) == ["same-as-2", "new"]
    assert "one person or two?" in phone.post("upload", data=sheet).error
    assert not site.evening.roster.players
    assert "1 added" in phone.post("upload?row=3=same-as-2", data=sheet).json["message"]
