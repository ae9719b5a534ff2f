"""Every tab of the organiser's page in a real browser, with real keys and no mouse."""

import html

from duelstation.evening import Player
from tests.pages.test_in_chromium import AWKWARD, DUEL, MARKUP

FORM = "Time,Player name,Character name,Talent\n10/3/26 19:41,Ada Quill,Doc Ada,Wild (a joker)\n"


def upload(page, file, text):
    """The file chooser is the system's own, so the path is given to its field."""
    file.write_text(text, "utf-8")
    page.tab_to("[type=file]")
    page.do(page.find("[type=file]").send_keys, str(file))


def save_downloads_in(page, folder):
    saving = {"behavior": "allow", "downloadPath": str(folder)}
    page.do(page.chromium.execute_cdp_cmd, "Browser.setDownloadBehavior", saving)


def test_a_sheet_is_checked_and_its_columns_chosen_before_it_is_stored(site, page, tmp_path):
    page.open("/organiser")
    page.type("#pin", "12", "ENTER")
    page.wait_for("That is not the PIN.")
    page.sign_in("roster")
    file, roster = tmp_path / "us.csv", site.evening.roster

    upload(page, file, "name,talent\nDoc,big\n")
    page.wait_for("such as 'big', would not do for the talent")
    page.wait_for("1 new")
    page.press("Cancel")

    upload(page, file, FORM)
    page.wait_for("Are the players' names in 'Player name'")
    assert "Import" not in page.text("#upload-report")
    page.type("[name=name-0]", "3")
    page.wait_for("Doc Ada", "#upload-report")
    assert page.run("return document.activeElement.name") == "name-0" and not roster.players
    page.press("Import 1 player")
    page.wait_for("1 added")
    assert roster.players == (Player("Doc Ada", talent="wild"),)

    upload(page, file, "\n".join(["name", "Doc", "Doc", *AWKWARD]))
    page.wait_for("'Doc' is in rows 2, 3")
    assert page.overflow()[0] == 0
    page.press("Import 7 players")
    page.wait_for(MARKUP, ".rows")
    assert page.overflow()[0] == 0 and page.run("return document.querySelector('main img')") is None


def test_players_are_added_corrected_merged_and_removed(site, page):
    site.enrol("Dok", "Maud", *(f"Rider {n}" for n in range(25)))
    site.play("Dok", "Maud")
    site.play("Doc Holliday", "Maud")
    site.evening.queue.add("Maud", "Dok")
    page.sign_in("roster")

    page.press("Add a player")
    page.keys(*"Ash", "TAB", "TAB", *"Shootin'", "TAB", *"40", "TAB", "t", "TAB", "e")
    page.keys("TAB", "u", "TAB", "ENTER")
    page.wait_for("Shootin' · deck: 40 · tough · expert · pack: Uno", ".rows")
    assert page.focused() == "Add a player…"

    page.press("Dok")
    page.keys("END", "BACKSPACE", "c", "ENTER")
    page.wait_for("Dok is now Doc")
    page.press("Doc")
    page.press("Merge another", "summary")
    page.type("[name=other]", "doc holliday", "ENTER")
    page.press("Merge them")
    page.wait_for("merged into Doc, with 1 game")

    page.press("Maud")
    page.press("Remove from the roster")
    page.wait_for("The challenge Maud v Doc leaves the queue.", ".cover:last-of-type")
    page.keys("ESCAPE")
    assert page.focused() == "Remove from the roster"
    for _ in range(3):  # past the dialog's end, Tab never lands on the page behind it
        page.keys("TAB")
        assert page.run("return !document.activeElement.closest('#desk')")
    page.press("Remove from the roster")
    page.press("Remove", ".effects + button")
    page.wait_for("Maud is off the roster")
    assert site.evening.queue.waiting == []

    page.press("More")
    page.wait_for("page 2 of 2")
    page.type("[type=search]", "doc")
    page.wait_for("1 player", ".pager")
    page.press("History", "a")
    page.wait_for("2–0", ".standings tbody tr")
    assert page.text(".standings bdi") == "Doc"


