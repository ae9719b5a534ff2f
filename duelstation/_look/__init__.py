"""The station's look, which the screen, the pages and the self-test share.

Only `theme` and `looks` can be imported without pygame.
"""

__all__ = ["fan", "lines", "looks", "signs", "theme", "typefaces"]
