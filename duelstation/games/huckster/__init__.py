"""The huckster game, by Bill Philips, Jeffery Rapp and Lawrence Jung."""

from duelstation.games.huckster.check import LEVELS, Check, Level
from duelstation.games.huckster.check_spec import CheckPrompt, CheckSpec, CheckView
from duelstation.games.huckster.fight import Fight
from duelstation.games.huckster.fight_spec import FightSpec
from duelstation.games.huckster.fight_state import Fighter, Outcome, Throw
from duelstation.games.huckster.house_rules import HouseRules
from duelstation.games.huckster.prompt import FightPrompt, LateHand
from duelstation.games.huckster.view import (
    Bar,
    CallView,
    FighterView,
    FightView,
    HandView,
    Place,
    shortened,
)
from duelstation.games.huckster.wounds import Healing, HealingSpec, starting_cards, wounds_after

FIGHT, CHECK, HEALING = FightSpec(), CheckSpec(), HealingSpec()

__all__ = [
    "CHECK", "FIGHT", "HEALING", "LEVELS", "Bar", "CallView", "Check", "CheckPrompt", "CheckView",
    "Fight", "FightPrompt", "FightView", "Fighter", "FighterView", "HandView", "Healing",
    "HouseRules", "LateHand", "Level", "Outcome", "Place", "Throw", "forecast", "house_rules",
    "limits", "shortened", "starting_cards", "wounds_after",
]  # fmt: skip
