"""The GM's night on a real station: the adventure at the lane, games on phones, and the players."""

import cv2
import psutil
import pytest
from bs4 import BeautifulSoup

from duelstation.evening import Player
from duelstation.evening.adventure import own_adventure
from duelstation.session.away import AwayGame
from duelstation.session.main_menu import MainMenu
from tests.stick.conftest import stick  # noqa: F401

SECRET = """
[[foe]]
name = "Nyarlathotep"
called = "<b>It</b>"
entrance = "=1+1 -- $(rm)"
cards = 377
secret_count = true
"""


@pytest.fixture
def gm(site):
    site.evening.roster.put([Player("Ann", ("grit", "Tracking")), *map(Player, ["Bo", "Cy", "Di"])])
    return site.organiser()


def part_id(site, name):
    return next(key for key, part in site.evening.adventure.parts.items() if name in part.name)


def results(site):
    return [(one.result.title, one.result.verdict) for one in site.evening.history.entries()]


def test_the_own_adventure_is_played_on_the_buttons_and_told_in_order(site, gm):
    lane = site.driver
    assert gm.command("name-evening", title="Harvest Moon", date="3 July 1863").status == 200
    lane.choose("The adventure")
    lane.choose("Use the station's own")
    lane.choose("The empty coach")
    lane.choose("Ann")
    assert "Tracking: the best five of seven" in lane.words
    lane.press("NEXT PLUS PLUS NEXT")
    check, foe = own_adventure().parts[:2]
    assert check.passed in lane.ear.last
    lane.press("NEXT")

    lane.choose(foe.called)
    lane.choose("Bo")
    lane.choose("Join the queue")
    lane.press("BACK BACK")
    lane.choose("Next up: Bo v The Thing")
    lane.press("NEXT")
    assert foe.entrance in lane.ear.last and foe.entrance in lane.words
    assert "rule boss by_decks" in lane.screen.match.lines
    lane.press("MINUS NEXT PLUS HIT")
    assert foe.hits[0] in lane.ear.last and foe.hits[0] in lane.words
    lane.win_with_a_royal_flush()
    lane.wait(4)  # for the knockout
    assert foe.defeated in lane.ear.last and foe.defeated in lane.words
    lane.press("NEXT")
    lane.now += 600
    lane.wait_for("Harvest Moon")

    page = BeautifulSoup(gm.get("download/chronicle").body, "html.parser")
    told = " ".join(page.body.get_text(" ").split())
    story = "Harvest Moon", "3 July 1863", "The Night Coach", check.passed, foe.entrance
    places = [told.index(words) for words in (*story, "Bo won with a Royal Flush", foe.defeated)]
    assert places == sorted(places) and foe.name not in told


def test_a_foes_name_and_count_reach_nobody_without_the_pin(site, gm, stick):  # noqa: F811
    lane = site.driver
    crowd = site.phone()
    watch = crowd.watch()
    seen = []
    step = lane.station.step
    lane.station.step = lambda: (step(), seen.append(lane.words))
    (stick / "night.toml").write_text(SECRET)
    lane.choose("USB stick")
    lane.choose("Import an adventure")
    lane.wait_for("night.toml")
    lane.press("NEXT")
    lane.wait_for("is ready, with 1 foe")
    lane.hold("BACK")
    foe = part_id(site, "Nyar")
    fields = {"name": "Nyarlathotep", "called": "<b>It</b>", "cards": 377, "secret_count": True}
    assert gm.command("save-foe", part=foe, fields=fields).status == 200
    for _ in range(2):
        assert gm.command("add-fight", foe=foe, names=["Ann", "Bo"]).status == 200
    lane.choose("Next up: Ann and Bo v <b>It</b>")
    lane.press("NEXT NEXT PLUS HIT PLUS HIT BACK")
    lane.hold("NEXT")
    lane.press("BACK")
    lane.act("yield Nyarlathotep")
    lane.press("NEXT")
    for menu in "History", "Undo a change", "Queue", "The adventure":
        lane.choose(menu)
        lane.press("MINUS NEXT NEXT")
        lane.hold("BACK")
    site.until(lambda: watch.parts["standings"]["rows"])
    public = [crowd.get("/player/sheet", name="Ann").body.decode(), *lane.ear.sentences, *seen]
    public += [text.partition('"stuck"')[2] for text in watch.texts]
    chronicle = BeautifulSoup(gm.get("download/chronicle").body, "html.parser").body
    everything = " ".join([*public, chronicle.get_text()])
    assert "<b>It</b>" in chronicle.get_text() and not chronicle.find("b")
    assert "Nyar" not in everything
    assert not any(f"{mark}377" in everything.replace('"id":"377', "") for mark in ' ":(')
    for path in "adventure/parts", "download/adventure":
        assert crowd.get(path).status == 401


