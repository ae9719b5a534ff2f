"""Seeing a change first and undoing it, on the organiser's page in a real browser."""

from duelstation.evening import Player
from duelstation.evening.changes import EditPlayer, EndShowdown, SetRule, WalkOver
from duelstation.pages import lists
from tests.films.packs import HEIGHT
from tests.packs import lessons
from tests.pages.test_desk_by_keyboard import save_downloads_in

FOUR = ["Ada", "Bob", "Cy", "Di"]


def dialogs(page):
    return page.run("return document.querySelectorAll('.dialog').length")


def test_a_void_says_what_it_costs_and_is_undone(site, page):
    queue, do = site.evening.queue, site.session.organiser.do
    site.enrol(*FOUR)
    queue.draw_showdown(FOUR)
    site.play("Ada", "Di")
    do(WalkOver(queue.waiting[0].id, "Bob"))
    site.play("Ada", "Bob")
    do(EndShowdown(queue.showdown.id))
    page.sign_in("history")
    page.wait_for("Bob won · bout: Semi-final · walkover")
    page.press("1. Ada")
    page.press("Void this game")
    page.wait_for("This takes the title from Ada, and the final must be fought again.", ".effects")
    page.press("Void it")
    page.wait_for("Still on")
    page.press("Undo", "a")
    page.press("Undo change 3")
    page.wait_for("This gives the title to Ada.", ".effects")
    page.press("Undo it")
    page.wait_for("Redo change 3")
    assert site.evening.showdowns()[0].bracket.champion == "Ada" and page.overflow()[0] == 0


def test_a_mistyped_name_is_questioned_and_a_friendly_is_counted_as_a_bout(site, page):
    site.enrol(*FOUR)
    site.evening.queue.draw_showdown(FOUR)
    for pair in ("Ada", "Bob"), ("Ada", "Di"), ("Bob", "Cy"):
        site.play(*pair)
    page.sign_in("history")
    page.press("1. Ada")
    page.press("Give it to the right players", "summary")
    page.type("[name=name1]", "Bobb", "ENTER")
    page.wait_for("did you mean Bob?", ".effects")
    page.keys("ESCAPE")
    page.press("Count it as their bout")
    page.wait_for("This gives the title to Ada.", ".effects")
    page.press("Count it")
    page.wait_for("Ada is the champion")


def test_back_closes_one_dialog_at_a_time_and_then_leaves_the_tab(site, page):
    site.enrol("Ada")
    page.sign_in("queue")
    page.press("Roster", "a")
    page.press("Ada")
    page.press("Remove from the roster")
    page.wait_for("Are you sure?")
    for left in 1, 0:
        page.do(page.chromium.back)
        site.until(lambda left=left: dialogs(page) == left)
        assert page.run("return location.hash") == "#roster"
    page.press("Ada")
    page.press("Close")
    site.until(lambda: page.run("return history.state") is None)
    page.do(page.chromium.back)
    page.wait_for("Nobody is waiting")


def test_a_pack_is_chosen_for_a_player_and_its_faces_reach_the_audience(site, page):
    name = "<i>Tarot</i>"
    site.evening.packs.teach(name, lessons(["Js"]))
    site.evening.roster.put([Player("Ada"), Player("Bo", pack="Lenormand")])
    page.sign_in("roster")
    page.press("Bo")
    page.type("[name=deck]", "40", "ENTER")
    page.wait_for("Bo is saved (deck 40).")
    page.press("Ada")
    page.type("[name=pack]", "<")
    page.press("Save")
    page.wait_for(f"Ada is saved (pack {name}).")

    site.open_game("huckster", "fighter Ada 52; fighter Bo 52; first Ada; show Js 2h 3d 4c 9s")
    page.open("/")
    page.wait_for("Page of Swords")
    site.until(
        lambda: page.run("return document.querySelector('.card img').naturalHeight") == HEIGHT
    )


def test_edits_from_two_phones_are_both_kept(site, page):
    site.enrol("Ada")
    page.sign_in("roster")
    page.press("Ada")
    site.session.organiser.do(EditPlayer("Ada", {"talent": "wild"}))
    page.type("[name=deck]", "40", "ENTER")
    page.wait_for("Ada is saved")
    assert site.evening.roster.players == (Player("Ada", deck=40, talent="wild"),)

    page.press("Rules", "a")
    page.type("[name=Pair]", "9")
    site.session.organiser.do(SetRule("damage", "1,3,4,5,6,7,8,9,10"))
    site.until(lambda: page.run("return document.querySelector('.grid input').value") == "1")
    page.keys("ENTER")
    settings = site.session.settings
    site.until(lambda: settings["rules.damage"][:2] == [1, 9])
    page.run("for (const rule of document.querySelectorAll('.rule .row')) rule.children[1].click()")
    site.until(lambda: len(settings.house_rules.chosen) == 10)


def test_an_error_is_never_saved_as_a_download(site, page, tmp_path, monkeypatch):
    monkeypatch.setattr(lists, "export", lambda *_: 1 / 0)
    page.sign_in("history")
    save_downloads_in(page, tmp_path / "downloads")
    page.press("Games (CSV)")
    page.wait_for("The station met a fault", "#toast")
    assert not list(tmp_path.glob("downloads/*"))
