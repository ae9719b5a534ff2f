"""The station's hardware. Each module is imported by name, so none loads another's libraries."""

__all__ = [
    "buttons", "cameras", "feed", "gpio", "lamp", "sound", "speech", "stands", "videos", "window",
]  # fmt: skip
