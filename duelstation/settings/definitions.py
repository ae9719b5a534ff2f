"""Every setting: its key, default, comment, and what values it takes."""

import ipaddress
import unicodedata
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import tomlkit
from msgspec import Meta

from duelstation.devices.buttons import DEFAULT_PINS
from duelstation.devices.keymap import as_lines, from_lines
from duelstation.devices.lamp import DEFAULT_LAMP_PIN, RIGHT_LAMP_PIN
from duelstation.games.huckster import HouseRules
from duelstation.games.huckster.house_rules import OPTIONS, STANDARD_DAMAGE, TALENTS, HouseRule
from duelstation.games.huckster.limits import MAX_CARDS, MAX_NAME, PACES

HEADING = "# Duelstation's settings. Edit them here with the station stopped, or from its menu."
_SWITCH_WORDS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME, pattern=r"^[^\0-\x1f\x7f-\x9f]*$")]


class Kind(NamedTuple):
    """What a setting takes: a msgspec `type`, once `prepare` has tidied what was typed."""

    must_be: str
    type: Any
    prepare: Callable[[Any], object] = lambda value: value
    values: Sequence[Any] = ()  # all that it may be, where those can be listed

    def check(self, value: object) -> Any:
        """The clean value. A ValueError says what it must be."""
        try:
            return msgspec.convert(self.prepare(value), self.type, strict=False)
        except (ValueError, msgspec.ValidationError):
            raise ValueError(self.must_be) from None


class Setting(NamedTuple):
    default: Any
    kind: Kind
    comment: str


def _trimmed(value: object) -> object:
    return value.strip() if isinstance(value, str) else value


def _digits(value: object) -> object:
    return int(value) if isinstance(value, str) else value


def _composed(value: object) -> object:
    return unicodedata.normalize("NFC", value).strip() if isinstance(value, str) else value


def _distinct_names(value: object) -> object:
    return list(dict.fromkeys(map(_NAME.check, value))) if isinstance(value, list) else value


def _switch_word(value: object) -> str:
    word = str(value).lower()
    return _SWITCH_WORDS.get(word, word)


def _damage_table(value: object) -> object:
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    return HouseRules().set("damage", text).damage


def _key_lines(value: object) -> object:
    return as_lines(from_lines(map(str, value))) if isinstance(value, list) else value


def _number(low: int, high: int) -> Kind:
    within_limits = Annotated[int, Meta(ge=low, le=high)]
    return Kind(
        f"a whole number from {low} to {high}", within_limits, _digits, range(low, high + 1)
    )


def _one_of(*choices: object) -> Kind:
    must_be = f"one of {', '.join(map(str, choices))}"
    return Kind(must_be, Literal[choices], lambda value: str(value).lower(), choices)


def _house_rule(option: HouseRule) -> Setting:
    def prepare(value: object) -> str:
        return HouseRules().set(option.name, str(value)).value(option.name)

    choices = " or ".join(f'"{value}"' for value in option.values)
    return Setting("off", Kind(choices, str, prepare), f"{option.effect} {choices}")


_SWITCH = Kind("true or false", bool, _switch_word, (False, True))
_NAME = Kind(f"a name of 1 to {MAX_NAME} characters, in quotation marks", _Name, _composed)
_NAMES = Kind('a list of names, like ["Doc", "Zoë"]', list[str], _distinct_names)
_DAMAGE = Kind("a list of nine or ten numbers from 0 to 99", list[int], _damage_table)
_KEYS = Kind('a list like ["pagedown: NEXT"], with no key in it twice', list[str], _key_lines)
_Source = Annotated[str, Meta(pattern=r"^[^\0]*$")]
_SOURCE = Kind("a camera's name or a path, in quotation marks", _Source, _trimmed)
_ADDRESS = Kind(
    'an IP address, like "0.0.0.0"', str, lambda text: str(ipaddress.ip_address(str(text).strip()))
)
_CARDS = _number(1, MAX_CARDS)
_PIN = _number(0, 27)
_TALENT = _one_of("none", *TALENTS)
_WEBCAM_FOCUS = _number(0, 40)

