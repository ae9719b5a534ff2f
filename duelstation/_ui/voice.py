"""Sounds the session's events: a tone, and then the voice."""

from collections.abc import Sequence

from duelstation.devices.sound import Sound
from duelstation.devices.speech import discard_clips, left_clips
from duelstation.games.events import Event, EventKind
from duelstation.settings import Settings

# For each kind of event, a name in devices/sound.py's TONES and one in devices/speech.py's PHRASES.
_SOUNDS = {
    EventKind.PRESSED: ("press", None),
    EventKind.REFUSED: ("refuse", None),
    EventKind.UNDONE: ("undo", None),
    EventKind.TAKEN_BACK: ("undo", "undo"),
    EventKind.DRAWN: ("lock", None),
    EventKind.HIT: ("hit", "hit"),
    EventKind.DODGE: ("dodge", "dodge"),
    EventKind.SELF_HIT: ("self", "self"),
    EventKind.FLOURISH: ("dodge", "flourish"),
    EventKind.WON_ON_SHOW: ("hit", "royal_flush"),
    EventKind.KNOCKOUT: (None, "out"),
    EventKind.VICTORY: ("win", None),
    EventKind.VICTORY_DANCE: (None, "dance"),
    EventKind.CHECK_PASSED: ("win", "passed"),
    EventKind.CHECK_FAILED: ("hit", "failed"),
    EventKind.STORY_ENDED: ("win", None),
}


def apply_sound_settings(sound: Sound, settings: Settings) -> None:
    sound.volume, sound.voice = settings["sound.volume"] / 10, settings["sound.voice"]


def announce(sound: Sound, events: Sequence[Event]) -> None:
    """Plays the first tone among one step's events, and says all of their words."""
    tones, clips = [], []
    for event in events:
        tone, phrase = _SOUNDS.get(event.kind, (None, None))
        if tone:
            tones.append(tone)
        if phrase:
            clips.append(phrase)
        clips += _details(event)
    if tones:
        sound.tone(tones[0])
    # An undo cuts off the words about what it took back.
    if clips or any(event.kind is EventKind.UNDONE for event in events):
        sound.say(clips)


def _details(event: Event) -> list[str]:
    clips = discard_clips(event.discarded)
    if event.cards_left is not None:
        clips += left_clips(event.cards_left)
    if event.hand is not None:
        clips.append(event.hand.word)
    if event.winning_side:
        clips.append(f"{event.winning_side}_wins")
    return clips
