"""Which mode plays each kind of game."""

from typing import Any

from duelstation.games.huckster import CheckPrompt, FightPrompt
from duelstation.games.story import StoryPrompt
from duelstation.session.core import Core, Match
from duelstation.session.huckster.check_mode import CheckMode
from duelstation.session.huckster.fight_mode import FightMode
from duelstation.session.play.game_mode import GameMode
from duelstation.session.story.story_mode import StoryMode

_MODES: dict[type, type[GameMode[Any]]] = {
    FightPrompt: FightMode,
    CheckPrompt: CheckMode,
    StoryPrompt: StoryMode,
}


def mode_for(core: Core, match: Match) -> GameMode[Any]:
    return _MODES[type(match.latest.prompt)](core, match)
