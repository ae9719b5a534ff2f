"""Reading hands off the main thread, and what is kept of the cameras."""

__all__ = ["cameras"]