SETTINGS = {
    "duel.paces": Setting(
        3, _number(PACES[0], PACES[-1]), "Paces that each duellist takes, 2 to 5."
    ),
    "duel.left": Setting("Left", _NAME, "The fighter on the left of the screen."),
    "duel.right": Setting("Right", _NAME, "The fighter on the right."),
    "duel.left_cards": Setting(52, _CARDS, "Starting cards, before any jokers are added."),
    "duel.right_cards": Setting(52, _CARDS, "The same, for the right."),
    "duel.left_talent": Setting(
        "none", _TALENT, 'With talents on: "none", "wild", "tough" or "fierce".'
    ),
    "duel.right_talent": Setting("none", _TALENT, "The same, for the right."),
    "duel.names": Setting([], _NAMES, 'Names to pick from with the buttons, like ["Doc", "Zoë"].'),
    "duel.call_advances": Setting(False, _SWITCH, "No longer used."),
    "duel.offer_guide": Setting(
        True, _SWITCH, "true: the main menu offers the guided duel, until a game is stored."
    ),
    "duel.odds_bar": Setting(False, _SWITCH, "true: show each side's chance of winning."),
    "duel.hit_rate": Setting(
        50, _number(0, 100), "The percentage of throws that the odds assume hit."
    ),
    **{f"rules.{option.name}": _house_rule(option) for option in OPTIONS},
    "rules.damage": Setting(
        list(STANDARD_DAMAGE), _DAMAGE, "High Card to Straight Flush, then Five of a Kind."
    ),
    "camera.source": Setting(
        "auto", _SOURCE, '"auto", "none", "pi:0", "usb:0", a video file or a folder of pictures.'
    ),
    "camera.right_source": Setting(
        "second",
        _SOURCE,
        'The same, for the right side; "second" for any other beside "auto"; empty to share one.',
    ),
    "camera.focus_cm": Setting(
        65, _number(10, 200), "Where a Pi Camera Module 3 is sharpest; 65 serves from 30 cm to 1 m."
    ),
    "camera.exposure": Setting(0, _number(-4, 4), "The picture's brightness, from -4 to 4."),
    "camera.mains_hz": Setting(
        50, _one_of(0, 50, 60), "50 or 60, against the flicker of mains lamps; 0 for none."
    ),
    "camera.left_camera": Setting(
        "", _SOURCE, "Which camera is on the left, as Camera set-up learnt it; empty to forget."
    ),
    "camera.left_mirrored": Setting(False, _SWITCH, "true: that camera's picture is flipped back."),
    "camera.left_webcam_focus": Setting(
        0, _WEBCAM_FOCUS, "If it is a webcam: from 1 (far) to 40 (near), or 0 to focus by itself."
    ),
    "camera.right_camera": Setting("", _SOURCE, "The same, for the right."),
    "camera.right_mirrored": Setting(False, _SWITCH, "The same, for the right."),
    "camera.right_webcam_focus": Setting(0, _WEBCAM_FOCUS, "The same, for the right."),
    **{
        f"pins.{button.name.lower()}": Setting(
            pin, _PIN, f"The GPIO (BCM) number of {button.name}."
        )
        for button, pin in DEFAULT_PINS.items()
    },
    "keys.learnt": Setting(
        [], _KEYS, 'As Station > Keys learnt them, like ["pagedown: NEXT", "tab: hold BACK"].'
    ),
    "lamp.pin": Setting(
        DEFAULT_LAMP_PIN,
        _PIN,
        "The GPIO number of the left stand's lamp, or the only one; 0 for none.",
    ),
    "lamp.right_pin": Setting(
        RIGHT_LAMP_PIN, _PIN, "The right stand's lamp; 0 if one lamp serves two cameras."
    ),
    "sound.volume": Setting(8, _number(0, 10), "0 (silent) to 10."),
    "sound.voice": Setting(True, _SWITCH, "false: nothing is spoken."),
    "sound.talk": Setting(
        "full", _one_of("full", "brief"), '"full", or "brief" for only what a game needs done.'
    ),
    "sound.effects": Setting(7, _number(0, 10), "The effects' loudness, to 10; 0 for plain tones."),
    "screen.motion": Setting(
        "full", _one_of("full", "gentle", "off"), '"full", "gentle" (nothing shakes) or "off".'
    ),
    "screen.attract_seconds": Setting(
        45, _number(0, 3600), "How long the station is idle before its attract loop; 0 for never."
    ),
    "screen.rotation": Setting(
        0, _one_of(0, 90, 180, 270), "Turns the picture clockwise: 0, 90, 180 or 270 degrees."
    ),
    "screen.margin": Setting(
        0, _number(0, 10), "The percentage of each edge to leave empty, for a TV that crops."
    ),
    "screen.touch": Setting(True, _SWITCH, "false: touches on the screen do nothing."),
    "screen.fullscreen": Setting(
        False, _SWITCH, "true: fill the display. Without a desktop it always does."
    ),
    "screen.width": Setting(
        1280, _number(480, 3840), "The window's width, when it is not full screen."
    ),
    "screen.height": Setting(720, _number(320, 2160), "The window's height."),
    "video.keep": Setting(
        False, _SWITCH, "true: keep a few seconds of each hand that was corrected or never read."
    ),
    "video.limit_mb": Setting(
        200, _number(10, 2000), "The most that kept video may take, in MB; the oldest goes first."
    ),
    "web.enabled": Setting(False, _SWITCH, "true: serve the audience's and organiser's pages."),
    "web.port": Setting(8080, _number(1024, 65535), "The port that the pages are served on."),
    "web.listen": Setting(
        "0.0.0.0", _ADDRESS, '"0.0.0.0" for every network, or one address of this machine.'
    ),
}
_RETIRED = ("duel.call_advances",)  # older files have these, and must still read cleanly
# A file that lacks these was written for one stand, and a second must not appear by itself.
WHEN_MISSING = {"camera.right_source": "", "lamp.right_pin": 0}


def default_text() -> str:
    """The file that a first start writes."""
    lines = [HEADING]
    in_use = [key for key in SETTINGS if key not in _RETIRED]
    for table, keys in groupby(in_use, lambda key: key.split(".")[0]):
        lines += ["", f"[{table}]"]
        for key in keys:
            default = tomlkit.item(SETTINGS[key].default).as_string()
            lines += [f"# {SETTINGS[key].comment}", f"{key.split('.')[1]} = {default}"]
    return "\n".join(lines) + "\n"
