"""The story games' modes."""
