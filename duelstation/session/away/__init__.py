"""Checks and fights that are played on phones, away from the lane, by the lane's own modes."""

from duelstation.session.away.game import AwayGame, AwayView, MovedOn
from duelstation.session.away.games import AwayGames
from duelstation.session.away.photographs import PhotographReader
