from contextlib import closing

import numpy as np
import pygame

from duelstation._speech import PHRASES, discard_clips, left_clips
from duelstation.devices import sound
from duelstation.devices.sound import TONES, Sound


def test_no_sound_device_is_silent_not_fatal(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    with closing(Sound()) as speaker:
        speaker.tone("hit")
        speaker.say(["hit"])
        assert speaker.problem


def test_each_call_has_a_tone_of_its_own():
    assert len({sound._tune(notes) for notes in TONES.values()}) == len(TONES)


def test_every_phrase_has_an_audible_clip_and_all_fit_in_3_mb():
    assert {path.stem for path in sound._CLIPS.iterdir()} == set(PHRASES)
    assert sum(path.stat().st_size for path in sound._CLIPS.iterdir()) <= 3_000_000
    with closing(Sound()):
        assert all(np.frombuffer(sound._load_clip(name), np.int16).max() > 5000 for name in PHRASES)


def test_every_count_can_be_said():
    assert all(set(left_clips(n) + discard_clips(n)) <= set(PHRASES) for n in range(1000))
    assert [PHRASES[clip] for clip in left_clips(104)] == ["One hundred and", "Four left."]


def test_a_new_call_cuts_off_the_old_and_the_voice_can_be_off():
    with closing(Sound()) as speaker:

        def say(clips):
            speaker.say(clips)
            speaker._speaker.submit(int).result()
            return pygame.mixer.Channel(1).get_sound()

        long = say(["full_house"] * 30)
        assert say(["full_house"] * 10).get_length() < long.get_length() / 2
        speaker.voice = False
        assert say(["hit"]) is None


def test_nothing_is_still_playing_when_the_mixer_quits(monkeypatch):
    was_playing, really_quit = [], pygame.mixer.quit

    def note_and_quit():
        was_playing.append(pygame.mixer.get_busy())
        really_quit()

    monkeypatch.setattr(pygame.mixer, "quit", note_and_quit)
    with closing(Sound()) as speaker:
        speaker.say(["full_house"] * 30)
        speaker._speaker.submit(int).result()
        assert pygame.mixer.get_busy()
    assert was_playing == [False]
