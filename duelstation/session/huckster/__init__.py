"""The huckster game's modes: setting up, the fight and the skill check."""
