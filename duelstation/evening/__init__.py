"""The evening around the games: roster, packs, adventure, queue, showdown and history."""

from duelstation.evening.brackets import MAX_ENTRANTS, Bout, Bracket, bracket, is_bout
from duelstation.evening.challenge import Challenge
from duelstation.evening.entry import Entry, can_replay, spec_of
from duelstation.evening.evening import Evening
from duelstation.evening.evening_fact import Billing
from duelstation.evening.exports import KINDS, KINDS_WITH_SHOWDOWNS, export, file_name
from duelstation.evening.history import entry_of
from duelstation.evening.joining import join_evenings
from duelstation.evening.known_pack import BUILT_IN_PACKS, ORDINARY_PACK, Face, KnownPack
from duelstation.evening.packs import Packs
from duelstation.evening.pictures import NewPictures
from duelstation.evening.player import MAX_ROSTER, SKILLS, Player, name_key
from duelstation.evening.player_details import player_from, tidy
from duelstation.evening.queue import MAX_CHALLENGES
from duelstation.evening.result_cache import ResultCache
from duelstation.evening.roster import Roster, sort_key
from duelstation.evening.showdowns import Showdown
from duelstation.evening.standing import Standing, standings
