"""The guided duel, which teaches a new referee and checks the station on the way."""

__all__ = ["verdict"]
