"""Games and facts, named as an organiser would know them."""

from duelstation.errors import counted, in_a_row
from duelstation.journal.checksums import RECORD, Key
from duelstation.journal.contents import (
    ADVENTURE,
    CHANGE,
    EVENING,
    FACE,
    FORMER_NAME,
    GAME,
    PACK,
    PLAYER,
    SHEET_ROW,
    Contents,
)

_GAMES_NAMED = 5


def holdings(contents: Contents) -> list[str]:
    """Like "2 games" and "8 players", for a backup."""
    parts = [counted(len(contents.games), "game"), counted(len(contents.facts[PLAYER]), "player")]
    if packs := contents.facts[PACK]:
        parts.append(counted(len(packs), "pack"))
    if contents.facts[ADVENTURE]:
        parts.append("an adventure")
    return parts


def listed(contents: Contents, keys: set[Key]) -> str:
    """Like "game 19 and 2 players"."""
    ids = [key for kind, key in keys if kind == RECORD]
    numbers = sorted(contents.games[one].number for one in ids if one in contents.games)
    parts = [f"game {number}" for number in numbers[:_GAMES_NAMED]]
    if more := len(ids) - len(parts):
        parts.append(counted(more, "more game" if parts else "game"))
    if players := sum(kind == PLAYER for kind, _ in keys):
        parts.append(counted(players, "player"))
    if packs := sum(kind == PACK for kind, _ in keys):
        parts.append(counted(packs, "taught pack"))
    if faces := sum(kind == FACE for kind, _ in keys):
        parts.append(counted(faces, "picture"))
    if any(kind == ADVENTURE for kind, _ in keys):
        parts.append("the adventure")
    if any(kind == EVENING for kind, _ in keys):
        parts.append("an evening's queue and showdown")
    if changes := sum(kind == CHANGE for kind, _ in keys):
        parts.append(f"the undoing of {counted(changes, 'change')}")
    if any(kind in (FORMER_NAME, SHEET_ROW) for kind, _ in keys):
        parts.append("a note of what a sign-up sheet said")
    if filed_ids := [key for kind, key in keys if kind == GAME]:
        filed = [contents.games[one].number for one in filed_ids if one in contents.games]
        which = f"game {filed[0]}" if len(filed) == 1 else "some games"
        parts.append(f"the evening, the bout and any corrections of {which}")
    return in_a_row(parts)
