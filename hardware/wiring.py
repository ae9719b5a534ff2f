"""The wiring diagram: the header as it is counted, and each circuit as it is screwed together."""

from collections.abc import Mapping
from itertools import product

from duelstation.devices.buttons import Button
from hardware.header import (
    HEADER,
    LAMP,
    POWER_KEY,
    POWER_KEY_GPIO,
    RIGHT_LAMP,
    Hookup,
    hookups,
    positions_of,
)
from hardware.svg import GREY, PALE, box, circle, document, group, line, lines, polygon, text

_LEADS = "AB"
_PAIRS = dict(zip(Button, product(_LEADS, ("orange", "green", "blue")), strict=True))
_SIGNAL = "#0b57b0"
_SUPPLY = "#b45309"
_GROUND = "black"
_MIDDLE = 400
_ROW = 25


def _jobs(parts: Mapping[str, Hookup]) -> dict[int, tuple[str, str]]:
    """The words and colour for each position in use."""
    jobs = {}
    for part, (pin, ground) in parts.items():
        jobs[pin] = part, _SIGNAL
        jobs[ground] = f"ground for {'both lamps' if ground in jobs else part}", _GROUND
    for lead, position in zip(_LEADS, positions_of("3V3"), strict=True):
        jobs[position] = f"3.3 V for strip {lead}", _SUPPLY
    return jobs


def _header_pin(position: int, job: tuple[str, str] | None) -> list[str]:
    side, anchor = (-1, "end") if position % 2 else (1, "start")
    x = _MIDDLE + side * 14
    y = (position - 1) // 2 * _ROW
    name = HEADER[position].replace("GPIO", "GPIO ").replace("3V3", "3.3 V").replace("5V", "5 V")
    words, colour = job or ("", GREY)
    shapes = [
        circle(x, y, 11, colour if job else "white", colour),
        text(x, y, str(position), 13, "middle", bool(job), "white" if job else GREY),
        text(x + side * 22, y, name, 14, anchor, bool(job), colour),
    ]
    if job:
        shapes += [
            line((x + side * 86, y), (x + side * 150, y), stroke=colour, width=3),
            text(x + side * 158, y, words, 16, anchor, colour == _SIGNAL, colour),
        ]
    elif HEADER[position] == "5V":
        shapes.append(text(x + side * 158, y, "5 V: connect nothing here", 14, anchor, fill=GREY))
    return shapes


def _header(parts: Mapping[str, Hookup]) -> list[str]:
    jobs = _jobs(parts)
    return [
        text(_MIDDLE - 8, -30, "inner row", 13, "end"),
        text(_MIDDLE + 8, -30, "row at the board's edge", 13),
        box(_MIDDLE - 29, -16, 58, 19 * _ROW + 32, PALE),
        *(shape for place in HEADER for shape in _header_pin(place, jobs.get(place))),
        text(_MIDDLE, 20 * _ROW + 6, "↓ USB and network sockets at this end ↓", 14, "middle"),
    ]


def _table(parts: Mapping[str, Hookup]) -> list[str]:
    rows = [("Part", "Pin", "GPIO (BCM)", "Ground pin", "Wire")]
    wires = {button.name: f"lead {lead}, {colour}" for button, (lead, colour) in _PAIRS.items()}
    others = {LAMP: "2 m, two-core", RIGHT_LAMP: "12 m, two-core", POWER_KEY: "optional, Pi 4"}
    for part, pair in (wires | others).items():
        if part in parts:
            pin, ground = parts[part]
            rows.append((part, str(pin), HEADER[pin].removeprefix("GPIO"), str(ground), pair))
    shapes = []
    for place, row in enumerate(rows):
        y = place * 21
        shapes.append(line((0, y + 10.5), (436, y + 10.5), stroke=GREY, width=0.5))
        for x, cell in zip((0, 96, 134, 230, 326), row, strict=True):
            shapes.append(text(x, y, cell, bold=place == 0 or x < 100))
    return shapes


def _resistor(x: float, top: float, bottom: float) -> list[str]:
    return [line((x, top), (x, bottom)), box(x - 6, (top + bottom) / 2 - 12, 12, 24)]


