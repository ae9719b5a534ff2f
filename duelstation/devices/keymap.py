"""Which key is which button: a keyboard's, a number pad's, and those that have been learnt.

A key's name is like "pagedown", "pad 5" or "alt+tab". Its long press is "hold pagedown".
"""

from collections.abc import Iterable, Mapping

from duelstation.devices.buttons import Button, Press

HOLD = "hold "
# Each button's first key is the one that the screen names.
KEYBOARD = {
    "h": Button.HIT,
    "d": Button.DODGE,
    "enter": Button.NEXT,
    "space": Button.NEXT,
    "up": Button.PLUS,
    "right": Button.PLUS,
    "down": Button.MINUS,
    "left": Button.MINUS,
    "backspace": Button.BACK,
}
# A pad's keys have these names whether Num Lock is on or off.
PAD = {
    "pad /": Button.HIT,
    "pad *": Button.DODGE,
    "pad enter": Button.NEXT,
    "pad +": Button.PLUS,
    "pad 8": Button.PLUS,
    "pad 6": Button.PLUS,
    "pad -": Button.MINUS,
    "pad 2": Button.MINUS,
    "pad 4": Button.MINUS,
    "pad 0": Button.BACK,
    "pad .": Button.BACK,
}
_LABELS = {"Pagedown": "PgDn", "Pageup": "PgUp", "Backspace": "Bksp", "Escape": "Esc", ".": "Dot"}
_LONGEST_LABEL = 9
LearntKeys = dict[str, Press]


def name_of(meaning: Press) -> str:
    """Like "HIT", or "hold BACK"."""
    return HOLD * meaning.held + meaning.button.name


def label_of(key: str) -> str:
    """A key's name as it fits on a button; empty if it cannot."""
    label = key.title()
    for name, printed in _LABELS.items():
        label = label.replace(name, printed)
    return label if len(label) <= _LONGEST_LABEL else ""


def in_menus(keys: LearntKeys) -> LearntKeys:
    """A device with no key for PLUS or MINUS gets down a menu with DODGE's."""
    if {Press(Button.PLUS), Press(Button.MINUS)} & set(keys.values()):
        return keys
    dodges = [key for key, meaning in keys.items() if meaning == Press(Button.DODGE)]
    return keys | dict.fromkeys(dodges, Press(Button.MINUS))


def as_lines(keys: Mapping[str, Press]) -> list[str]:
    """As the settings have them, like "hold pageup: PLUS"."""
    return [f"{key}: {name_of(meaning)}" for key, meaning in keys.items()]


def from_lines(lines: Iterable[str]) -> LearntKeys:
    """Raises a ValueError for a line that names no button, or a key that comes twice."""
    keys = LearntKeys()
    for line in lines:
        key, _, meaning = (part.strip() for part in line.lower().rpartition(":"))
        button = meaning.removeprefix(HOLD).upper()
        if not key or key in keys or button not in Button.__members__:
            raise ValueError(line)
        keys[key] = Press(Button[button], meaning.startswith(HOLD))
    return keys
