"""Sounds the session's events: their effects, and then their words."""

from collections.abc import Sequence

from duelstation.devices.sound import Sound
from duelstation.doctor.screen_and_sound import play_sample
from duelstation.games.events import Event, EventKind
from duelstation.games.spoken import FreeText, Patter
from duelstation.screen.reactions import REACTIONS
from duelstation.settings import Settings

# Of a story's tunes only one plays at a time: the first that a moment has.
_TUNES = (
    EventKind.EPIC_MOMENT,
    EventKind.DEATH,
    EventKind.STORY_ENDED,
    EventKind.STORY_OPENED,
    EventKind.WENT_BADLY,
    EventKind.WENT_WELL,
)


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
        sound.speak(phrases, max(REACTIONS[kind].lead_in for kind in kinds))


def _play(sound: Sound, kinds: Sequence[EventKind], look: str) -> None:
    if look:
        tune = [kind for kind in _TUNES if kind in kinds][:1]
        kinds = tune + [kind for kind in dict.fromkeys(kinds) if kind not in _TUNES]
    effects = []
    tones = []
    for reaction in (REACTIONS[kind] for kind in kinds):
        if reaction.story_effect and not (look or reaction.effect):
            continue  # it is heard only in a story with a look
        has_own = look and reaction.story_effect
        effect = f"{look} {reaction.story_effect}" if has_own else reaction.effect
        if effect and sound.effects:
            effects.append(effect)
        elif reaction.tone:
            tones.append(reaction.tone)
    if effects or EventKind.UNDONE in kinds:  # an undo silences what it took back
        sound.play_effects(effects)
    if tones:
        sound.tone(tones[0])


def _can_say_all(sound: Sound, patter: Patter) -> bool:
    names = (part for part in patter.speech if isinstance(part, FreeText))
    return all(name.instead or sound.can_synthesise(name.text) for name in names)
