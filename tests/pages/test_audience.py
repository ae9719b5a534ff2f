"""What the audience is sent, and what it never is."""

import json
import random
import socket

import pytest

from duelstation.evening import Player
from duelstation.evening.changes import Void
from duelstation.games.story import random_answer
from duelstation.journal import Contents
from duelstation.pages import hub
from duelstation.pages.connections import ConnectionLimiter
from duelstation.pages.game_json import game_json
from duelstation.record import Action
from duelstation.session import Match, PublicView, Show
from duelstation.system import network
from tests.games.helpers import STORIES
from tests.packs import jpeg, lessons
from tests.station.driver import actions

DUEL = "fighter Doc 52; fighter Zoë 52; paces 3; first Doc"
HANDSHAKE = (
    b"GET /live HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def counts(watch):
    return [
        one["count"] for side in (watch.parts.get("game") or {}).get("sides", ()) for one in side
    ]


def match_of(game, record):
    return Match.begin(game, actions(record), None, lambda: 0)


def as_json(game_view):
    view = PublicView(
        game_view, Show(), False, None, lamps=None, slide=None, evening=None, warning=""
    )
    return json.loads(json.dumps(game_json(view, "full")))


def view_of(record, game="huckster"):
    return as_json(match_of(game, record).shown.view)


def test_it_follows_the_fight_on_the_screen_even_under_a_menu(site):
    watch = site.phone().watch()
    site.open_game("huckster", DUEL)
    site.act("show Ks Kh Kd 4c 4s")
    site.until(lambda: counts(watch) == ["47", "52"])
    game = watch.parts["game"]
    hand = game["hands"][0]
    assert (hand["heading"], game["stake"]["damage"]) == ("Full House for 8", "8")
    assert [card["name"] for card in hand["cards"]][::4] == ["K of Spades", "4 of Spades"]
    site.driver.press("HIT")
    site.driver.hold("BACK")
    site.until(lambda: counts(watch) == ["47", "44"])
    assert watch.parts["game"]["call"]["order"] == "Zoë, discard 8"
    site.session.modes.go_home()
    site.until(lambda: watch.parts["game"] is None)


def test_a_state_is_not_sent_before_the_screen_shows_it(site, monkeypatch):
    match = site.open_game("huckster", DUEL)
    monkeypatch.setattr(site.driver.journal, "is_saved", lambda ticket: False)
    match.act(Action.of("hand", "pair"))
    site.evening.queue.add("A", "B")
    watch = site.phone().watch()
    site.until(lambda: watch.parts.get("queue") and counts(watch))
    assert counts(watch) == ["52", "52"]
    site.driver.now += 1
    site.until(lambda: counts(watch) == ["47", "52"])


def test_the_queue_showdown_and_standings_follow_results_and_corrections(site):
    watch, organiser = site.phone().watch(), site.session.organiser
    site.evening.queue.draw_showdown(["Doc", "Zoë", "Maud"])
    site.until(lambda: watch.parts.get("queue"))
    assert [(one["left"], one["stage"]) for one in watch.parts["queue"]] == [("Zoë", "Semi-final")]

    match = site.open_game("huckster", "fighter Zoë 52; fighter Maud 52; paces 3; first Maud")
    site.until(lambda: not watch.parts["queue"])
    site.act("hand royal_flush; hit")
    site.until(lambda: watch.parts["queue"] and watch.parts["standings"]["rows"])
    assert watch.parts["standings"]["rows"][0] == {
        "place": 1,
        "name": "Maud",
        "wins": 1,
        "losses": 0,
        "hit_percent": 100,
        "best": "Royal Flush",
    }
    site.act("undo")
    site.until(lambda: not watch.parts["queue"] and not watch.parts["standings"]["rows"])
    site.act("hit")
    site.driver.screen.finish()
    site.until(lambda: watch.parts["showdown"]["rounds"][1]["bouts"][0]["sides"][1] == "Maud")
    organiser.do(Void(match.id))
    site.until(lambda: watch.parts["showdown"]["rounds"][1]["bouts"][0]["sides"][1] is None)
    site.until(lambda: not watch.parts["standings"]["rows"])


def test_it_follows_a_restored_backup(site):
    watch, backup = site.phone().watch(), Contents()
    backup.add_game("old", "huckster", [])
    for position, line in enumerate(["fighter Doc 52", "fighter Left 52", "yield Left"]):
        backup.set_line("old", position, line)
    site.driver.journal.restore(backup)
    site.until(lambda: watch.parts.get("standings", {}).get("rows"))
    assert [row["name"] for row in watch.parts["standings"]["rows"]] == ["Doc"]


def test_no_message_holds_a_hidden_name_or_count(site):
    watch = site.phone().watch()
    hidden = "boss Wendigo 777 decks=8; hide Wendigo name; hide Wendigo count"
    site.open_game("huckster", f"fighter Doc 52; {hidden}; paces 3")
    record = (
        "cut Doc 2c; cut Wendigo As; first Wendigo; hand pair; hit; hand flush; hit; undo; hit; "
        "recount Wendigo 654; hand royal_flush; hit"
    )
    for line in record.split(";"):
        site.act(line)
        site.driver.wait(2)  # for a banner, or the ending
        shown = json.loads(json.dumps(game_json(site.session.view, "full")))
        site.until(lambda shown=shown: watch.parts.get("game") == shown)
    site.driver.screen.finish()
    site.until(lambda: watch.parts["standings"]["rows"])
    heard = json.dumps([json.loads(text) | {"stamp": ""} for text in watch.texts])
    assert "??? wins!" in heard
    assert not [word for word in ("Wendigo", "777", "772", "765", "654", "649") if word in heard]


@pytest.mark.parametrize("seed", range(20))
def test_fights_that_differ_only_in_what_is_hidden_look_the_same(seed):
    chance = random.Random(seed)
    fights = [
        match_of(
            "huckster",
            f"fighter A 30; fighter B 30; boss {name} {cards} decks={decks}; hide {name} name; "
            f"hide {name} count; first {[name, 'A'][seed % 2]}",
        )
        for name, cards, decks in (("Wendigo", 300, 6), ("Jackalope", 411, 8))
    ]
    while not fights[0].latest.state.over:
        hands = ["hand pair", "hand flush", "show 2c 3d 4h 5s 9c"]
        lines = chance.choice(
            ["dodge", "hit", "self", *hands * (fights[0].latest.state.cards_due == 5)]
        )
        for match in fights:
            match.act(*actions(lines))
        assert fights[0].latest.view == fights[1].latest.view
        assert fights[0].latest.events() == fights[1].latest.events()


@pytest.mark.parametrize(
    "record",
    [
        "fighter A 9; boss B {} decks=1; hide B count; first B",
        "fighter A 9; boss B {} decks=1; hide B count; first A; hand flush; hit",
        "fighter A {}; fighter C 9; boss B 52; hide A count; first B; hand flush; hit A",
        "fighter A 9; boss B {} decks=1; hide B count; first A; yield B",
    ],
)
def test_a_hidden_count_does_not_follow_from_a_short_draw_a_last_discard_or_a_yield(record):
    assert view_of(record.format(2)) == view_of(record.format(4))


def test_a_skill_check_is_told_in_words():
    check = view_of("player Doc; difficulty pair specialty; show As Ah 2d 4c 9s Td 3h", "check")
    assert (check["player"], check["terms"], check["passed"]) == ("Doc", "Pair or better", True)


def test_each_hand_has_its_own_packs_faces_and_no_pack_is_named(site):
    name = "../<b>Secret</b> tarot?#%"
    site.evening.packs.teach(name, lessons(["Js"]))
    site.evening.roster.put([Player("Doc", pack="uno"), Player("Lich", pack=name)])
    phone = site.phone()
    watch = phone.watch()
    site.open_game("huckster", "fighter Doc 52; boss Lich 52; hide Lich name; first Lich")

    def cards_after(record, side):
        before = watch.parts["game"]
        site.act(record)
        site.until(lambda: watch.parts["game"] != before)
        return watch.parts["game"]["hands"][side]["cards"]

    site.until(lambda: counts(watch))
    for record in "show Js 2h 3d 4c 9s", "dodge":
        taught, untaught, *_ = cards_after(record, 1)
        assert (taught["name"], untaught["picture"]) == ("Page of Swords", None)
        assert phone.get(taught["picture"]).body == jpeg("Js")
    assert cards_after("show Js 2h 3d 4c 9s", 0)[0]["name"] == "Blue 9"
    assert phone.get("/faces/tarot").status == 404
    assert not any(word in text for word in ("Secret", "Lich") for text in watch.texts)


@pytest.mark.parametrize("game", STORIES)
def test_every_step_of_a_story_can_be_sent(game):
    match, chance = match_of(game, ""), random.Random(3)
    while (story := match.latest.state).prompt and match.latest.position < 150:
        view = as_json(match.latest.view)
        assert view["question"] == story.prompt.question
        seats = view["show"]["scene"]["seats"]
        assert [seat["name"] for seat in seats] == [s.name for s in match.latest.view.scene.seats]
        match.act(random_answer(story.prompt, chance))


def test_viewers_are_told_when_the_stations_loop_is_stuck(site):
    watch = site.phone().watch()
    assert not watch.parts["stuck"]
    site.driver.now += hub.STUCK_SECONDS + 1
    site.until(lambda: watch.parts["stuck"], turning=False)
    site.until(lambda: not watch.parts["stuck"])


def test_a_stalled_viewer_holds_up_nobody_and_gathers_no_backlog(site, monkeypatch):
    transports, busy = [], ConnectionLimiter.busy
    monkeypatch.setattr(
        ConnectionLimiter, "busy", lambda self, one: transports.append(one) or busy(self, one)
    )
    monkeypatch.setattr(hub, "SEND_SECONDS", 600)
    the_hub = site.hub
    stalled = socket.create_connection(("127.0.0.1", site.port))
    stalled.sendall(HANDSHAKE)
    site.until(lambda: the_hub.viewers)
    watch, filler = site.phone().watch(), "x" * 200_000
    for number in range(100):
        the_hub.post("queue", lambda number=number: [number, filler])
        site.until(lambda number=number: (watch.parts.get("queue") or [None])[0] == number)
        watch.texts.clear()

    (connection,) = (one for one in transports if one.get_write_buffer_size())
    assert connection.get_write_buffer_size() < 5 * len(filler)
    stalled.close()
    site.until(lambda: len(the_hub.viewers) == 1)


def test_a_viewer_that_stays_stalled_is_dropped(site, monkeypatch):
    monkeypatch.setattr(hub, "SEND_SECONDS", 0.1)
    the_hub = site.hub
    with socket.create_connection(("127.0.0.1", site.port)) as stalled:
        stalled.sendall(HANDSHAKE)
        site.until(lambda: the_hub.viewers)
        the_hub.post("queue", lambda: "x" * 20_000_000)
        site.until(lambda: not the_hub.viewers)


def test_a_slide_never_holds_the_hotspots_password(site, monkeypatch):
    hotspot = network.Hotspot("Barn", "tumbleweed99", "127.0.0.1")
    monkeypatch.setattr(network, "hotspot", lambda: hotspot)
    watch = site.phone().watch()
    site.driver.wait(46)
    site.until(lambda: (found := site.session.directions.latest()) and found.hotspot)
    site.driver.wait(16)
    site.until(lambda: (watch.parts["slide"] or {}).get("kind") == "pages")
    assert "tumbleweed99" in site.driver.words
    assert set(watch.parts["slide"]["link"]) == {"address", "code"}
    assert "tumbleweed99" not in "".join(watch.texts)