def test_an_upload_asks_before_it_drops_anything(site, gm):
    assert gm.command("own-adventure").status == 200
    refusal = gm.post("adventure/upload", data=SECRET.encode())
    assert refusal.status == 409 and "3 foes and 4 checks" in refusal.json["effects"][0]
    assert "line 6" in gm.post("adventure/upload", data=SECRET.replace("377", "0").encode()).error
    assert len(site.evening.adventure.parts) == 7


def test_one_check_is_put_to_several_while_the_lane_plays_on(site, gm, fan):
    lane = site.driver
    gm.command("own-adventure")
    site.open_game("huckster", "fighter Cy 52; fighter Di 52; first Cy")
    lane.wait(7)
    said = list(lane.ear.sentences)
    attempts = site.session.attempts
    players = [{"name": "Ann", "specialty": "grit"}, {"name": "Bo"}]
    ann, bo = gm.begin("check", check=part_id(site, "Your name"), players=players)

    def photograph(game, hand, aimed=None):
        jpeg = cv2.imencode(".jpg", fan(hand))[1].tobytes()
        return gm.post("away/photograph", params=aimed or gm.aim_at(game), data=jpeg)

    assert "5 cards could be read, and the hand has 7" in photograph(ann, "Ks Kh 2d 4c 9s").error
    aimed = gm.aim_at(bo)
    assert photograph(bo, "Ks Kh 2d 4c 9s").json["cards"] == "Ks Kh 2d 4c 9s".split()
    assert photograph(bo, "Ks Kh 2d 4c 9s", aimed).status == 409
    assert "not a JPEG" in gm.post("away/photograph", params=gm.aim_at(ann), data=b"x").error
    for child in psutil.Process().children():
        if child.status() != psutil.STATUS_ZOMBIE and "away.photographs" in str(child.cmdline()):
            child.kill()
    assert "could not be read" in photograph(ann, "Ks").error
    gm.play(ann, "High Card")
    assert gm.away(ann).view.show.is_settled and "Here, you say" in gm.away(ann).view.game.told
    gm.play(ann, "Finish")
    assert (lane.ear.sentences, site.session.attempts) == (said, attempts)
    assert site.session.games.last_finished is None
    lane.now += 601
    lane.settle()
    assert results(site)[1:] == [
        ("Your name is called: Ann", "Failed"),
        ("Your name is called: Bo", "Passed"),
    ]
    assert site.session.away.views == ()
    stored = (path.read_bytes() for path in lane.data.rglob("*") if path.is_file())
    assert not any(b"JFIF" in content for content in stored)