def test_the_queue_and_a_showdown(site, page):
    site.enrol("Doc", "Maud", "Ash", MARKUP)
    page.sign_in("queue")
    page.type("[name=left]", "doc", "TAB", *MARKUP, "ENTER", "ENTER")  # the second is a slip
    page.wait_for(f"1. Doc v {MARKUP}")
    page.press("Draw a showdown")
    page.type("[value=Ash]", " ")
    page.wait_for("Draw for 1 player")
    page.press("Everyone")
    page.press("Draw for 4 players")
    page.wait_for("0 of 3 bouts fought")
    plain, first, second = site.evening.queue.waiting

    page.press("1. Doc")
    page.press("Last")
    site.until(lambda: page.focused().startswith("3. Doc"))
    page.keys("ENTER")
    page.press("Withdraw")
    page.wait_for(f"{plain.title} is withdrawn")
    page.press(f"1. {first.left}")
    page.press("Both are absent")
    page.press("Send neither on")
    page.press(f"1. {second.left}")
    page.press(f"Walkover for {second.right}")
    page.press("Give the walkover")
    page.wait_for(f"Champion: {second.right}")
    page.press(f"Bring {first.left} back")
    page.press("Bring them back")
    page.wait_for("Final", ".rows")
    page.press("End the showdown")
    page.press("End it")
    page.wait_for("Nobody is waiting")

    page.press("History", "a")
    page.press("Showdown 1")
    page.wait_for(f"{first.left} went through without a duel", ".dialog")
    assert page.overflow()[0] == 0


def test_the_history_is_corrected_and_downloaded(site, page, tmp_path):
    site.play("Doc", MARKUP)
    page.sign_in("history")
    page.press("1. Doc")
    page.wait_for(f"Royal Flush: hit, {MARKUP} discards 52", ".log")
    page.press("Give it to the right players", "summary")
    page.type("[name=name0]", "Maud", "ENTER")
    page.wait_for("Maud", ".standings")
    page.press("1. Maud")
    page.press("Void this game")
    page.press("Void it")
    page.press("Void · corrected")
    page.press("Restore")
    page.wait_for("Maud won")

    save_downloads_in(page, tmp_path)
    page.press("Records")
    file = tmp_path / "duelstation-evening-1-records.txt"
    site.until(lambda: file.exists() and "fighter Maud 52" in file.read_text("utf-8"))

    page.press("Begin a new evening")
    page.press("Begin evening 2")
    page.wait_for("0 games")
    page.type("[name=evening]", "", "DOWN")
    page.wait_for("Maud won")
    assert page.overflow()[0] == 0


def test_a_story_is_played_on_the_remote_read_and_taken_home(site, page, tmp_path):
    match = site.open_game("yarn", "edition 2")
    page.sign_in("remote")
    page.press("Hook")
    site.until(lambda: match.latest.standing.verb == "card")  # which the station deals itself
    site.act("event end")
    site.driver.press("NEXT")

    page.press("History", "a")
    page.press("1. Yarn")
    page.wait_for("Hook", ".tale")
    story = page.text(".tale p:last-child")
    assert story and page.overflow()[0] == 0
    page.keys("ESCAPE")

    save_downloads_in(page, tmp_path)
    page.press("The chronicle")
    file = tmp_path / "duelstation-evening-1-chronicle.html"
    site.until(lambda: file.exists() and story in html.unescape(file.read_text("utf-8")))


def test_the_rules_the_remote_and_signing_out(site, page):
    match = site.open_game("huckster", DUEL)
    page.sign_in("rules")
    page.press("wild")
    page.wait_for("wild", "[data-rule=jokers] [aria-pressed=true]")
    assert page.focused() == "wild"
    page.type("[name=Pair]", "30", "ENTER")
    site.until(lambda: site.session.settings.house_rules.damage[1] == 30)

    page.press("Remote", "a")
    page.press("better hand")  # which Tab reaches through HIT, DODGE and NEXT
    page.wait_for("undo hand")
    page.type("[data-button=HIT]", " ")
    site.until(lambda: match.latest.state.throws == 1)

    page.press("Sign out")
    page.type("#pin", site.pin, "ENTER")
    page.wait_for("Sign out")
    site.keys.renew()
    page.find("#pin")
