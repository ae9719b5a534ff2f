"""Speakers that come and go, through SDL's own disk and ALSA drivers."""

import os
import time
from concurrent.futures import Executor, Future
from contextlib import closing
from types import SimpleNamespace

import pygame
import pytest

from duelstation.devices import board, mixer, quiet, sound_card
from duelstation.devices.sound import Sound
from duelstation.system import outputs
from tests.devices.faulty import wait_until

WARNING = "No sound"


def hear(station, speaker):
    """Waits until the warning has gone, and a press is heard."""
    station.wait_for(lambda: WARNING not in station.session.view.warning)
    speaker.peak = 0
    station.wait_for(lambda: station.press("MINUS", pause=0.3) or speaker.peak > 1000)
    assert WARNING not in station.words and station.session.failsafe.faults == 0


def test_a_speaker_that_fails_is_a_warning_until_it_is_back(sockets, start, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    speaker = sockets.speaker("disk")
    station = start()
    hear(station, speaker)
    speaker.unplug()
    station.wait_for(WARNING)
    station.press("HIT NEXT NEXT PLUS HIT")
    assert station.fight.throws == 1 and WARNING in station.words
    hear(station, sockets.speaker("disk"))


@pytest.mark.parametrize("video", ["dummy", "absent"])
def test_a_speaker_that_was_missing_at_the_start_is_taken_up(sockets, start, monkeypatch, video):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_VIDEODRIVER", video)
    station = start()
    station.wait(30)
    assert WARNING in station.words
    speaker = sockets.speaker("disk")
    hear(station, speaker)
    speaker.unplug()
    station.wait_for(WARNING)


def test_sound_moves_to_a_usb_speaker_and_back_to_the_tv(sockets, start, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    sockets.card(0, "vc4hdmi0")
    sockets.card(1, "vc4hdmi1")
    sockets.screen("HDMI-A-2")
    tv = sockets.speaker("vc4hdmi1")
    station = start()
    if "not available" in (station.devices.sound.problem or ""):
        pytest.skip("SDL cannot load ALSA")
    hear(station, tv)
    usb = sockets.speaker("Boombox")
    sockets.card(2, "Boombox", usb=True)
    hear(station, usb)
    sockets.remove_card(2)
    usb.unplug()
    hear(station, tv)


def test_a_users_own_alsa_card_is_kept(sockets, start, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("ALSA_CARD", "Mine")
    sockets.card(0, "Boombox", usb=True)
    mine = sockets.speaker("Mine")
    station = start()
    if "not available" in (station.devices.sound.problem or ""):
        pytest.skip("SDL cannot load ALSA")
    station.devices.sound.reopen()
    hear(station, mine)
    assert os.environ["ALSA_CARD"] == "Mine"


def test_the_best_card_is_the_chosen_one_then_usb_then_the_tv_then_the_jack(sockets):
    outputs.SPEAKER_FILE.write_text("Gone\n")
    assert outputs.sound_cards() == []
    sockets.card(0, "Webcam", usb=True, plays=False)
    sockets.card(1, "vc4hdmi0")
    sockets.card(2, "Headphones")
    sockets.screen("HDMI-A-1", status="disconnected")
    assert outputs.sound_cards() == ["Headphones"]
    sockets.screen("HDMI-A-1")
    sockets.card(3, "Boombox", usb=True)
    sockets.card(4, "Headset", usb=True)
    assert list(outputs.speakers().items()) == [
        ("Boombox", "USB speaker"),
        ("Headset", "USB speaker 2"),
        ("vc4hdmi0", "Screen"),
        ("Headphones", "3.5 mm jack"),
    ]
    outputs.SPEAKER_FILE.write_text("Headphones\n")
    assert outputs.sound_cards() == ["Headphones", "Boombox", "Headset", "vc4hdmi0"]


@pytest.fixture
def openings(monkeypatch):
    """The card of each opening of the mixer, every one of which is a gap in the sound."""
    cards = []
    init = pygame.mixer.init

    def init_and_note(*args, **options):
        init(*args, **options)
        cards.append(os.environ.get("ALSA_CARD"))

    monkeypatch.setattr(pygame.mixer, "init", init_and_note)
    return cards


@pytest.fixture
def tv_and_jack(sockets):
    sockets.card(0, "Headphones")
    sockets.card(1, "vc4hdmi0")
    sockets.screen("HDMI-A-1")


def test_hdmi_that_will_not_open_leaves_the_jack_playing_until_it_does(
    sockets, tv_and_jack, start, monkeypatch, openings
):
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    jack = sockets.speaker("Headphones")
    station = start()
    if "not available" in (station.devices.sound.problem or ""):
        pytest.skip("SDL cannot load ALSA")
    station.now += 11
    hear(station, jack)
    assert openings == ["Headphones"]
    tv = sockets.speaker("vc4hdmi0")
    station.now += 11
    station.wait_for(lambda: len(openings) > 1)
    hear(station, tv)
    assert openings == ["Headphones", "vc4hdmi0"]


class AtOnce(Executor):
    def __init__(self, *_):
        pass

    def submit(self, job, *args):
        future = Future()
        future.set_result(job(*args))
        return future


def test_hdmi_that_fails_once_it_is_open_is_tried_ever_more_seldom(
    tv_and_jack, monkeypatch, openings
):
    monkeypatch.setattr(mixer, "ThreadPoolExecutor", AtOnce)
    monkeypatch.setattr(sound_card, "probe", lambda: None)
    with closing(Sound()) as sound:
        for second in range(0, 3600, 2):
            sound.keep_open(second)
            if openings[-1] == "vc4hdmi0":
                sound.reopen()
        assert openings[-1] == "Headphones" and not sound.problem
    assert 2 <= openings.count("Headphones") <= 6


def test_a_better_speaker_waits_for_the_end_of_a_sentence(sockets, monkeypatch, openings):
    monkeypatch.setattr(sound_card, "probe", lambda: None)  # the dummy driver has one device
    monkeypatch.setattr(mixer, "ThreadPoolExecutor", AtOnce)
    with closing(Sound()) as sound:
        sound.speak(["Full house."] * 90)
        wait_until(pygame.mixer.get_busy)
        sockets.card(0, "Boombox", usb=True)
        for second in range(10):
            time.sleep(0.01)
            sound.keep_open(second)
        assert openings == [None]
        sound.speak([])
        wait_until(lambda: sound.keep_open(10) or openings == [None, "Boombox"])


@pytest.mark.parametrize(
    ("model", "is_usb", "is_raised"),
    [("Raspberry Pi 4", True, True), ("Raspberry Pi 4", False, False), ("Laptop", True, False)],
)
def test_only_a_pis_usb_speaker_is_turned_up(
    sockets, tmp_path, monkeypatch, model, is_usb, is_raised
):
    (tmp_path / "firmware/devicetree/base").mkdir(parents=True)
    (tmp_path / "firmware/devicetree/base/model").write_text(model)
    monkeypatch.setattr(board, "SYSFS", tmp_path)
    (tmp_path / "amixer").write_text('#!/bin/sh\necho "$@" > "$0.told"\n/bin/cat >> "$0.told"\n')
    (tmp_path / "amixer").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    sockets.card(0, "Headphones", usb=is_usb)
    Sound().close()
    assert (tmp_path / "amixer.told").exists() == is_raised
    if is_raised:
        told = (tmp_path / "amixer.told").read_text()
        assert "hw:Headphones" in told and "sset 'PCM',0 playback 100% unmute" in told
        assert "Mic" not in told and "Sidetone" not in told


def test_on_windows_sound_reopens_with_no_stderr_and_no_way_into_sdl(monkeypatch, openings):
    for module in sound_card, quiet:
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(sound_card, "ctypes", None)
    monkeypatch.setattr(quiet, "os", None)
    with closing(Sound()) as sound:
        sound.reopen()
        wait_until(lambda: sound.keep_open(0) or not sound.problem)
    assert len(openings) == 2


@pytest.mark.parametrize(("which", "iscapture"), [(0, 0), (2, 1)])
def test_losing_a_device_that_is_not_in_use_changes_nothing(start, which, iscapture):
    station = start()
    pygame.event.post(
        pygame.event.Event(pygame.AUDIODEVICEREMOVED, which=which, iscapture=iscapture)
    )
    station.station.step()
    assert station.devices.sound.problem is None


def test_reopening_waits_for_the_voice_and_the_effects(start, monkeypatch):
    station = start()
    sound = station.devices.sound
    jobs = []
    for player in sound._speaker, sound._player:  # noqa: SLF001

        def submit(*job, submit=player.submit):
            jobs.append(submit(*job))
            return jobs[-1]

        monkeypatch.setattr(player, "submit", submit)
    for number in range(8):
        sound.speak([f"{count} left." for count in ("One", "Two", "Three")] * (number + 1))
        sound.play_effects(["fanfare", "knell", "peal"])
        sound.reopen()
        station.now += 60
        station.wait_for(lambda: sound.tone("hit") or not sound.problem)
    assert [job.exception() for job in jobs] == [None] * len(jobs)
