"""Every setting: its key, default, comment, and what values it takes."""

import ipaddress
import unicodedata
from collections.abc import Callable
from typing import Any, NamedTuple

from duelstation.devices.buttons import DEFAULT_PINS
from duelstation.devices.lamp import DEFAULT_LAMP_PIN
from duelstation.errors import RuleError
from duelstation.games.huckster import HouseRules
from duelstation.games.huckster.house_rules import OPTIONS, STANDARD_DAMAGE, TALENTS, Option
from duelstation.games.huckster.limits import MAX_CARDS, MAX_NAME, PACES

Checker = Callable[[Any], Any]  # returns the clean value, or raises ValueError("what it must be")


class Setting(NamedTuple):
    key: str
    default: Any
    check: Checker
    comment: str


def _number(low: int, high: int) -> Checker:
    def check(value: Any) -> int:
        if isinstance(value, str) and value.strip().isdecimal() and len(value) < 10:
            value = int(value)
        if isinstance(value, bool) or value not in range(low, high + 1):
            raise ValueError(f"a whole number from {low} to {high}")
        return int(value)

    return check


def _switch(value: Any) -> bool:
    word = str(value).lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise ValueError("true or false")
    return word in ("true", "yes", "on", "1")


def _one_of(*choices: object) -> Checker:
    def check(value: Any) -> object:
        for choice in choices:
            if str(choice) == str(value).lower():
                return choice
        raise ValueError(f"one of {', '.join(map(str, choices))}")

    return check


def _source(value: Any) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise ValueError("a camera's name or a path, in quotation marks")
    return value.strip()


def _address(value: Any) -> str:
    try:
        return str(ipaddress.ip_address(str(value).strip()))
    except ValueError:
        raise ValueError('an IP address, like "0.0.0.0"') from None


def _name(value: Any) -> str:
    name = unicodedata.normalize("NFC", value).strip() if isinstance(value, str) else ""
    if not 0 < len(name) <= MAX_NAME or any(unicodedata.category(c) == "Cc" for c in name):
        raise ValueError(f"a name of 1 to {MAX_NAME} characters, in quotation marks")
    return name


def _names(value: Any) -> list[str]:
    if not isinstance(value, list):
        raise ValueError('a list of names, like ["Doc", "Zoë"]')
    return list(dict.fromkeys(map(_name, value)))


def _damage(value: Any) -> list[int]:
    try:
        text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
        return list(HouseRules().set("damage", text).damage)
    except RuleError:
        raise ValueError("a list of nine or ten numbers from 0 to 99") from None


def _house_rule(option: Option) -> Setting:
    def check(value: Any) -> str:
        try:
            return HouseRules().set(option.name, str(value)).value(option.name)
        except RuleError:
            raise ValueError(choices) from None

    choices = " or ".join(f'"{value}"' for value in option.values)
    return Setting(f"rules.{option.name}", "off", check, f"{option.effect} {choices}")


_COUNT = _number(1, MAX_CARDS)
_TALENT = _one_of("none", *TALENTS)
_ALL = [
    Setting(
        "duel.paces", 3, _number(PACES[0], PACES[-1]), "Paces that each duellist takes, 2 to 5."
    ),
    Setting("duel.left", "Left", _name, "The fighter on the left of the screen."),
    Setting("duel.right", "Right", _name, "The fighter on the right."),
    Setting("duel.left_cards", 52, _COUNT, "Starting cards, before any jokers are added."),
    Setting("duel.right_cards", 52, _COUNT, "The same, for the right."),
    Setting(
        "duel.left_talent", "none", _TALENT, 'With talents on: "none", "wild", "tough" or "fierce".'
    ),
    Setting("duel.right_talent", "none", _TALENT, "The same, for the right."),
    Setting("duel.names", [], _names, 'Names to pick from with the buttons, like ["Doc", "Zoë"].'),
    Setting(
        "duel.call_advances", False, _switch, "true: the call starts the next turn, without NEXT."
    ),
    Setting("duel.odds_bar", False, _switch, "true: show each side's chance of winning."),
    Setting(
        "duel.hit_rate", 50, _number(0, 100), "The percentage of throws that the odds assume hit."
    ),
    *map(_house_rule, OPTIONS),
    Setting(
        "rules.damage",
        list(STANDARD_DAMAGE),
        _damage,
        "High Card to Straight Flush, then Five of a Kind.",
    ),
    Setting(
        "camera.source",
        "auto",
        _source,
        '"auto", "none", "pi:0", "usb:0", a video file or a folder of pictures.',
    ),
    Setting(
        "camera.right_source",
        "",
        _source,
        "A second camera, for the right side; empty if one is shared.",
    ),
    Setting(
        "camera.focus_cm",
        65,
        _number(10, 200),
        "Where a Pi Camera Module 3 is sharpest; 65 serves from 30 cm to 1 m.",
    ),
    Setting(
        "camera.exposure",
        0,
        _number(-4, 4),
        "A Pi camera's brightness, in half stops from -4 to 4.",
    ),
    Setting(
        "camera.mains_hz",
        50,
        _one_of(0, 50, 60),
        "50 or 60, against the flicker of mains lamps; 0 for none.",
    ),
    *(
        Setting(
            f"pins.{button.name.lower()}",
            pin,
            _number(0, 27),
            f"The GPIO (BCM) number of {button.name}.",
        )
        for button, pin in DEFAULT_PINS.items()
    ),
    Setting(
        "lamp.pin",
        DEFAULT_LAMP_PIN,
        _number(0, 27),
        "The GPIO number of the lamp that shows a locked hand; 0 for none.",
    ),
    Setting("sound.volume", 8, _number(0, 10), "0 (silent) to 10."),
    Setting("sound.voice", True, _switch, "false: tones only."),
    Setting(
        "screen.fullscreen",
        False,
        _switch,
        "true: fill the display. Without a desktop it always does.",
    ),
    Setting(
        "screen.width", 1280, _number(480, 3840), "The window's width, when it is not full screen."
    ),
    Setting("screen.height", 720, _number(320, 2160), "The window's height."),
    Setting("web.enabled", False, _switch, "true: serve the audience's and organiser's pages."),
    Setting("web.port", 8080, _number(1024, 65535), "The port that the pages are served on."),
    Setting(
        "web.listen",
        "0.0.0.0",
        _address,
        '"0.0.0.0" for every network, or one address of this machine.',
    ),
]
SETTINGS = {setting.key: setting for setting in _ALL}
