"""The huckster game's modes: setting up, the fight and the skill check."""

__all__ = ["check_mode", "check_setup", "fight_mode", "foe_setup", "paces"]
