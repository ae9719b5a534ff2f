"""The audience's page and the remote in a real browser, at a phone's size and a projector's."""

import random

import cv2
import numpy as np
import pytest

from duelstation.evening.changes import WalkOver
from duelstation.games.story import random_answer
from duelstation.look.looks import LOOKS
from duelstation.pages import hub
from duelstation.record import Action
from tests.pages.browser import PHONE, PROJECTOR

MARKUP = "<img src=x onerror=alert(1)>"
AWKWARD = [MARKUP, "W" * 100, "محمد الفارس", "李小龍 🤠", 'O\'Hara & "Sons"', "__proto__"]
DUEL = "fighter Doc 52; fighter Zoë 52; paces 3; first Doc"


def check_fit(page):
    page.resize(PHONE)
    page.site.until(lambda: page.overflow()[0] == 0)
    page.resize(PROJECTOR)
    page.site.until(lambda: page.overflow() == [0, 0])
    assert page.run("return document.querySelector('main :not(.foe) > img')") is None


def test_the_audiences_page_keeps_the_most_awkward_names_as_text_and_on_the_page(site, page):
    page.open("/", PROJECTOR)
    page.wait_for("The lane is quiet")
    site.evening.queue.draw_showdown([*AWKWARD, *(f"Gunslinger {n}" for n in range(122))])
    for challenge in site.evening.queue.waiting[:3]:
        site.session.organiser.do(WalkOver(challenge.id, challenge.left))
    site.play(MARKUP, "W" * 100)
    page.wait_for("Round 1, part 1 of 16", "#showdown")
    page.click("›")
    page.wait_for("part 2 of 16", "#showdown")
    check_fit(page)
    page.resize(PHONE)
    page.wait_for(MARKUP, "#standings")
    assert "more" in page.text("#queue-more") and "next up" in page.text("#queue")

    party = [Action.of("fighter", name, 52) for name in (*AWKWARD[1:], MARKUP, "A", "B")]
    hidden = "boss Wendigo 416; hide Wendigo name; hide Wendigo count; paces 3; first Wendigo"
    site.open_game("huckster", "; ".join([*map(str, party), hidden]))
    site.act("hand pair; hit")
    page.wait_for("discard 3", "#lane")
    assert MARKUP in page.text("#lane") and "???" in page.text("#lane")
    check_fit(page)

    site.open_game("check", f"player {'W' * 100} {'M' * 100}; difficulty pair specialty")
    site.act("show As Ah 2d 4c 9s Td 3h")
    page.wait_for("Passed", "#lane")
    check_fit(page)

    kinds = enumerate(["hero", "npc"] * 8)
    cast = "; ".join(f"character {n}{'W' * 98} {kind} 9 9 9 9 0" for n, kind in kinds)
    match, chance = site.open_game("supers", cast), random.Random(1)
    for _ in range(12):
        match.act(random_answer(match.latest.state.prompt, chance))
    page.wait_for(match.latest.state.prompt.question, ".question")
    check_fit(page)


def test_the_audiences_page_follows_a_story_in_its_look(site, page):
    page.open("/", PROJECTOR)
    page.wait_until_live()
    cast = "edition 2; usual dice keys; setup begin; players 3; name A; name B; name C"
    site.open_game("quietus", cast)
    site.act("cast keep; friend B; friend C; friend A; ready done")
    page.wait_for("rival", ".seat")
    assert page.run("return document.body.dataset.look") == "quietus"
    if site.driver.screen.prompt.question.verb == "kind":
        site.act("kind social")
    page.run(
        """const animate = Element.prototype.animate;
        Element.prototype.animate = function (...args) {
            window.hasMoved ||= this.matches('.piece');
            return animate.apply(this, args);
        };"""
    )
    site.act("attack 4")
    site.until(lambda: page.run("return document.querySelectorAll('.die .pip').length") == 4)
    site.until(lambda: page.run("return window.hasMoved"))
    check_fit(page)
    for look in LOOKS:  # a browser is stricter about a font file than pygame is
        assert page.run(f"return document.fonts.load('1em {look}').then((all) => all.length)") == 1
    site.session.modes.go_home()
    site.until(lambda: page.run("return document.body.dataset.look") is None)


