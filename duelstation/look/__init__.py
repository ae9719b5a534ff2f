"""The station's look, which the screen, the pages and the self-test share.

Only `theme`, `looks` and `css` can be imported without pygame.
"""

__all__ = ["css", "fan", "lines", "looks", "signs", "theme", "typefaces"]
