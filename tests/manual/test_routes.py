"""The reference's routes are served, and take and give its fields."""

import re
import uuid
from contextlib import closing

import cv2
import pytest

from duelstation.cards import parse_cards
from duelstation.look.fan import draw_fan
from tests.manual.pages import keys_in, section, spans, table
from tests.packs import lessons
from tests.pages.phone import Site
from tests.station.driver import actions

ROUTES = table(section("reference", "Routes"))
SHEET = {"name": "Ada", "pf": 14, "pp": 8, "agi": 8, "powers": []}


@pytest.fixture
def site(start):
    with closing(Site(start)) as site:
        yield site


def routes_in(cell):
    """Each method and path. A bare word takes the place of the last word of the first path."""
    first, *others = spans(cell)
    method, path = first.split()
    folder = path.rpartition("/")[0]
    paths = [path, *(other if other.startswith("/") else f"{folder}/{other}" for other in others)]
    return [(method, path) for path in paths]


def choices_in(refusal):
    """What a 404 says that it would have taken."""
    return refusal.error.partition(" is not one of ")[2].rstrip(".").split(", ")


def watch_until_sent(site, phone, path, fields):
    watch = phone.watch(path)
    site.until(lambda: fields <= keys_in(watch.parts))


def send(site, phone, method, path, takes):
    """Uses the route properly, with no field but those in `takes`, and gives the reply."""

    def only_listed(**fields):
        assert set(fields) <= takes, path
        return fields

    match path.removeprefix("/organiser/"):
        case "/static/FILE":
            return phone.get("/static/organiser.js")
        case "/faces/ID":
            pack = site.evening.packs.teach("Tarot", lessons(["As"]))
            return phone.get(f"/faces/{pack.faces['As'].id}")
        case "/player/sheet":
            return phone.get(path, **only_listed(name="Ada"))
        case "/player/ask":
            return phone.post(path, only_listed(name="Ada", opponent="Bo"))
        case "decline":
            return phone.post(path, only_listed(name="Ada"))
        case "away/fight":
            return phone.post(path, only_listed(stamp=phone.stamp(), names=["Di", "Ed"]))
        case "away/check":
            terms = only_listed(stamp=phone.stamp(), difficulty="pair", players=[{}])
            return phone.post(path, terms)
        case "away/resume":
            paused = site.session.games.begin("check", actions("difficulty pair"))
            return phone.post(path, only_listed(stamp=phone.stamp(), game=paused.id))
        case "away/tap":
            aimed = phone.aim_at(site.session.away.views[0].id)
            return phone.post(path, only_listed(**aimed, stamp=phone.stamp(), tap=0))
        case "away/photograph":
            aimed = only_listed(**phone.aim_at(site.session.away.views[1].id))
            photograph = cv2.imencode(".jpg", draw_fan(parse_cards("Ks Kh Kd 4c 4s")))[1]
            return phone.post(path, params=aimed, data=photograph.tobytes())
        case "adventure/parts":
            assert phone.command("own-adventure").status == 200
        case "adventure/odds":
            return phone.post(path, only_listed(players=1, fields={"decks": 1}))
        case "adventure/upload":
            query = only_listed(name="night.toml", confirm="yes")
            return phone.post(path, params=query, data=b'[[foe]]\nname = "Ghoul"')
        case "sign-in":
            return site.phone().post(path, only_listed(pin=site.pin))
        case "sign-out":
            return site.organiser().post(path)
        case "remote/press":
            return phone.post(path, only_listed(**phone.aim(button="NEXT", held=False)))
        case "remote/answer":
            site.open_game("quietus", "edition 2; setup begin; players 3")
            return phone.post(path, only_listed(**phone.aim(text="Ada")))
        case "remote/note":
            site.open_game("yarn", "edition 2")
            return phone.post(path, only_listed(**phone.aim(text="Dusk.", about="The premise")))
        case "remote/sheet":
            site.open_game("supers")
            return phone.tap("sheet", **SHEET | {"is_npc": True})
        case "say":
            site.driver.session.modes.go_home()
            reply = phone.post(path, only_listed(name="Ada"))
            site.open_game("huckster", "fighter Flo 52; fighter Gus 52; first Flo")
            return reply
        case "do/COMMAND":
            return phone.command("save-player", name="Cy")
        case "upload" | "preview":
            query = only_listed(name="players.csv", column="name=1", row="3=keep")
            return phone.post(path, params=query, data=b"Name,Deck\nAda,52\nBo,40\n")
        case "list/game":
            story = site.open_game("quietus", "edition 2; note 'It began at dusk.'")
            return phone.get(path, **only_listed(game=story.id))
        case "list/removal":
            return phone.get(path, **only_listed(name="Ada"))
        case "download/KIND":
            return phone.get("download/games", **only_listed(evening="all"))
    assert method == "GET", f"nothing here knows how to use {path}"
    return phone.get(path)


def test_every_route_is_served_with_its_fields(site):
    phone = site.organiser()
    site.enrol("Ada", "Bo")
    site.open_game("huckster", "fighter Ada 52; fighter Bo 52; first Ada")
    phone.begin("check", difficulty="pair", players=[{}, {}])
    for cell, takes, gives in ROUTES:
        fields = set(spans(gives))
        for method, path in routes_in(cell):
            if method == "WebSocket":
                watch_until_sent(site, phone, path, fields)
                continue
            reply = send(site, phone, method, path, set(spans(takes)))
            assert reply.status == 200, (path, reply.body)
            site.driver.settle()  # a game that the next route covers would never catch up
            assert not fields or fields <= keys_in(reply.json), path


def test_every_list_and_tap_is_in_the_reference(site):
    phone = site.organiser()
    listed = {path for cell, _, _ in ROUTES for _, path in routes_in(cell)}
    assert {f"/organiser/list/{name}" for name in choices_in(phone.get("list/x"))} <= listed
    assert {f"/organiser/remote/{name}" for name in choices_in(phone.post("remote/x"))} <= listed


def test_every_change_is_listed_with_the_fields_that_it_reads(site):
    text = " ".join(section("reference", "Changes").split())
    listed = {}
    for names, fields in re.findall(r"((?:`[\w-]+`(?:, | and )?)+) \((.*?)\)", text):
        listed |= dict.fromkeys(spans(names), spans(fields))
    phone = site.organiser()
    assert set(listed) == set(choices_in(phone.post("do/x")))

    def refusal(name, fields):
        sent = {"id": uuid.uuid4().hex, "stamp": "", "preview": True} | fields
        return phone.post(f"do/{name}", sent).json.get("error", "")

    for name, fields in listed.items():
        well_formed = {field: ["1"] if field == "names" else "1" for field in fields}
        assert not refusal(name, well_formed).startswith("The field"), name
        for field in fields:
            assert refusal(name, well_formed | {field: {}}).startswith(f"The field {field} "), name
