"""The huckster game, by Bill Philips, Jeffery Rapp and Lawrence Jung.

The rules are in fight_state.py, fight.py and check.py. To add a house rule, see house_rules.py.
"""

from duelstation.games.huckster.check import LEVELS, Check, Level
from duelstation.games.huckster.check_spec import CheckPrompt, CheckSpec, CheckView
from duelstation.games.huckster.events import noun_for
from duelstation.games.huckster.fight import Fight
from duelstation.games.huckster.fight_spec import FightSpec
from duelstation.games.huckster.house_rules import HouseRules
from duelstation.games.huckster.prompt import FightPrompt, LateHand, Recount
from duelstation.games.huckster.telling import Telling
from duelstation.games.huckster.view import (
    Bar,
    CallView,
    FighterView,
    FightView,
    HandView,
    Place,
    shortened,
    side_in_short,
)
from duelstation.games.huckster.wounds import HealingSpec, starting_cards

FIGHT = FightSpec()
CHECK = CheckSpec()
HEALING = HealingSpec()

__all__ = ["forecast", "house_rules", "limits"]  # modules to import by name
