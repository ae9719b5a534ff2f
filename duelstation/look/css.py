"""The theme and the story games' looks as CSS, for the pages and the chronicle."""

from collections.abc import Mapping

from duelstation.look import theme
from duelstation.look.looks import LOOKS
from duelstation.look.theme import Colour


def theme_rule() -> str:
    colours = {name: value for name, value in vars(theme).items() if isinstance(value, tuple)}
    return f":root {{\n{_variables(colours)}}}\n"


def look_rules(name: str, font_url: str) -> str:
    """A look's font, and its colours for all that is inside `data-look="name"`."""
    font = f'@font-face {{ font-family: {name}; src: url("{font_url}"); font-display: swap; }}\n'
    poster = f'  --poster: {name}, "Roboto Slab", serif;\n'
    return f'{font}[data-look="{name}"] {{\n{poster}{_variables(LOOKS[name].colours)}}}\n'


def _variables(colours: Mapping[str, Colour]) -> str:
    return "".join(
        f"  --{name.lower().replace('_', '-')}: #{bytes(value).hex()};\n"
        for name, value in colours.items()
    )
