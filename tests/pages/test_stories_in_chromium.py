"""The story games in a real browser: the projector's board, the remote, and the chronicle."""

import pytest

from duelstation.evening.chronicle import chronicle
from duelstation.games import SPECS
from tests.games.crowds import NAMES, crowded_moments
from tests.games.helpers import STORIES
from tests.pages.browser import PHONE, PROJECTOR
from tests.screen.fit import SIZES

# Each word that is outside the board or its own panel, too small, or on top of another.
FAULTS = """
    const board = document.querySelector('.story');
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const walker = document.createTreeWalker(board, NodeFilter.SHOW_TEXT);
    const faults = [];
    const lines = [];
    for (let node; (node = walker.nextNode()); ) {
        const range = document.createRange();
        range.selectNodeContents(node);
        const holder = node.parentElement;
        const size = parseFloat(getComputedStyle(holder).fontSize);
        const frames = [board, holder.closest('.panel, .card') || board];
        for (const { left, right, top, bottom } of node.data.trim() ? range.getClientRects() : []) {
            const middle = (top + bottom) / 2;
            const ink = { left, right, top: middle - size * 0.35, bottom: middle + size * 0.35 };
            const leaves = (box) => ink.left < box.left - 1 || ink.right > box.right + 1
                || ink.top < box.top - 1 || ink.bottom > box.bottom + 1;
            const meets = (box) => ink.left < box.right - 1 && box.left < ink.right - 1
                && ink.top < box.bottom && box.top < ink.bottom;
            if (frames.some((one) => leaves(one.getBoundingClientRect())))
                faults.push(`cut: ${node.data}`);
            if (size < 0.98 * rem && !holder.matches('.word')) faults.push(`small: ${node.data}`);
            if (lines.some(meets)) faults.push(`overlap: ${node.data}`);
            lines.push(ink);
        }
    }
    return faults;
"""
BROKEN_WORDS = """
    return [...document.querySelectorAll('.bout bdi')].flatMap(({ firstChild: node }) =>
        [...node.data.matchAll(/\\w+/g)].filter((word) => {
            const range = document.createRange();
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            const bout = node.parentElement.getBoundingClientRect();
            const [first, second] = range.getClientRects();
            return second || first.right > bout.right;
        }).map(String));
"""


@pytest.fixture
def projector(page):
    page.open("/", PROJECTOR)
    page.wait_until_live()
    return page


def board_faults(page, game, seeds, every, sizes):
    site = page.site
    found = set()
    kinds = set()
    for seed in seeds:
        match = site.session.games.begin(game, SPECS[game].opening([]))
        for kind in crowded_moments(match, seed):
            if kind in kinds:
                continue
            kinds.add(kind)
            if len(kinds) % every:
                continue
            site.session.modes.go_home()
            match.skip_ahead()
            site.session.play(match)
            page.wait_for(match.latest.view.question, ".question")
            page.wait_for(match.latest.view.scene.stage.result, ".result")
            for size in sizes:
                page.resize(size)
                page.run(
                    "return document.fonts.ready.then(() => new Promise(requestAnimationFrame))"
                )
                found |= {f"{kind} at {size}: {fault}" for fault in page.run(FAULTS)}
    assert len(kinds) >= every
    return sorted(found)


def test_a_crowded_board_fits_a_projector(projector):
    for game, every in zip(STORIES, (10, 17, 17, 27), strict=True):
        assert board_faults(projector, game, [0], every, [PROJECTOR]) == []


@pytest.mark.slow
@pytest.mark.parametrize("game", STORIES)
def test_every_kind_of_crowded_board_fits_a_projector(projector, game):
    assert board_faults(projector, game, range(2), 1, SIZES) == []


def test_a_card_takes_two_taps_and_a_line_outlasts_the_game_moving_on(site, page):
    table = "setup begin; players 2; name Ann; name Bo; theme x; theme y"
    match = site.open_game("end-of-days", f"edition 2; usual cards keys; {table}")
    page.sign_in("remote")
    page.wait_for("the Survivor's goal", "#note")
    page.do(page.find("#note textarea").send_keys, "Mara wants water.")
    page.click("10", ".pad button")
    page.click("Hearts", ".pad button")
    site.until(lambda: match.lines[-1] == "hinder Th")
    site.act("answer 2c; " + "hinder 3c; answer 4c; " * 4 + "told done")
    page.wait_for("Round 2", "#note select")
    page.click("Keep it")
    site.until(lambda: match.latest.standing.verb == "note")
    assert match.latest.standing.args == ("Mara wants water.", "Round 1, Ann’s Survivor")
    assert page.overflow()[0] == 0


def test_the_chronicles_bracket_breaks_no_word(site, page, tmp_path):
    site.evening.queue.draw_showdown(NAMES[:20])
    while waiting := site.evening.queue.waiting:
        site.play(*sorted([waiting[0].left, waiting[0].right], key=NAMES.index))
    file = tmp_path / "chronicle.html"
    file.write_text(chronicle([], site.evening, site.evening.showdowns()), "utf-8")
    page.open(str(file), url="file://")
    for size in PHONE, (680, 900), PROJECTOR:
        page.resize(size)
        assert page.run(BROKEN_WORDS) == [] and page.overflow()[0] == 0
    assert page.text(".bracket").count(NAMES[0]) == 4
