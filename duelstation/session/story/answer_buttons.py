"""Gives each of a question's answers a button of its own, to press or else to hold."""

from collections.abc import Sequence
from unicodedata import east_asian_width

from duelstation.devices.buttons import Button, Press
from duelstation.games.story import Choice, Option

_BESIDE_NEXT = Button.HIT, Button.DODGE, Button.PLUS, Button.MINUS
_PLACES = [Press(button, held) for held in (False, True) for button in _BESIDE_NEXT]
_NEXT = Press(Button.NEXT)
_BUTTON_WIDTH = 19.5  # in ordinary small letters


def buttons_for(choice: Choice) -> dict[Press, Option] | None:
    """The common answers, each labelled to fit. None if they are too many or too long."""
    options = [option for option in choice.options if option.listed and not option.is_rare]
    if not choice.is_pad or len(options) > len(_PLACES):
        return None
    places = _places(options, choice.likely, choice.is_weighty)
    for press, option in places.items():
        has_a_hold = press.button is Button.NEXT or press._replace(held=True) in places
        labels = filter(None, [option.label, option.short])
        label = next((one for one in labels if _fits(one, press.held, has_a_hold)), None)
        if label is None:
            return None
        places[press] = option._replace(label=label)
    return places


def button_of(option: Option) -> Press:
    """The one that it names, such as "hit" or "hold hit"."""
    name = option.button.removeprefix("hold ")
    return Press(Button[name.upper()], name != option.button)


def _places(options: Sequence[Option], likely: str, is_weighty: bool) -> dict[Press, Option]:
    """An answer that names its button has it. Others go in order.

    NEXT repeats the `likely` answer, which keeps its own button too, so that none ever moves.
    Where no answer is more likely from one time to the next, NEXT is simply the first.
    """
    if len(options) == 1 and (likely or not options[0].button):
        return {_NEXT: options[0]}
    places = {button_of(option): option for option in options if option.button}
    rest = [option for option in options if not option.button]
    if likely:
        places[_NEXT] = next((option for option in options if option.word == likely), options[0])
    elif rest and not is_weighty:
        places[_NEXT] = rest.pop(0)
    free = [place for place in _PLACES if place not in places]
    places.update(zip(free, rest, strict=False))
    for button in _BESIDE_NEXT:
        if Press(button, True) in places and Press(button) not in places:
            places[Press(button)] = places.pop(Press(button, True))
    return places


def _fits(label: str, is_held: bool, has_a_hold: bool) -> bool:
    """A button has two lines, of which a hold takes one."""
    if has_a_hold:
        return _width(f"hold: {label}" if is_held else label) <= _BUTTON_WIDTH
    spaces = [place for place, letter in enumerate(label) if letter == " "]
    middle = min(spaces, key=lambda place: abs(place - len(label) / 2), default=0)
    return max(_width(label[:middle]), _width(label[middle:].strip())) <= _BUTTON_WIDTH


def _width(text: str) -> float:
    """Near enough, since only the screen knows the font."""
    narrow = sum(letter in " .,:'Iijlft" for letter in text)
    wide = sum(letter.isupper() or letter in "mw" for letter in text)
    widest = sum(letter in "MW" or east_asian_width(letter) == "W" for letter in text)
    return len(text) - 0.45 * narrow + 0.35 * wide + 0.8 * widest
