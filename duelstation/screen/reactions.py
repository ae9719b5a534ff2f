"""How the speaker and the screen answer each kind of event."""

from typing import NamedTuple

from duelstation.games.events import EventKind


class Reaction(NamedTuple):
    effect: str = ""  # in devices/effects.py's EFFECTS
    story_effect: str = ""  # the same in a story game with a look, where "card" is "yarn card"
    tone: str = ""  # in devices/sound.py's TONES, for when there is no effect or effects are off
    lead_in: float = 0.1  # seconds that the voice leaves for the loudest part of the sound
    moves: float = 0  # seconds for which the screen keeps moving


REACTIONS = dict.fromkeys(EventKind, Reaction()) | {
    EventKind.PRESSED: Reaction(tone="press"),
    EventKind.REFUSED: Reaction(tone="refuse", lead_in=0.2),
    EventKind.UNDONE: Reaction(tone="undo", lead_in=0.2),
    EventKind.DRAWN: Reaction(effect="deal", tone="lock"),
    EventKind.FOUND: Reaction(tone="lock"),
    EventKind.COMPLETED: Reaction(tone="win"),
    EventKind.DUEL_OPENED: Reaction(effect="stand_off"),
    EventKind.BOSS_OPENED: Reaction(effect="war_drums"),
    EventKind.SEMI_FINAL_OPENED: Reaction(effect="bugle", lead_in=1.0),
    EventKind.FINAL_OPENED: Reaction(effect="high_noon", lead_in=2.0),
    EventKind.PAIR_DRAWN: Reaction(effect="gunshot", tone="lock", lead_in=0.25),
    EventKind.PACED: Reaction(effect="pace", moves=0.5),
    EventKind.DRAW_CALLED: Reaction(effect="gunshot", moves=1.1),
    EventKind.HAND_SHOWN: Reaction(moves=0.9),
    EventKind.RARE_HAND: Reaction(effect="fanfare"),
    EventKind.HIT: Reaction(effect="hit", tone="hit", lead_in=0.35, moves=1.5),
    EventKind.DODGE: Reaction(effect="ricochet", tone="dodge", lead_in=0.15, moves=0.8),
    EventKind.SELF_HIT: Reaction(effect="boomerang", tone="self", lead_in=0.35, moves=1.8),
    EventKind.FLOURISH: Reaction(effect="cape", tone="dodge", moves=0.9),
    EventKind.WON_ON_SHOW: Reaction(effect="hit", tone="hit", moves=1.5),
    EventKind.LAST_STAND: Reaction(effect="heartbeat"),
    EventKind.KNOCKOUT: Reaction(effect="knell"),
    EventKind.VICTORY: Reaction(effect="victory", tone="win", moves=9.0),
    EventKind.VICTORY_DANCE: Reaction(moves=10.0),
    EventKind.CHAMPION: Reaction(effect="peal", moves=14.0),
    EventKind.CHECK_PASSED: Reaction(effect="passed", tone="win", lead_in=0.7, moves=2.0),
    EventKind.CHECK_FAILED: Reaction(effect="failed", tone="hit", lead_in=0.7, moves=1.2),
    EventKind.STORY_ENDED: Reaction(effect="victory", story_effect="ending", tone="win", moves=6.0),
    EventKind.STORY_OPENED: Reaction(story_effect="opening"),
    EventKind.CARD_TURNED: Reaction(story_effect="card", tone="lock", moves=0.9),
    EventKind.DIE_ROLLED: Reaction(story_effect="dice", tone="lock", moves=0.9),
    EventKind.WENT_WELL: Reaction(story_effect="well", tone="dodge", moves=1.3),
    EventKind.WENT_BADLY: Reaction(story_effect="badly", tone="hit", moves=0.9),
    EventKind.TOKENS_MOVED: Reaction(story_effect="tokens", tone="lock", moves=1.0),
    EventKind.DEATH: Reaction(story_effect="death", tone="self", moves=2.2),
    EventKind.EPIC_MOMENT: Reaction(story_effect="epic", tone="win", moves=6.0),
}
