"""The durable list of actions and facts, its backups, and a command's access to its file."""

from duelstation.journal.backups import Backups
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
    KeptGame,
)
from duelstation.journal.journal import Journal
from duelstation.journal.loss_words import holdings
from duelstation.journal.merging import Merge
from duelstation.journal.offline import (
    FactStore,
    OfflineStore,
    change_offline,
    inspect_offline,
    read_if_whole,
    read_offline,
    read_what_is_left,
)
from duelstation.journal.sqlite_file import journal_bytes
