"""What a mode is, and the plain kinds that the others are made of."""

__all__ = ["entries", "menus", "mode", "paged"]
