"""The Station menu, and all that it leads to."""

__all__ = [
    "button_test",
    "camera_setup",
    "camera_sides",
    "deck_check",
    "key_learning",
    "phone_pages",
    "self_test",
    "syllabus",
    "teaching",
]
