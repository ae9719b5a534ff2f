"""The referee's card: one page of large black type, for A4 or Letter."""

from html import escape

from duelstation.devices.buttons import Button
from duelstation.devices.contact import HOLD_SECONDS
from duelstation.games.huckster import HouseRules
from duelstation.games.huckster.house_rules import OPTIONS
from duelstation.poker import Hand
from hardware.faces import FACES, WELL_MM
from hardware.svg import FONT, GENERATED, circle, drawing, polygon

# 186 by 255 mm is what A4 and Letter both leave inside these margins.
_STYLE = f"""
@page {{ margin: 12mm; }}
body {{ width: 185mm; margin: 0 auto; font: 15pt/1.2 {FONT}; color: black; background: white; }}
h1 {{ font-size: 22pt; margin: 0; }}
h2 {{ font-size: 17pt; margin: 3.5mm 0 1.5mm; border-bottom: 1mm solid; }}
p, ul {{ margin: 1mm 0; }}
ul {{ padding-left: 6mm; }}
.columns {{ display: grid; grid-template-columns: 70mm 1fr; gap: 6mm; }}
table {{ width: 100%; border-collapse: collapse; }}
th, td {{ border-bottom: 0.3mm solid; padding: 0; height: 10.4mm; }}
th {{ font-size: 18pt; text-align: left; }}
td {{ font-size: 24pt; font-weight: bold; text-align: right; line-height: 1; }}
.box {{ display: grid; grid-template-columns: 1fr 1fr; gap: 3mm 4mm; margin-bottom: 4mm; }}
.box h3 {{ display: flex; align-items: center; gap: 2mm; font-size: 19pt; margin: 0; }}
.box svg {{ width: 15mm; height: 15mm; }}
.box p {{ margin: 0; }}
"""
_TURN = [
    "Draw five (or all that are left), show them, throw one. All are spent.",
    "A blinking lamp: your throw. Steady, with the hand spoken: it has locked.",
    "Watch the card, then press once. The next hand starts the next turn.",
    "A fighter is out when hit down to nothing, or with nothing to draw.",
]
_CALLS = [
    "<b>Hit:</b> a touch in the air on body, costume or held cards, or a catch.",
    "<b>Miss:</b> any doubt; floor, wall or cover first; a drop on one's own boot.",
    "<b>Foot off the mark:</b> thrower's, a miss; target's, a hit; both, a miss.",
    "<b>Hand not shown:</b> High Card. <b>Interference:</b> throw again, at no cost.",
    "<b>Eye protection on, and onlookers out of the lane.</b> Face hits count.",
]
_JOBS = {
    Button.HIT: "<b>It hit.</b> No hand? Step to it, and HIT again.",
    Button.DODGE: "<b>It missed.</b> Hold, then HIT: it hit its thrower.",
    Button.PLUS: "<b>Better hand</b> than the one shown.",
    Button.NEXT: "<b>The score.</b> Hold for target, recount.",
    Button.MINUS: "<b>Worse hand</b> than the one shown.",
    Button.BACK: "<b>Undo.</b> Hold for the pause menu.",
}


def _chart(rules: HouseRules) -> list[str]:
    rows = []
    for hand in Hand:
        damage = rules.damage_of(hand)
        figure = "wins" if damage is None else damage
        rows.append(f"<tr><th>{hand.label}</th><td>{figure}</td></tr>")
    return ["<table>", *rows, "</table>"]


def _button(button: Button, job: str) -> str:
    face = FACES[button]
    outline = polygon((19 + x, 19 - y) for x, y in face.outline)
    icon = drawing(face.feel, 38, 38, [outline, circle(19, 19, WELL_MM / 2)])
    return f"<div><h3>{icon}{button.name}</h3><p>{job}</p></div>"


def _house_rules(rules: HouseRules) -> str:
    chosen = []
    for option in OPTIONS:
        value = rules.value(option.name).replace("_", " ")
        if value != "off":
            chosen.append(option.label if value == "on" else f"{option.label} ({value})")
    return f"<p><b>House rules:</b> {escape(', '.join(chosen))}.</p>" if chosen else ""


def _section(title: str, items: list[str]) -> list[str]:
    return [f"<h2>{title}</h2>", "<ul>", *(f"<li>{item}</li>" for item in items), "</ul>"]


def referee_card(rules: HouseRules) -> str:
    page = [
        "<!DOCTYPE html>",
        f"<!-- {GENERATED} -->",
        '<html lang="en">',
        '<meta charset="utf-8">',
        "<title>Referee's card</title>",
        f"<style>{_STYLE}</style>",
        "<h1>Huckster duel: referee's card</h1>",
        '<div class="columns">',
        "<div><h2>A hit discards</h2>",
        *_chart(rules),
        "</div>",
        "<div><h2>The box, leads towards you</h2>",
        '<div class="box">',
        *(_button(button, _JOBS[button]) for button in FACES),
        "</div>",
        f"<p>A hold is {HOLD_SECONDS:g} seconds. In menus, PLUS and MINUS move, NEXT chooses, "
        "HIT is yes, DODGE no.</p>",
        "</div></div>",
        *_section("A turn", _TURN),
        *_section("The call is yours", _CALLS),
        _house_rules(rules),
        "</html>",
    ]
    return "\n".join(filter(None, page)) + "\n"
