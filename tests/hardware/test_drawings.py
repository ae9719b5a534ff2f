import os
import random
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from duelstation.devices.buttons import DEFAULT_PINS, Button
from duelstation.devices.lamp import DEFAULT_LAMP_PIN, RIGHT_LAMP_PIN
from duelstation.games.huckster import HouseRules
from duelstation.games.huckster.house_rules import OPTIONS
from hardware.__main__ import main, standard_files
from hardware.card import referee_card
from hardware.faces import FACES
from hardware.header import HEADER, hookups
from hardware.wiring import wiring_svg
from tests.manual.pages import section

FOLDER = Path(__file__).parents[2] / "hardware"
GROUNDS = {6, 9, 14, 20, 25, 30, 34, 39}


def texts(svg):
    return list(ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text"))


def header_row(svg, position):
    """The words that a reader finds level with one pin and on its side, from the pin outwards."""
    header = [text for text in ElementTree.fromstring(svg).find("{*}g") if text.text]
    pin = next(text for text in header if text.text == str(position))
    side = -1 if position % 2 else 1
    level = [text for text in header if abs(float(text.get("y")) - float(pin.get("y"))) < 5]
    reach = {text.text: side * (float(text.get("x")) - float(pin.get("x"))) for text in level}
    return sorted((words for words in reach if reach[words] > 0), key=reach.get)


def chart(card):
    return dict(re.findall("<th>(.*)</th><td>(.*)</td>", card))


@pytest.mark.parametrize("name", standard_files())
def test_committed_files_are_fresh(name):
    assert (FOLDER / name).read_text("utf-8") == standard_files()[name], "run `make hardware`"


def test_the_guide_shows_the_wiring_and_the_lamps_pins():
    guide = section("building", "Wiring") + section("building", "Lamps")
    assert "(../hardware/wiring.svg)" in guide
    assert f"GPIO {DEFAULT_LAMP_PIN} (left) and GPIO {RIGHT_LAMP_PIN} (right)" in guide


def test_the_standard_wiring_can_be_counted_off_the_header():
    svg = wiring_svg(DEFAULT_PINS, DEFAULT_LAMP_PIN, RIGHT_LAMP_PIN)
    places = 1, 5, 6, 11, 13, 15, 16, 18, 22, 36, 37, 39
    assert {place: header_row(svg, place) for place in places} == {
        1: ["3.3 V", "3.3 V for strip A"],
        5: ["GPIO 3", "Power key"],
        6: ["GND", "ground for Power key"],
        11: ["GPIO 17", "HIT"],
        13: ["GPIO 27", "DODGE"],
        15: ["GPIO 22", "NEXT"],
        16: ["GPIO 23", "PLUS"],
        18: ["GPIO 24", "MINUS"],
        22: ["GPIO 25", "BACK"],
        36: ["GPIO 16", "Right lamp"],
        37: ["GPIO 26", "Left lamp"],
        39: ["GND", "ground for both lamps"],
    }


def test_any_choice_of_pins_gives_each_part_its_pin_and_a_ground_of_its_own():
    chance = random.Random(1)
    for _ in range(200):
        lamp, *gpios = chance.sample(range(28), 7)
        pins = dict(zip(Button, gpios, strict=True))
        parts = hookups(pins, lamp)
        assert [HEADER[parts[b.name].pin] for b in Button] == [f"GPIO{gpio}" for gpio in gpios]
        assert len({place for part in parts.values() for place in part}) == 2 * len(parts)
        assert {part.ground for part in parts.values()} <= GROUNDS
        assert ("Power key" in parts) == (3 not in (lamp, *gpios))


def test_every_button_has_a_shape_of_its_own():
    assert set(FACES) == set(Button)
    assert len({tuple(face.outline) for face in FACES.values()}) == len(Button)


def test_the_card_has_the_games_damage_chart():
    card = referee_card(HouseRules())
    assert list(chart(card).values()) == [*"2 3 4 5 6 7 8 9 10 10".split(), "wins"]
    assert chart(card)["Full House"] == "8"
    assert "House rules" not in card


@pytest.fixture
def draw(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(settings, *options):
        if settings is not None:
            Path("settings.toml").write_bytes(settings)
        return main(["settings.toml", *options]), capsys.readouterr().err

    return run


def drawn(name):
    return Path("build", "hardware", name).read_text("utf-8")


def test_a_settings_file_gives_a_matching_diagram_and_card_and_is_left_alone(draw):
    settings = (
        b"[pins]\nhit = 3\n[lamp]\npin = 0\nright_pin = 12\n"
        b'[rules]\ndamage = [1, 2, 3, 4, 5, 6, 7, 8, 20]\nroyal = "on_show"\n'
    )
    assert draw(settings) == (0, "")
    wiring = drawn("wiring.svg")
    card = drawn("referee-card.html")
    assert header_row(wiring, 5) == ["GPIO 3", "HIT"]
    assert header_row(wiring, 11) == ["GPIO 17"]
    assert not {"Left lamp", "Power key"} & {text.text for text in texts(wiring)}
    assert (chart(card)["High Card"], chart(card)["Straight Flush"]) == ("1", "20")
    assert "Royal Flush (on show)" in card
    assert header_row(wiring, 32) == ["GPIO 12", "Right lamp"]
    assert Path("settings.toml").read_bytes() == settings
    assert {path.name for path in Path().iterdir()} == {"settings.toml", "build"}


def test_a_bad_value_is_named_and_drawn_as_the_station_would_take_it(draw):
    status, error = draw(b"[pins]\nhit = 40\nback = 5\n")
    assert status == 1
    assert "pins.hit must be" in error
    assert header_row(drawn("wiring.svg"), 11) == ["GPIO 17", "HIT"]
    assert header_row(drawn("wiring.svg"), 29) == ["GPIO 5", "BACK"]


@pytest.mark.parametrize(
    "settings, cause",
    [(None, "cannot be read"), (b"PK\3\4\0\0", "not a text file"), (b"#" * 10**6 + b"#", "1 MB")],
    ids=["missing", "binary", "huge"],
)
def test_an_unreadable_file_is_refused_and_nothing_is_written(draw, settings, cause):
    status, error = draw(settings)
    assert status == 1
    assert cause in error
    assert [path.name for path in Path().iterdir()] == ["settings.toml"] * (settings is not None)


def test_a_folder_that_cannot_be_written_is_named(draw):
    assert draw(b"", "--out", "settings.toml") == (
        1,
        "settings.toml cannot be written: File exists.\n",
    )


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
@pytest.mark.parametrize("paper", ["A4", "letter"])
def test_the_fullest_card_prints_on_one_page(tmp_path, paper):
    rules = HouseRules((99,) * 10)
    for option in OPTIONS:
        rules = rules.set(option.name, max(option.values[1:], key=len))
    page = tmp_path / "card.html"
    pdf = tmp_path / "card.pdf"
    page.write_text(referee_card(rules) + f"<style>@page {{ size: {paper} }}</style>")
    subprocess.run(
        [
            "chromium",
            "--headless",
            *["--no-sandbox"] * (os.geteuid() == 0),
            "--disable-background-networking",
            "--disable-component-update",
            f"--user-data-dir={tmp_path / 'profile'}",
            f"--print-to-pdf={pdf}",
            page,
        ],
        check=True,
        capture_output=True,
    )
    assert len(re.findall(rb"/Type /Page\b", pdf.read_bytes())) == 1
