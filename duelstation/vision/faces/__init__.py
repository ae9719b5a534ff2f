"""Reads a taught pack's cards by their whole faces."""
