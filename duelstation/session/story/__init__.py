"""The story games' modes."""

__all__ = ["keypad"]
