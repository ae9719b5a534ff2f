"""Gives each of a question's answers a button of its own, to press or else to hold."""

from collections.abc import Sequence

from duelstation.devices.buttons import Button, Press
from duelstation.games.story import Option

_BESIDE_NEXT = Button.HIT, Button.DODGE, Button.PLUS, Button.MINUS
_PLACES = [Press(button, held) for held in (False, True) for button in _BESIDE_NEXT]
_NEXT = Press(Button.NEXT)
MOST_ANSWERS = len(_PLACES)


def buttons_for(options: Sequence[Option], likely: str) -> dict[Press, Option]:
    """An answer that names its button, such as "hit" or "hold hit", has it. Others go in order.

    NEXT repeats the `likely` answer, which keeps its own button too, so that none ever moves.
    Where no answer is more likely from one time to the next, NEXT is simply the first.
    """
    if len(options) == 1 and (likely or not options[0].button):
        return {_NEXT: options[0]}
    places = {_named(option.button): option for option in options if option.button}
    rest = [option for option in options if not option.button]
    if likely:
        places[_NEXT] = next((option for option in options if option.word == likely), options[0])
    elif rest and _NEXT not in places:
        places[_NEXT] = rest.pop(0)
    free = [place for place in _PLACES if place not in places]
    places.update(zip(free, rest, strict=False))
    for button in _BESIDE_NEXT:
        if Press(button, True) in places and Press(button) not in places:
            places[Press(button)] = places.pop(Press(button, True))
    return places


def _named(words: str) -> Press:
    return Press(Button[words.removeprefix("hold ").upper()], words.startswith("hold "))