def _button_circuit() -> list[str]:
    """One button's strip. This order of the four ways needs no crossed wires.

    Long leads pick up noise, which looks like presses. The twisted pair keeps most of it out, the
    4.7 kΩ resistor holds the pin high, and the capacitor swallows the rest. The 220 Ω resistor
    softens the capacitor's discharge when the button closes.
    """
    ways = 0, 44, 88, 132
    supply, lead, signal, ground = ways
    left, right = 290, 340
    switch = 660
    shapes = [box(left - 18, -18, right - left + 36, ground + 36, PALE)]
    for y, words, colour in (
        (supply, "3.3 V", _SUPPLY),
        (signal, "the button's pin", _SIGNAL),
        (ground, "its ground pin", _GROUND),
    ):
        shapes += [
            line((130, y), (left, y), stroke=colour, width=3),
            text(122, y, words, anchor="end", bold=True, fill=colour),
        ]
    shapes += [
        line((left, supply), (250, supply + 14), (240, supply + 14)),
        *_resistor(240, supply + 14, signal - 14),
        line((240, signal - 14), (250, signal - 14), (left, signal)),
        text(228, lead, "4.7 kΩ", anchor="end"),
        line((right, lead), (380, lead + 7), (390, lead + 7)),
        *_resistor(390, lead + 7, signal - 7),
        line((390, signal - 7), (380, signal - 7), (right, signal)),
        text(406, lead + 22, "220 Ω"),
        line((right, signal), (380, signal + 7), (390, signal + 7), (390, signal + 19)),
        line((380, signal + 19), (400, signal + 19), width=3),
        line((380, signal + 25), (400, signal + 25), width=3),
        line((390, signal + 25), (390, ground - 7), (380, ground - 7), (right, ground)),
        text(406, signal + 22, "100 nF"),
        line((right, lead), (switch, lead), (switch, signal - 14), width=3),
        line((right, ground), (switch, ground), (switch, signal + 14), width=3, dashes="9 3"),
        text(470, lead - 14, "the pair's solid-coloured wire"),
        text(470, ground + 14, "its white-striped wire"),
        circle(switch, signal - 14, 4),
        circle(switch, signal + 14, 4),
        line((switch + 12, signal - 18), (switch + 12, signal + 18), width=3),
        line((switch + 12, signal), (switch + 26, signal), width=3),
        text(switch + 32, signal, "button"),
    ]
    for number, y in enumerate(ways, 1):
        shapes += [line((left, y), (right, y), stroke=GREY, width=9), circle(left, y, 8)]
        shapes += [circle(right, y, 8), text((left + right) / 2, y - 11, str(number), 12, "middle")]
    return shapes


def _lamp_circuit(lamp: str, hookup: Hookup | None) -> list[str]:
    if hookup is None:
        return [text(0, 0, f"No {lamp.lower()}: these settings give it no pin of its own.")]
    return [
        text(0, 0, lamp, 17, bold=True),
        text(162, 0, f"pin {hookup.pin}", anchor="end", bold=True, fill=_SIGNAL),
        line((170, 0), (520, 0)),
        box(200, -6, 24, 12),
        text(212, -18, "220 Ω", anchor="middle"),
        polygon([(380, -10), (380, 10), (397, 0)]),
        line((397, -10), (397, 10), width=3),
        text(372, -18, "LED's long leg", anchor="end"),
        text(405, -18, "short leg"),
        text(528, 0, f"pin {hookup.ground} (ground)", bold=True),
    ]


def _usb_sockets() -> list[str]:
    """A Pi 5 has a controller for each blue socket, so the webcams do not share one."""
    pairs = (
        (0, "blue", _SIGNAL, "left webcam", "right webcam, by the active extension"),
        (420, "black", "black", "kept free for a USB stick", "spare: a keyboard or a speaker"),
    )
    shapes = []
    for x, name, colour, *jobs in pairs:
        for place, job in enumerate(jobs):
            y = 28 * place
            shapes += [
                box(x, y - 11, 56, 22, colour),
                text(x + 28, y, name, 13, "middle", True, "white"),
                text(x + 66, y, job),
            ]
    return shapes


def wiring_svg(
    pins: Mapping[Button, int], lamp_pin: int | None, right_lamp_pin: int | None = None
) -> str:
    parts = hookups(pins, lamp_pin, right_lamp_pin)
    power_key = (
        ["The power key is a plain button", "across its two pins."]
        if POWER_KEY in parts
        else ["There is no power key, because", f"GPIO {POWER_KEY_GPIO} is taken."]
    )
    notes = [
        "Unplug the power first.",
        "",
        "Each strip serves three buttons:",
        "link their three 3.3 V ways.",
        "Resistors and capacitors fit",
        "either way round.",
        "",
        *power_key,
    ]
    title = "Duelstation wiring, Raspberry Pi 4 and 5"
    subtitle = "Seen from above. Count by the circled numbers; settings.toml takes GPIO numbers."
    strips = "Each button takes four ways of a terminal strip, beside the Pi"
    shapes = [
        text(30, 32, title, 24, bold=True),
        text(30, 60, subtitle),
        group(_header(parts), y=120),
        group(_table(parts), 30, 660),
        *lines(520, 660, *notes),
        text(30, 884, strips, 17, bold=True),
        group(_button_circuit(), 30, 922),
        group(_lamp_circuit(LAMP, parts.get(LAMP)), 30, 1116),
        group(_lamp_circuit(RIGHT_LAMP, parts.get(RIGHT_LAMP)), 30, 1164),
        text(30, 1210, "The four USB sockets", 17, bold=True),
        group(_usb_sockets(), 30, 1242),
    ]
    return document(title, 800, 1300, shapes)
