"""Names in other scripts, and emoji, as they come out on the screen."""

import os
import shutil
import subprocess
import sys

import cv2
import numpy as np
import pygame
import pytest

from duelstation.games.huckster import shortened
from duelstation.look import pango, theme
from duelstation.look.lines import being_typed, cut_to_fit, pen_for
from duelstation.look.runs import split_into_runs
from duelstation.look.typefaces import font_for
from duelstation.screen.canvas import Box, Canvas

SARAH, LEILA = "שרה", "ليلى"
FAMILY = "👨\u200d👩\u200d👧"
SIZE = 40


def needs_font(text, pattern=""):
    if not (pango.is_usable() and shutil.which("fc-list")):
        pytest.skip("Pango or fontconfig is not installed")
    charset = " ".join(f"{ord(character):x}" for character in text)
    if not subprocess.check_output(["fc-list", f"{pattern}:charset={charset}"]):
        pytest.skip(f"no {pattern or 'font'} here has {text}")


def needs_emoji():
    needs_font("🃏", "Noto Color Emoji")


@pytest.fixture
def canvas():
    return Canvas(pygame.Surface((800, 480)))


@pytest.fixture(params=["with Pango", "without Pango"])
def either_way(request, monkeypatch):
    needs_font(SARAH + LEILA, "DejaVu Sans")
    if request.param == "without Pango":
        monkeypatch.setattr(pango, "is_usable", lambda: False)


def image_of(canvas, text, room, face=theme.POSTER):
    (line,) = canvas.lettering(text, Box(0, 0, room, 0), SIZE, theme.BRASS, face)
    return line.image


def width(text):
    return pen_for(text, theme.PLAIN, SIZE).width(text)


def drawn(text, colour=theme.CREAM):
    return pen_for(text, theme.PLAIN, SIZE).draw(text, colour).image


def ink(text):
    image = drawn(text)
    return pygame.surfarray.array_alpha(image.subsurface(image.get_bounding_rect())).T.copy()


def left_to_right(line, parts):
    """The parts, in the order in which their pictures are found in the line's."""
    places, whole = {}, np.pad(ink(line), 4)
    for part in parts:
        likeness = cv2.matchTemplate(whole, ink(part), cv2.TM_CCOEFF_NORMED)
        _, best, _, (places[part], _) = cv2.minMaxLoc(likeness)
        assert best > 0.85, f"{part} is not in the picture"
    return sorted(places, key=places.get)


def has_box(text):
    """Whether it shows the tall, thin frame that stands for a missing letter."""
    solid = np.pad(ink(text) > 127, 1).astype(np.uint8)
    outlines, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    for outline in outlines:
        _, _, across, down = cv2.boundingRect(outline)
        if min(across, down) > SIZE / 2 and cv2.contourArea(outline) > 0.99 * (across - 1) * (
            down - 1
        ):
            return True
    return False


def test_a_hebrew_name_reads_from_the_right(either_way):
    assert left_to_right("שר אל", "שראל") == list("לארש")


def test_arabic_letters_are_joined(either_way):
    def shapes(text):
        return cv2.connectedComponents((ink(text) > 64).astype(np.uint8))[0] - 1

    assert (shapes("محمد"), shapes("م ح م د")) == (1, 4)
    assert width("سلمى") < sum(map(width, "سلمى"))


@pytest.mark.parametrize("line", ["{} 3 – 7 {}", "{} (3), 7. {}", "{} 3 v 7 {}"])
def test_two_names_keep_their_sides_and_their_figures(either_way, line):
    parts = [SARAH, "3", "7", LEILA]
    assert left_to_right(line.format(SARAH, LEILA), parts) == parts


@pytest.mark.parametrize(
    "name",
    ["שרה כהן", "בן-דוד", "ג'ורג'", 'ד"ר לוי', "שרה (הקטנה) כהן", 'שרה "הקטנה"', "שָׂרָה"]
    + ["د. ليلى حداد", "ليلى 🃏 حداد", "علی\u200cرضا ۱۲", "ليلى حد…"],
)
def test_a_name_is_kept_whole_and_takes_nothing_of_the_sentence(name):
    for line in "{}, {}", "Hit {}. {} throws", "{}'s turn, not '{}'", "{} - {}", "{} 12 {}":
        runs = split_into_runs(line.format(name, SARAH))
        assert [run.text for run in runs if run.is_right_to_left] == [name, SARAH]


def test_a_direction_control_in_a_name_cannot_turn_the_line_round():
    assert np.array_equal(ink("Ada\u202e won 12"), ink("Ada won 12"))


@pytest.mark.parametrize(
    "name",
    [SARAH, LEILA, "پگاه", "李小龍", "たろう", "김민준", "สมศักดิ์", "क्षत्रिय", "தமிழ்", "ኃይሌ", "Ɗ"],
)
def test_no_letter_is_a_box_and_the_english_keeps_its_font(name):
    needs_font(name)
    assert has_box("Ada v \U000efffd") and not has_box(f"Ada v {name}")
    assert left_to_right(f"Ada v {name} won", ["won", name, "Ada"]) == ["Ada", name, "won"]


