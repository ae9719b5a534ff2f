"""Speakers that come and go, through SDL's own disk and ALSA drivers."""

import os

import pygame
import pytest

from duelstation.system import outputs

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
    assert outputs.sound_card() is None
    sockets.card(0, "Webcam", usb=True, plays=False)
    sockets.card(1, "vc4hdmi0")
    sockets.card(2, "Headphones")
    sockets.screen("HDMI-A-1", status="disconnected")
    assert outputs.sound_card() == "Headphones"
    sockets.screen("HDMI-A-1")
    assert outputs.sound_card() == "vc4hdmi0"
    sockets.card(3, "Boombox", usb=True)
    assert outputs.sound_card() == "Boombox"
    outputs.SPEAKER_FILE.write_text("Headphones\n")
    assert outputs.sound_card() == "Headphones"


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
