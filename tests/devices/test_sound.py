from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pygame

from duelstation.devices import sound
from duelstation.devices.sound import TONES, Sound
from duelstation.devices.speech import PHRASES, discard_clips, left_clips
from tests.devices.faulty import wait_until


def test_no_sound_device_is_silent_not_fatal(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    with closing(Sound()) as speaker:
        speaker.tone("hit")
        speaker.say(["hit"])
        assert speaker.problem


def speaking(other_than=None):
    """What the voice's channel plays, once the voice's thread has got to it."""
    wait_until(lambda: pygame.mixer.Channel(1).get_sound() not in (None, other_than))
    return pygame.mixer.Channel(1).get_sound()


def test_each_call_has_a_tone_of_its_own(monkeypatch):
    played = set()
    channel = SimpleNamespace(play=lambda tone: played.add(tone.get_raw()))
    monkeypatch.setattr(pygame.mixer, "Channel", lambda _: channel)
    with closing(Sound()) as speaker:
        for name in TONES:
            speaker.tone(name)
    assert len(played) == len(TONES)


def test_every_phrase_has_an_audible_clip_and_all_fit_in_3_mb():
    assert {path.stem for path in sound.CLIP_FOLDER.iterdir()} == set(PHRASES)
    assert sum(path.stat().st_size for path in sound.CLIP_FOLDER.iterdir()) <= 3_000_000
    with closing(Sound()):
        for path in sound.CLIP_FOLDER.iterdir():
            assert np.frombuffer(pygame.mixer.Sound(path).get_raw(), np.int16).max() > 5000


def test_every_count_can_be_said():
    assert all(set(left_clips(n) + discard_clips(n)) <= set(PHRASES) for n in range(1000))
    assert [PHRASES[clip] for clip in left_clips(104)] == ["One hundred and", "Four left."]


def test_a_new_call_cuts_off_the_old_and_the_voice_can_be_off():
    with closing(Sound()) as speaker:
        speaker.say(["full_house"] * 90)
        long = speaking()
        speaker.say(["full_house"] * 40)
        assert speaking(other_than=long).get_length() < long.get_length() / 2
        speaker.voice = False
        speaker.say(["full_house"] * 90)
        wait_until(lambda: pygame.mixer.Channel(1).get_sound() is None)


def test_nothing_is_still_playing_when_the_mixer_quits(monkeypatch):
    was_playing, really_quit = [], pygame.mixer.quit

    def note_and_quit():
        was_playing.append(pygame.mixer.get_busy())
        really_quit()

    monkeypatch.setattr(pygame.mixer, "quit", note_and_quit)
    with closing(Sound()) as speaker:
        speaker.say(["full_house"] * 30)
        assert speaking() and pygame.mixer.get_busy()
    assert was_playing == [False]