def test_a_fight_outlasts_a_restart_and_goes_between_phones_and_the_lane(site, gm):
    gm.command("add-challenge", left="Ann", right="Bo")
    (game,) = gm.begin("fight", challenge=site.evening.queue.waiting[0].id)
    for label in "Ann throws first", "Flush", "Hit", "Miss", "Undo dodge":
        assert gm.play(game, label).status == 200
    stale = gm.aim_at(game)
    site.restart()
    lane = site.driver
    assert lane.screen.list.current.label == "Duel" and not site.evening.queue.waiting
    other = site.organiser()
    assert other.post("away/tap", stale | {"tap": 0, "stamp": other.stamp()}).status == 409
    other.play(game, "Recount Ann", number=30)
    assert other.away(game).view.game.summary == "Ann (30) against Bo (45)"

    lane.choose("Games on phones")
    lane.press("NEXT DODGE")
    assert "no longer on a phone" in other.post("away/tap", stale | {"stamp": other.stamp()}).error
    assert "no longer paused" in other.post("away/resume", other.aim(game=game)).error
    lane.hold("BACK")
    lane.choose("Main menu")
    other.begin("resume", game=game)
    for label in "Hit", "Royal Flush", "Finish":
        other.play(game, label)
    assert results(site) == [("Ann v Bo", "Ann won")]
    assert not site.session.games.waiting and not site.evening.queue.waiting


def test_two_fights_that_are_being_played_never_share_a_player(site, gm):
    lane = site.driver

    def refusal(*names):
        return gm.post("away/fight", {"stamp": gm.stamp(), "names": names}).error

    site.open_game("huckster", "fighter Ann 52; fighter Bo 52; first Ann")
    assert refusal("ann", "Cy") == "Ann is in another fight, at the lane."
    lane.win_with_a_royal_flush()
    (game,) = gm.begin("fight", names=["Ann", "Cy"])
    assert refusal("Di", "Cy") == "Cy is in another fight, on a phone."
    lane.press("BACK")
    assert "Ann is in another fight" in lane.words and lane.fight.over
    lane.press("HIT")  # a rematch
    assert isinstance(lane.screen, MainMenu) and len(results(site)) == 2
    for _ in range(2):
        gm.begin("fight", names=["Player 1", "Player 2"])

    gm.play(game, "Leave it for the lane")
    gm.begin("fight", names=["Ann", "Di"])
    lane.choose("Resume the fight")
    assert isinstance(lane.screen, MainMenu) and "Ann is in another fight" in lane.words


def test_a_queued_foe_is_fought_once_however_the_fight_begins(site, gm):
    lane = site.driver
    gm.command("own-adventure")
    foe = part_id(site, "Silas")
    gm.command("add-fight", foe=foe, names=["Ann", "Bo"])
    (challenge,) = site.evening.queue.waiting
    lane.choose("Next up")
    gm.command("save-player", was="Ann", name="Anna")
    (game,) = gm.begin("fight", foe=foe, names=["Bo", "Ann"])
    for label in "Bo throws first", "Royal Flush", "Hit", "Finish":
        gm.play(game, label)
    assert results(site) == [("Bo and Anna v The Driver", "The party won")]
    lane.press("NEXT")
    assert not site.evening.queue.waiting and len(site.evening.history.answers(challenge.id)) == 1


def test_phones_move_no_cursor_and_their_players_are_not_next(site, gm):
    lane = site.driver
    lane.press("MINUS MINUS")
    (check,) = gm.begin("check", difficulty="pair", players=[{}])
    gm.play(check, "Leave it for the lane")
    lane.settle()
    assert lane.screen.list.current.label == "Story games"

    (game,) = gm.begin("fight", names=["Ann", "Bo"])
    site.play("Ed", "Flo")
    for left, right in ("Ann", "Cy"), ("Di", "Gus"):
        gm.command("add-challenge", left=left, right=right)
    first, second = site.evening.queue.waiting
    assert first.title == "Di v Gus"
    site.session.requests.ask("Bo", "Cy")
    lane.choose("Queue")
    lane.press("MINUS MINUS")
    gm.begin("fight", challenge=first.id)
    lane.settle()
    assert lane.screen.list.current.label == second.title

    assert "not over" in gm.command("merge-players", name="Di", into="Ann").error
    gm.play(game, "Ann throws first")
    assert "from 0 to 999" in gm.play(game, "Recount Bo", number=-5).error


