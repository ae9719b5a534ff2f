"""Synthetic videos of hands and of whole duels."""
