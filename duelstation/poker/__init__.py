"""Poker hands of one to seven cards, with wild jokers and twin cards."""

from duelstation.poker.evaluator import best_five, evaluate, evaluate_many
from duelstation.poker.hand import Hand
from duelstation.poker.tables import Array

__all__ = ["Array", "Hand", "best_five", "evaluate", "evaluate_many", "odds"]
