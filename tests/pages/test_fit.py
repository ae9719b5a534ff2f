"""Lays out the pages in Chromium with the longest content, and fails on any word that suffers."""

import json
from pathlib import Path

from duelstation.evening.brackets import bracket
from duelstation.evening.changes import NameEvening
from duelstation.pages.evening_json import showdown_json
from duelstation.pages.game_json import game_json
from duelstation.pages.show_json import slide_json
from duelstation.session.huckster.paces import Paces
from tests.pages.browser import PHONE, PROJECTOR
from tests.screen import tour
from tests.screen.fit import LONG_NAMES, SIZES

FAULTS = Path(__file__).with_name("faults.js").read_text("utf-8")
ENTRANTS = [f"{LONG_NAMES[seat % 8][:-3]}{seat:03}" for seat in range(128)]
ONLY_ON_THE_SCREEN = "paused", "question", "keying"
# Takes the page off its socket, so that one call can show it every moment at one size.
UNPLUG = """
    const { Live } = await import("/static/live.js");
    window.live = await new Promise((found) => {
        Live.prototype.tick = function () { found(this); };
    });
    live.drop();
    await Promise.all([...document.fonts].map((font) => font.load()));
"""
LAY_OUT = f"""
    const faults = () => {{ {FAULTS} }};
    return arguments[0].flatMap(([moment, parts]) => {{
        live.onNews(JSON.parse(parts));
        return faults().map((fault) => `${{moment}}: ${{fault}}`);
    }});
"""


def fill_the_evening(site):
    tour.sign_up(site.driver)
    for winner, loser in zip(LONG_NAMES, LONG_NAMES[1:], strict=False):
        site.play(winner, loser)
        site.evening.queue.add(loser, winner)
    site.session.organiser.do(NameEvening(tour.TOLD[:60], "Saturday the thirty-first of October"))


def between_games(site):
    station, queue = site.driver, site.evening.queue
    yield "idle"
    station.settle()
    tour.later(station, 50)
    station.wait_for_slides()
    site.until(site.session.directions.latest)
    for _ in station.screen.slides:
        tour.later(station, 8)
        yield f"slide {station.screen.slide.kind}"
    station.press("BACK")
    queue.draw_showdown(LONG_NAMES[:3])
    for _ in range(3):
        tour.later(station, 6)
    assert len(station.screen.slide.rows) == 2
    yield "draw"
    station.press("BACK")
    for _ in range(2):
        bout = next(one for one in queue.waiting if one.stage)
        site.session.modes.open(Paces.for_duel(site.session, bout))
        station.settle()
        yield bout.stage
        station.press("NEXT NEXT")
        station.act(f"{tour.ROYAL_FLUSH}; hit")
        tour.later(station, 15)
        yield f"{bout.stage} won"
        station.screen.leave()


def showdown_of(count, rounds_fought=0):
    def winner(bout, left, _right):
        return left if int(bout.split("-")[1]) < rounds_fought else None

    return showdown_json(bracket(f"{count}.{rounds_fought}", ENTRANTS[:count], winner))


def moments(site):
    """Each has a name, and the news that brings it up."""
    for stops in tour.fights(site.driver), between_games(site):
        for stop in stops:
            view = site.session.view
            if not stop.endswith(ONLY_ON_THE_SCREEN):
                yield stop, {"game": game_json(view, "off"), "slide": slide_json(view.slide)}
    for count, fought in (2, 0), (3, 0), (9, 0), (20, 0), (20, 4), (128, 0), (128, 7):
        news = {"game": None, "slide": None, "showdown": showdown_of(count, fought)}
        yield f"bracket of {count} after {fought}", news


def test_every_moment_fits_the_audiences_page_at_every_size(site, page):
    fill_the_evening(site)
    page.open("/")
    page.wait_for(LONG_NAMES[0], "#standings")
    page.run(UNPLUG)
    news = [(name, json.dumps({"showdown": None} | parts)) for name, parts in moments(site)]
    page.turning = False
    faults = []
    for size in (*SIZES, PHONE):
        page.resize(size)
        faults += [f"{size} {fault}" for fault in page.run(LAY_OUT, news)]
    assert not faults, "\n".join(faults)

    page.resize(PROJECTOR)
    for count in 2, 3, 9, 20, 128:  # each opens on a bout to be fought
        page.run(LAY_OUT, [("", json.dumps({"showdown": showdown_of(count)}))])
        assert page.text(".round:first-child .due") and "bye" not in page.text("#showdown")


def test_the_longest_names_fit_the_organisers_and_the_players_pages(site, page):
    def look(where, words):
        page.wait_for(words)
        faults.extend(f"{where}: {fault}" for fault in page.run(FAULTS))

    faults = []
    fill_the_evening(site)
    site.evening.queue.draw_showdown(LONG_NAMES[:3])
    page.sign_in("queue")
    look("queue", tour.LEFT)
    page.click(tour.RIGHT, ".rows button")
    look("challenge", "Walkover")
    for tab in "roster", "history":
        page.run(f"location.hash = '{tab}'")
        look(tab, "Reverend" if tab == "history" else tour.RIGHT)

    page.run("location.hash = 'play'")
    organiser = site.organiser()
    party = next(one for one in site.evening.queue.waiting if one.foe)
    (game,) = organiser.begin("fight", challenge=party.id)
    page.click("on another phone")
    look("party", "Who throws first?")
    first = organiser.away(game).taps[0].label
    for tap, words in (first, "draws."), ("Pair", "if it hits"), ("Hit", "Hit!"):
        organiser.play(game, tap)
        look(tap, words)

    page.open("/player")
    page.click(tour.RIGHT)
    look("player", "Specialties")
    assert not faults, "\n".join(faults)
