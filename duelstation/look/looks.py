"""Each story game's own colours and type, which take the place of the saloon's."""

from typing import NamedTuple

from duelstation.look import theme
from duelstation.look.theme import Colour

# The theme's names for what a look replaces, in the order that its colours are given below.
_REPLACED = "NIGHT WALL PANEL LIT_PANEL RIM FAINT DUST CREAM BRASS SAGE EMBER".split()


class Look(NamedTuple):
    """`face` replaces the poster font, and `colours` the theme's of the same names."""

    face: str
    colours: dict[str, Colour]


def _look(face: str, colours: str) -> Look:
    values = (bytes.fromhex(word) for word in colours.split())
    return Look(face, {name: (r, g, b) for name, (r, g, b) in zip(_REPLACED, values, strict=True)})


SALOON = Look(theme.POSTER, {})
LOOKS = {
    # A typewriter, in ash and a sickly green.
    "quietus": _look(
        "SpecialElite.woff",
        "0a0c0c 2a2f2e 121515 28322c 4e5a54 6a746e 9eaaa0 e6eae0 c4e27a c4e27a f88468",
    ),
    # Headlines, against a burning dusk.
    "end_of_days": _look(
        "BebasNeue-Bold.otf",
        "12060c 5c1826 1a0a12 441620 80343a 8a5c5c d0a098 fce6d4 ff9a48 fad66e ff6a5c",
    ),
    # A brush, on woven violet.
    "yarn": _look(
        "KaushanScript-Regular.otf",
        "100b1e 33235a 1a132e 3a2a60 66529c 746894 b8aad6 f2eafa f6b0d8 8ee0d0 ff9a80",
    ),
    # A comic's cover: heavy yellow letters on blue dots.
    "supers": _look(
        "LeagueSpartan-Black.otf",
        "040c24 123c8c 08163a 183a82 4070c8 5a74a8 a8c4f0 fafaff ffdd30 74e89c ff8074",
    ),
}
FACES = theme.POSTER, theme.PLAIN, *(look.face for look in LOOKS.values())
