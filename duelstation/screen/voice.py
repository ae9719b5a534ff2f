"""Sounds the session's events: their effects, and then their words."""

from collections.abc import Sequence

from duelstation.devices.sound import Sound
from duelstation.doctor.screen_and_sound import play_sample
from duelstation.games.events import Event, EventKind
from duelstation.games.spoken import FreeText, Patter
from duelstation.settings import Settings

# For each kind of event, a name in devices/effects.py's EFFECTS, and one in devices/sound.py's
# TONES. The tone plays where there is no effect, or effects are off.
_SOUNDS = {
    EventKind.PRESSED: (None, "press"),
    EventKind.REFUSED: (None, "refuse"),
    EventKind.UNDONE: (None, "undo"),
    EventKind.DRAWN: ("deal", "lock"),
    EventKind.FOUND: (None, "lock"),
    EventKind.COMPLETED: (None, "win"),
    EventKind.DUEL_OPENED: ("stand_off", None),
    EventKind.BOSS_OPENED: ("war_drums", None),
    EventKind.PACED: ("pace", None),
    EventKind.DRAW_CALLED: ("gunshot", None),
    EventKind.RARE_HAND: ("fanfare", None),
    EventKind.HIT: ("hit", "hit"),
    EventKind.DODGE: ("ricochet", "dodge"),
    EventKind.SELF_HIT: ("boomerang", "self"),
    EventKind.FLOURISH: ("cape", "dodge"),
    EventKind.WON_ON_SHOW: ("hit", "hit"),
    EventKind.LAST_STAND: ("heartbeat", None),
    EventKind.KNOCKOUT: ("knell", None),
    EventKind.VICTORY: ("victory", "win"),
    EventKind.CHAMPION: ("peal", None),
    EventKind.CHECK_PASSED: ("passed", "win"),
    EventKind.CHECK_FAILED: ("failed", "hit"),
    EventKind.STORY_ENDED: ("victory", "win"),
}
# The same for a story game with a look, whose effects are named like "yarn card".
_STORY_SOUNDS = {
    EventKind.STORY_OPENED: ("opening", None),
    EventKind.CARD_TURNED: ("card", "lock"),
    EventKind.DIE_ROLLED: ("dice", "lock"),
    EventKind.TOKENS_MOVED: ("tokens", "lock"),
    EventKind.WENT_WELL: ("well", "dodge"),
    EventKind.WENT_BADLY: ("badly", "hit"),
    EventKind.DEATH: ("death", "self"),
    EventKind.EPIC_MOMENT: ("epic", "win"),
    EventKind.STORY_ENDED: ("ending", "win"),
}
# Of these tunes only one plays at a time: the first that a moment has.
_TUNES = (
    EventKind.EPIC_MOMENT,
    EventKind.DEATH,
    EventKind.STORY_ENDED,
    EventKind.STORY_OPENED,
    EventKind.WENT_BADLY,
    EventKind.WENT_WELL,
)
# Seconds that the voice leaves for the loudest part of an effect or a tone.
_USUAL_LEAD_IN = 0.1
_LEAD_INS = {
    EventKind.REFUSED: 0.2,
    EventKind.UNDONE: 0.2,
    EventKind.DRAWN: 0.25,
    EventKind.HIT: 0.4,
    EventKind.DODGE: 0.4,
    EventKind.SELF_HIT: 0.4,
    EventKind.CHECK_PASSED: 0.7,
    EventKind.CHECK_FAILED: 0.7,
}


def apply_sound_settings(sound: Sound, settings: Settings) -> None:
    sound.volume = settings["sound.volume"] / 10
    sound.voice = settings["sound.voice"]
    sound.effects = settings["sound.effects"] / 10


def announce(sound: Sound, settings: Settings, events: Sequence[Event]) -> None:
    """Sounds one moment's events. A press, or newer words, cut off what was being said."""
    kinds = [event.kind for event in events]
    if EventKind.SAMPLED in kinds:
        play_sample(sound)
    _play(sound, kinds, max(event.look for event in events))
    phrases: list[str | FreeText] = []
    for part in (part for event in events for part in event.speech):
        if not isinstance(part, Patter):
            phrases.append(part)
        elif settings["sound.talk"] == "full" and _can_say_all(sound, part):
            phrases += part.speech
    if phrases or EventKind.PRESSED in kinds:
        sound.speak(phrases, max(_LEAD_INS.get(kind, _USUAL_LEAD_IN) for kind in kinds))


def _sounds_of(kinds: Sequence[EventKind], look: str) -> list[tuple[str | None, str | None]]:
    sounds = dict(_SOUNDS)
    if look:
        sounds |= {kind: (f"{look} {cue}", tone) for kind, (cue, tone) in _STORY_SOUNDS.items()}
        tune = [kind for kind in _TUNES if kind in kinds][:1]
        kinds = tune + [kind for kind in dict.fromkeys(kinds) if kind not in _TUNES]
    return [sounds[kind] for kind in kinds if kind in sounds]


def _play(sound: Sound, kinds: Sequence[EventKind], look: str) -> None:
    effects = []
    tones = []
    for effect, tone in _sounds_of(kinds, look):
        if effect and sound.effects:
            effects.append(effect)
        elif tone:
            tones.append(tone)
    if effects or EventKind.UNDONE in kinds:  # an undo silences what it took back
        sound.play_effects(effects)
    if tones:
        sound.tone(tones[0])


def _can_say_all(sound: Sound, patter: Patter) -> bool:
    names = (part for part in patter.speech if isinstance(part, FreeText))
    return all(name.instead or sound.can_synthesise(name.text) for name in names)
