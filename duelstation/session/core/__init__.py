"""What every mode may use: the stored games, the organiser, the stick and the way out."""

from duelstation.session.core.core import Core, CoreMenu, Machine, PagesState
from duelstation.session.core.jobs import Job, printable
from duelstation.session.core.match import Match, Step
from duelstation.session.core.organiser import Organiser, Unconfirmed
from duelstation.session.core.pacing import PacedEntries
from duelstation.session.core.requests import Request
from duelstation.session.core.result_keeper import ResultKeeper
from duelstation.session.core.way_out import STOP_QUESTION
