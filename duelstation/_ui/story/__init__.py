"""The story games' screens."""
