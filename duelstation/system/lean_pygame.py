"""Imports pygame without its optional pkg_resources, which costs a tenth of start-up, and 6 MB."""

import sys

if "pkg_resources" not in sys.modules:
    sys.modules["pkg_resources"] = None  # type: ignore[assignment]
    import pygame  # noqa: F401

    del sys.modules["pkg_resources"]
