"""The station's hardware. Each module is imported by name, so none loads another's libraries."""

__all__ = [
    "buttons", "cameras", "driver", "feed", "gpio", "lamp", "sound", "stands", "videos", "window",
]  # fmt: skip
