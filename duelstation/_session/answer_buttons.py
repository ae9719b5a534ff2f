"""Gives each of a question's answers a button of its own."""

from collections.abc import Sequence

from duelstation.devices.buttons import Button
from duelstation.games.story import Option

_BESIDE_NEXT = Button.HIT, Button.DODGE, Button.PLUS, Button.MINUS
MOST_ANSWERS = len(_BESIDE_NEXT) + 1


def buttons_for(options: Sequence[Option], likely: str) -> dict[Button, Option]:
    """An option that names its button has it. NEXT is otherwise the likely answer, or the first.

    The likely answer changes from one time to the next, so the rest keep their places, and it
    keeps its own too unless a fifth answer needs that.
    """
    buttons = {Button[one.button.upper()]: one for one in options if one.button}
    rest = [one for one in options if not one.button]
    if Button.NEXT not in buttons and rest:
        first = buttons[Button.NEXT] = next((one for one in rest if one.word == likely), rest[0])
        if not likely or len(rest) == 1:
            rest.remove(first)
        elif len(options) == MOST_ANSWERS:
            rest[rest.index(first)] = rest[-1]
            rest.pop()
    free = [button for button in _BESIDE_NEXT if button not in buttons]
    return buttons | dict(zip(free, rest, strict=False))
