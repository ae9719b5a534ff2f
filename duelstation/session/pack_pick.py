"""The rows from which a pack is chosen."""

from collections.abc import Callable
from functools import partial

from duelstation.evening import KnownPack
from duelstation.evening.changes import some_of
from duelstation.session.core import Core
from duelstation.session.modes import Row


def pack_rows(core: Core, accept: Callable[[KnownPack], object]) -> list[Row]:
    """Those that are built in, and then those that are taught."""
    packs = map(core.evening.packs.find, core.evening.packs.names)
    return [Row(pack.name, partial(accept, pack), note=_users(core, pack)) for pack in packs]


def _users(core: Core, pack: KnownPack) -> str:
    names = core.evening.roster.with_pack(pack.name)
    return f"The pack of {some_of(names, most=5)}." if names else "Nobody has it as their own."
