"""The station's look, which the screen, the pages and the self-test share.

Only `theme` can be imported without pygame.
"""

__all__ = ["fan", "lines", "signs", "theme", "typefaces"]
