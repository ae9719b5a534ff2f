import shutil
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from duelstation.devices.clips import CLIP_FOLDER, clip_for
from duelstation.devices.effects import EFFECTS
from duelstation.devices.sound import TONES, Sound
from duelstation.games import spoken
from duelstation.games.spoken import FreeText
from models.phrases import PHRASES
from tests.devices.faulty import wait_until


def test_no_sound_device_is_silent_not_fatal(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    with closing(Sound()) as speaker:
        speaker.tone("hit")
        speaker.speak(["A hit."])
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
    assert {path.stem for path in CLIP_FOLDER.iterdir()} == set(PHRASES)
    assert sum(path.stat().st_size for path in CLIP_FOLDER.iterdir()) <= 3_000_000
    with closing(Sound()):
        for path in CLIP_FOLDER.iterdir():
            assert np.frombuffer(pygame.mixer.Sound(path).get_raw(), np.int16).max() > 5000


def test_every_count_can_be_said():
    for count in range(1000):
        for wording in spoken.cards_left, spoken.discard, spoken.number:
            assert all(map(clip_for, wording(count))), wording(count)
    clips = [clip_for(phrase).stem for phrase in spoken.cards_left(104)]
    assert [PHRASES[clip] for clip in clips] == ["One.", "Hundred.", "Four left."]


def test_a_phrase_with_no_clip_does_not_silence_the_rest():
    assert clip_for("What a shot!") is None
    with closing(Sound()) as speaker:
        speaker.speak(["What a shot!", *["Full house."] * 40])
        assert speaking().get_length() > 10


def test_a_new_call_cuts_off_the_old_and_the_voice_can_be_off():
    with closing(Sound()) as speaker:
        speaker.speak(["Full house."] * 90)
        long = speaking()
        speaker.speak(["Full house."] * 40)
        assert speaking(other_than=long).get_length() < long.get_length() / 2
        speaker.voice = False
        speaker.speak(["Full house."] * 90)
        wait_until(lambda: pygame.mixer.Channel(1).get_sound() is None)


def test_nothing_is_still_playing_when_the_mixer_quits(monkeypatch):
    was_playing = []
    really_quit = pygame.mixer.quit

    def note_and_quit():
        was_playing.append(pygame.mixer.get_busy())
        really_quit()

    monkeypatch.setattr(pygame.mixer, "quit", note_and_quit)
    with closing(Sound()) as speaker:
        speaker.speak(["Full house."] * 30)
        assert speaking() and pygame.mixer.get_busy()
    assert was_playing == [False]


def loudness(samples):
    """The root mean square of the loudest third of a second."""
    wave = np.frombuffer(samples, np.int16).astype(float)
    window = 22050 // 3
    return np.sqrt(np.convolve(wave**2, np.ones(window) / window).max())


def test_every_effect_is_its_own_and_is_mixed_under_the_voice():
    with closing(Sound()) as speaker:
        speaker.speak(["A hit.", "Discard eight."])
        voice = speaking()
        heard = {}
        for name in EFFECTS:
            speaker.play_effects([name])
            wait_until(lambda: pygame.mixer.Channel(2).get_sound() not in (None, *heard.values()))
            heard[name] = pygame.mixer.Channel(2).get_sound()
        assert len({effect.get_raw() for effect in heard.values()}) == len(EFFECTS)
        for name, effect in heard.items():
            share = effect.get_volume() / voice.get_volume()
            assert 300 < share * loudness(effect.get_raw()) < loudness(voice.get_raw()) / 2, name


def length_of(speaker, *phrases):
    before = pygame.mixer.Channel(1).get_sound()
    speaker.speak([*phrases, *["Back to back."] * 9])
    return speaking(other_than=before).get_length()


@pytest.fixture
def synthesiser(tmp_path, monkeypatch):
    """Puts a shell script on the PATH as espeak-ng."""

    def install(script):
        (tmp_path / "espeak-ng").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "espeak-ng").chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path))
    return install


@pytest.mark.parametrize("script", [None, "exit 1", "echo not a sound", "exec /bin/sleep 1"])
def test_with_no_synthesiser_or_a_broken_or_slow_one_the_side_is_said(synthesiser, script):
    if script:
        synthesiser(script)
    with closing(Sound()) as speaker:
        assert length_of(speaker, FreeText("Doc", "Left side,")) == length_of(speaker, "Left side,")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Zoe\u0308 O’Hara", "Zoë O'Hara"),
        ("-w x; $(id) `id`", "w x id id"),
        ("[[h@loU]] <break/> \x01 99S", "h loU break 99S"),
        ("דוק", None),
        ("🤠", None),
    ],
)
def test_a_name_reaches_the_synthesiser_once_and_only_as_words(synthesiser, tmp_path, name, words):
    synthesiser(f"/bin/cat >> {tmp_path}/heard")
    with closing(Sound()) as speaker:
        speaker.prepare((name,))
        length_of(speaker, FreeText(name, "Left side,"))
    heard = tmp_path / "heard"
    assert (heard.read_text("utf-8") if heard.exists() else None) == words


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")
def test_espeak_ng_says_a_name_about_as_loudly_as_the_recorded_voice():
    with closing(Sound()) as speaker:
        speaker.speak([FreeText("Calamity Quill")] * 9)
        name = speaking()
        speaker.speak(["Discard eight."] * 9)
        recorded = speaking(other_than=name)
        assert 0.6 < loudness(name.get_raw()) / loudness(recorded.get_raw()) < 1.6