def test_the_audiences_page_plays_the_show_and_an_undo_stops_it(site, page):
    def moving(selector="*"):
        script = (
            "return document.getAnimations().some((a) => a.effect.target.matches(arguments[0]))"
        )
        return page.run(script, selector)

    def width(selector):
        return page.run("return document.querySelector(arguments[0]).offsetWidth", selector)

    page.open("/", PROJECTOR)
    page.wait_until_live()
    page.run("""
        performance.now = () => 0;
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...args) {
            const animation = animate.apply(this, args);
            animation.pause();
            return animation;
        };
    """)  # no animation ends, however slow the machine
    site.open_game("huckster", "fighter Doc 52; fighter Zoë 52; paces 3")
    page.wait_for("First fight tonight", ".opening")
    site.act("first Doc; show Ks Kh Kd 4c 4s")
    page.wait_for("Full House", ".banner")
    site.driver.wait(2)
    page.wait_for("Doc throws at Zoë", "#lane")
    assert width(".at-stake") / width(".right .bar") == pytest.approx(8 / 52, abs=0.01)

    site.act("hit; hand high_card")
    page.wait_for("High Card for 2", ".due")
    assert "Full House: 8 damage" in page.text(".shown.left") and moving(".flying")
    heavy = width(".burst")
    site.act("hit")
    page.wait_for("Doc, discard 2", ".caption")
    assert width(".burst") < heavy / 1.5

    site.act("hand royal_flush; hit")
    site.driver.wait(4)
    page.wait_for("Best hand", ".ending")
    assert moving(".spark")
    site.act("undo")
    page.wait_for("Doc throws at Zoë", "#lane")
    assert not moving()
    for motion, wish in ("gentle", ""), ("full", "reduce"), ("off", ""):
        site.session.settings["screen.motion"] = motion
        features = [{"name": "prefers-reduced-motion", "value": wish}]
        page.do(page.chromium.execute_cdp_cmd, "Emulation.setEmulatedMedia", {"features": features})
        site.act("hit")
        page.wait_for("WINNER", "#lane")
        assert not moving(".figure") and moving() == (motion == "gentle")
        site.act("undo")
        page.wait_for("Doc throws at Zoë", "#lane")
    site.act("hit")

    site.driver.wait(46)
    site.driver.wait_for_slides()
    site.driver.wait(32)
    page.wait_for(site.url, "#lane")
    code = page.do(lambda: page.chromium.find_element("css selector", ".code").screenshot_as_png)
    picture = cv2.imdecode(np.frombuffer(code, np.uint8), cv2.IMREAD_GRAYSCALE)
    assert cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0] == f"{site.url}/"


def test_a_page_shows_when_it_is_stale_and_comes_back_by_itself(site, page, monkeypatch):
    page.open("/")
    page.wait_until_live()
    assert "Out of date" not in page.text()

    page.turning = False
    site.driver.now += hub.STUCK_SECONDS + 1
    page.wait_for("the station is not responding")
    page.turning = True
    page.wait_until_live()

    # As when the Wi-Fi drops: the socket stays open, and nothing more comes down it.
    the_hub = site.hub
    (viewer,) = the_hub.viewers
    monkeypatch.setattr(viewer.has_news, "set", lambda: None)
    site.evening.queue.add("Doc", "Zoë")
    page.wait_for("no word from the station")
    page.wait_for("Zoë", "#queue")

    site.restart()
    site.evening.queue.add("Maud", "Ash")
    page.wait_for("Maud", "#queue")
    assert "Out of date" not in page.text()


def test_the_remote_referees_and_types(site, page):
    from selenium.webdriver import ActionChains

    def finger():
        return ActionChains(page.chromium, duration=0)

    match = site.open_game("huckster", DUEL)
    page.sign_in("remote")
    page.click("better hand")
    page.wait_for("undo hand")
    assert page.run("return document.querySelector('.screen').naturalWidth") == 800

    # The finger comes down for one hand, and lifts when the camera has brought another.
    page.do(finger().click_and_hold(page.find("button", "it hit")).perform)
    site.act("show Ks Kh Kd 4c 4s")
    page.do(finger().release().perform)
    page.wait_for("had moved on")
    assert match.latest.state.throws == 0

    page.do(finger().click_and_hold(page.find("button", "it missed")).perform)
    page.wait_for("undo call")
    page.do(finger().release().perform)
    page.click("it hit")
    page.wait_for("undo self")
    assert (match.latest.state.throws, match.latest.state.outcome.call) == (1, "self")

    # The second half of a double tap lands on the next picture.
    position = match.latest.position
    page.run("""
        const back = document.querySelector('[data-button=BACK]'), now = performance.now() + 1000;
        performance.now = () => now;
        window.tapBack = () => ['pointerdown', 'pointerup'].map(
            (kind) => back.dispatchEvent(new PointerEvent(kind)));
        tapBack();
    """)
    page.wait_for("undo hand")
    page.run("tapBack(); delete performance.now")
    page.click("better hand")
    site.until(lambda: match.latest.standing.verb == "hand" and not match.latest.undone)
    assert match.latest.position == position + 2

    match = site.open_game("supers")
    sheet = {
        "name": MARKUP,
        "pf": 14,
        "pp": 8,
        "agi": 8,
        "name1": "Flight",
        "cost1": 20,
        "effect1": "gets dizzy",
    }
    for name, value in sheet.items():
        page.type(f"#sheet [name={name}]", value)
    page.press("Add the character")
    page.wait_for("is in the game")
    assert page.run("return document.querySelector('[name=size2]').value") == "minor"
    assert match.latest.standing == Action.of(
        "character", MARKUP, "hero", 14, 8, 8, 14, 0, "Flight", "major", 20, "gets dizzy"
    )

    match = site.open_game("end-of-days", "setup begin; players 2")
    page.type("#question input", "Zoë", "ENTER")
    site.until(lambda: match.latest.standing == Action.of("name", "Zoë"))
    assert page.overflow()[0] == 0
