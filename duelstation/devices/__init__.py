"""The station's hardware. Each module is imported by name, so none loads another's libraries."""

__all__ = [
    "buttons",
    "contact",
    "driver",
    "feed",
    "gpio",
    "keymap",
    "lamp",
    "sound",
    "stands",
    "videos",
    "window",
]
