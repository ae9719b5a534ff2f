"""The modes for the queue, showdown, standings, history, roster and changes."""

__all__ = ["draw", "showdown"]
