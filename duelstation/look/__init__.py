"""The station's look, which the screen, the pages and the self-test share.

Only `theme`, `looks`, `foes` and `css` can be imported without pygame.
"""

__all__ = ["css", "fan", "foes", "lines", "looks", "signs", "theme", "typefaces"]
