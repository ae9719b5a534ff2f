"""The huckster game, by Bill Philips, Jeffery Rapp and Lawrence Jung."""

from duelstation.games.huckster._check import LEVELS, Check, Level
from duelstation.games.huckster._check_spec import CheckPrompt, CheckSpec, CheckView
from duelstation.games.huckster._fight import Fight
from duelstation.games.huckster._fight_spec import FightSpec
from duelstation.games.huckster._fight_state import Fighter, Outcome, Throw
from duelstation.games.huckster._prompt import FightPrompt, LateHand
from duelstation.games.huckster._view import (
    Bar,
    CallView,
    FighterView,
    FightView,
    HandView,
    Place,
    shortened,
)
from duelstation.games.huckster._wounds import Healing, HealingSpec, starting_cards, wounds_after
from duelstation.games.huckster.house_rules import HouseRules

FIGHT, CHECK, HEALING = FightSpec(), CheckSpec(), HealingSpec()

__all__ = [
    "CHECK", "FIGHT", "HEALING", "LEVELS", "Bar", "CallView", "Check", "CheckPrompt", "CheckView",
    "Fight", "FightPrompt", "FightView", "Fighter", "FighterView", "HandView", "Healing",
    "HouseRules", "LateHand", "Level", "Outcome", "Place", "Throw", "shortened", "starting_cards",
    "wounds_after",
]  # fmt: skip