def test_devanagari_puts_a_short_i_before_its_consonant():
    needs_font("कि", "Noto Sans Devanagari")
    syllable, consonant = ink("कि"), ink("क")
    likeness = cv2.matchTemplate(np.pad(syllable, 4), consonant, cv2.TM_CCOEFF_NORMED)
    assert cv2.minMaxLoc(likeness)[3][0] > 4 + SIZE / 8


@pytest.mark.parametrize("emoji", [FAMILY, "👩🏽\u200d🚀", "👍🏿", "🇧🇷", "1\ufe0f\u20e3"])
def test_an_emoji_of_several_parts_is_one_picture(emoji):
    needs_emoji()
    assert width(emoji) == pytest.approx(width("🃏"), abs=2)


def test_emoji_keep_their_colours_and_fade_with_the_words():
    needs_emoji()

    def average(text, colour):
        image = drawn(text, colour)
        return pygame.surfarray.array3d(image)[pygame.surfarray.array_alpha(image) > 250].mean(0)

    red, _, blue = average("💙", theme.BRASS)
    assert blue > 2 * red
    assert average("💙", theme.FAINT)[2] < blue / 2
    assert average("💙", theme.NIGHT)[2] >= blue  # the status line's dark words on brass
    for colour in theme.CREAM, theme.BRASS, theme.FAINT, theme.NIGHT:
        assert average(SARAH, colour) == pytest.approx(colour, abs=2)


def test_every_script_stands_on_the_same_line(canvas, either_way):
    def rows_inked(text, columns):
        canvas.surface.fill("black")
        canvas.text(text, Box(0, 0, 800, 100), SIZE, align="left")
        return np.flatnonzero(pygame.surfarray.array_red(canvas.surface)[columns].max(0) > 99)

    english, hebrew = slice(0, width("H")), slice(width("H "), None)
    assert list(rows_inked("H בב", english)) == list(rows_inked("H", english))
    assert rows_inked("H בב", hebrew)[-1] == pytest.approx(rows_inked("H", english)[-1], abs=1)


@pytest.mark.parametrize("letter", [FAMILY, "🇧🇷", "שָׂ", "ดิ์"])
def test_a_long_name_is_cut_between_letters(canvas, letter):
    needs_font(letter[0])
    name = letter * 40
    cut = cut_to_fit(name, pen_for(name, theme.PLAIN, SIZE), 250)
    assert cut.replace(letter, "") == "…" and 150 < width(cut) <= 250
    assert 150 < image_of(canvas, name, 200).get_width() <= 200
    assert shortened(name, 5) == letter * 4 + "…" and shortened(letter * 5, 5) == letter * 5


@pytest.mark.parametrize(("text", "gap"), [("李小龍" * 12, ""), (f"{SARAH} {LEILA} won " * 5, " ")])
def test_wrapped_lines_fit_and_lose_nothing(canvas, text, gap):
    lines = canvas.wrap(text, 300, SIZE)
    assert gap.join(lines) == text.strip()
    assert all(150 < width(line) <= 300 for line in lines[:-1]) and width(lines[-1]) <= 300


def test_the_cursor_is_where_the_next_letter_goes():
    needs_font(SARAH)
    assert left_to_right(being_typed(f"{SARAH} "), [SARAH, "|\u200f"]) == ["|\u200f", SARAH]
    assert being_typed("李") == "李|"


def test_a_line_in_the_themes_letters_is_pygames_own_picture(canvas):
    image = image_of(canvas, "Zoë won 12", 800)
    plain = font_for("Zoë", theme.POSTER, SIZE).render("Zoë won 12", True, theme.BRASS)
    assert pygame.image.tobytes(image, "RGBA") == pygame.image.tobytes(plain, "RGBA")


@pytest.mark.parametrize("text", ["\u200d", "\u202e", "\0\t\n", "\ud800", "\u0301", " \u200f "])
def test_odd_characters_stay_inside_any_box(canvas, either_way, text):
    canvas.paragraph(text, Box(0, 0, 0, 0), 1)
    assert image_of(canvas, text, 99, theme.PLAIN).get_width() <= 99


def test_english_loads_nothing_more_and_a_machine_with_no_fonts_still_draws(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    script = """if True:
        import sys
        from duelstation.look.lines import pen_for
        from duelstation.look.theme import CREAM, PLAIN
        def width(text):
            return pen_for(text, PLAIN, 40).draw(text, CREAM).image.get_bounding_rect().width
        english = width("Ada \\xb7 Zo\\xeb")
        assert not {"regex", "duelstation.look.pango"} & set(sys.modules)
        assert english + 20 < width("Ada \\xb7 Zo\\xeb \\u05e9\\u05e8 \\U0001f0cf") < english + 200
    """
    no_fonts = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    subprocess.run([sys.executable, "-c", script], env=no_fonts, check=True, timeout=60)
