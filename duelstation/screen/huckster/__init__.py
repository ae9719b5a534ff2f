"""The huckster game's screens."""
