"""The durable list of actions and facts, its backups, and a command's access to its file."""

from duelstation.journal._backups import Backups
from duelstation.journal._contents import EVENING, GAME, PLAYER, Contents, FactStore, KeptGame
from duelstation.journal._database import DamagedError, count_games
from duelstation.journal._journal import Journal, StoredGame
from duelstation.journal._offline import change_offline, read_offline

__all__ = [
    "EVENING", "GAME", "PLAYER", "Backups", "Contents", "DamagedError", "FactStore", "Journal",
    "KeptGame", "StoredGame", "change_offline", "count_games", "read_offline",
]  # fmt: skip
