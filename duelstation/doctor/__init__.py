"""The self-test, and the warnings during play. Each module is imported by name."""

__all__ = [
    "camera", "controls", "examination", "finding", "machine", "monitor", "report",
    "screen_and_sound", "storage",
]  # fmt: skip
