"""Draws the modes under the Station menu that are more than a list."""