def test_a_fault_on_a_phone_pauses_only_that_game(site, gm, monkeypatch):
    site.open_game("huckster", "fighter Cy 52; fighter Di 52; first Cy")
    top = site.driver.screen
    (game,) = gm.begin("check", difficulty="pair", players=[{}])
    monkeypatch.setattr(AwayGame, "update", None)
    site.driver.settle()
    assert site.driver.screen is top and [one.id for one in site.session.away.paused] == [game]


def test_a_player_sees_their_night_and_asks_for_a_duel(site, gm):
    lane = site.driver
    gm.command("set-rule", name="wounds", value="carry")
    record = "rule wounds carry; fighter Ann 52; fighter Bo 52; first Bo; hand flush; hit; yield Bo"
    site.open_game("huckster", record)
    lane.press("NEXT")
    phone = site.phone()
    assert phone.get("/player/names", search="AN").json["names"] == ["Ann"]

    def ask(name, opponent):
        return phone.post("/player/ask", {"name": name, "opponent": opponent})

    revision = site.evening.revision
    assert ask("ann", "Cy").status == 200
    assert "already have a request" in ask("Ann", "Di").error
    assert "Nobody on the roster" in ask("Di", "<script>").error
    assert "two different" in ask("Di", "di").error
    assert ask("Di", "Bo").status == 200
    assert ask("Bo", "Ann").status == 429
    assert site.evening.revision == revision
    assert phone.get("/player/sheet", name="Cy").json["asks"] == [["Ann", "Cy"]]

    assert "2 requests" in lane.words
    lane.choose("Queue")
    lane.press("PLUS DODGE PLUS NEXT")
    assert not site.session.requests.pending
    sheet = phone.get("/player/sheet", name="Ann").json
    assert (sheet["record"]["wins"], sheet["wounds"]) == (1, 7)
    assert sheet["specialties"] == ["grit", "Tracking"]
    assert [(one["place"], one["right"]) for one in sheet["queue"]] == [(0, "Cy")]

    lane.now += 60
    assert ask("Bo", "Di").status == 200
    lane.now += 1900
    assert not site.session.requests.pending


def test_a_foe_is_written_and_a_check_is_played_by_keyboard(site, gm, page, fan, tmp_path):
    page.sign_in("adventure")
    page.press("A foe…")
    page.wait_for("The party wins")
    page.type("[name=name]", "Ghoul")
    page.type("[name=called]", "<i>It</i>")
    page.type("[name=cards]", 20)
    page.wait_for("The party wins 100%")
    cv2.imwrite(str(tmp_path / "hand.png"), fan("Ks Kh 2d 4c 9s"))
    page.do(page.find(".dialog [type=file]").send_keys, str(tmp_path / "hand.png"))
    page.find(".dialog img.portrait")
    page.type("[name=defeated]", "Gone.", "ENTER")
    page.wait_for("called <i>It</i>")
    (foe,) = site.evening.adventure.parts.values()
    assert (foe.cards, foe.defeated) == (20, "Gone.") and site.evening.pictures.jpeg(foe.picture)

    page.press("Play", "#tabs a")
    page.press("A check…")
    page.tab_to("[value=Bo]")
    page.keys("SPACE")
    page.press("Draw")
    page.wait_for("Skill check: Bo")
    page.open("/organiser?again#play")
    page.wait_for("Skill check: Bo")
    camera = page.run("return document.querySelector('.away [type=file]')")
    page.do(camera.send_keys, str(tmp_path / "hand.png"))
    page.wait_for("Passed, with Pair")
    assert page.overflow()[0] == 0

    page.open("/player")
    page.press("Ann")
    page.press("Ask for a duel")
    page.press("Cy")
    page.wait_for("waiting for the organiser")
    gm.command("add-challenge", left="Ann", right="Cy")
    page.wait_for("You are next!")
