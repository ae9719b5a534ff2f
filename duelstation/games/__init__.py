"""Every game, each with its `GameSpec`, and a game in play with its undo."""

from duelstation.games import end_of_days, huckster, quietus, supers, yarn
from duelstation.games.play import SPECS, Play, register

__all__ = ["SPECS", "Play", "base", "events", "register", "results", "spec", "spoken"]

register(huckster.FIGHT)
register(huckster.CHECK)
register(huckster.HEALING)
register(yarn.SPEC)
register(quietus.SPEC)
register(end_of_days.SPEC)
register(supers.SPEC)
