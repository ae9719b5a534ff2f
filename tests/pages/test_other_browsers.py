"""What Safari, Firefox and a projector's laptop need, as far as reading and Chromium can show."""

import re
from pathlib import Path

import pytest

from duelstation import pages
from tests.pages.browser import PHONE, PROJECTOR

# What iOS 14.5, whose Safari is 14.1, lacks and would be broken by.
TOO_NEW = [
    r":focus-visible|:has\(|:modal|:user-|@container|@layer|@property|@scope",
    r"(?<!-)aspect-ratio|subgrid|text-wrap|overflow[-\w]*: clip|\d([dsl]v[hw]|cq\w+|r?lh)\b",
    r"color-mix\(|light-dark\(|ok(lch|lab)\(|@media[^{]*[<>]|(?m:^ *&[ .:\[])",
    r"overflow-?[wW]rap|(justify|align)-\w+: (start|end)",
    r"\.(at|findLast\w*|toSorted|toReversed|with|hasOwn|groupBy|withResolvers|randomUUID)\(",
    r"structuredClone|requestSubmit|checkVisibility|requestIdleCallback|AbortSignal\.|loadingdone",
    r"<dialog|showModal|popover|\(\?<[=!]|this\.#|static \{|(?m:^(const \w+ = )?await )",
]
COUNT_SOCKETS = """
    window.sockets = window.failures = 0;
    window.WebSocket = class extends WebSocket {
        constructor(address) { super(address); sockets += 1; }
    };
    const realFetch = fetch;
    window.fetch = (...args) => realFetch(...args).catch((error) => {
        failures += 1;
        throw error;
    });
"""


def test_the_pages_use_nothing_that_an_older_iphone_lacks():
    files = list(Path(pages.__file__).with_name("static").iterdir())
    found = [
        f"{file.name}: {match[0]}"
        for file in files
        for match in re.finditer("|".join(TOO_NEW), file.read_text("utf-8"))
    ]
    assert files and not found


@pytest.mark.slow
def test_a_dialog_keeps_the_keyboard_in_a_browser_without_inert(site, page):
    site.enrol("Doc", "Zoë")
    page.open("/player")
    page.run("delete HTMLElement.prototype.inert")
    page.press("Doc")
    page.press("Ask for a duel")
    page.find(".dialog button", "Zoë")
    for _ in range(6):
        page.keys("TAB")
        assert not page.run("return document.activeElement.closest('#desk')")


def test_no_socket_is_tried_while_the_station_is_away(site, page):
    """Firefox would hold each failure against the next socket."""
    page.open("/")
    page.wait_until_live()
    page.run(COUNT_SOCKETS)
    site.session.settings["web.enabled"] = False
    page.wait_until_live("lost")
    page.run("dispatchEvent(new Event('online'))")
    site.until(lambda: page.run("return failures"))
    assert page.run("return sockets") == 0

    site.session.settings["web.enabled"] = True
    site.until(lambda: site.pages.is_serving)
    page.run("dispatchEvent(new Event('online'))")
    page.wait_until_live()


def test_a_probe_that_hangs_does_not_keep_a_page_away(site, page):
    page.open("/")
    page.wait_until_live()
    page.run("""
        window.fetch = () => new Promise(() => {});
        const { Live } = await import("/static/live.js");
        const live = new Live(() => (window.hasNews = true));
        live.watch("/live");
        for (let tick = 0; tick < 6; tick++) live.tick();
    """)
    site.until(lambda: page.run("return window.hasNews"))


def test_a_projector_plays_the_video_that_keeps_it_awake_and_a_phone_does_not(site, page):
    is_playing = """
        const video = document.querySelector('video');
        return !video.paused && video.videoWidth > 0 && video.offsetWidth > 0;
    """
    page.open("/", PROJECTOR)
    site.until(lambda: page.run(is_playing))
    page.open("/", PHONE)
    page.wait_until_live()
    assert page.run("return document.querySelector('video').srcObject") is None
