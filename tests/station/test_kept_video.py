"""The video that is kept of hands that went wrong."""

import os
import time

import pytest

from duelstation.system import sensors
from tests.station.driver import HeldUp
from tests.station.stored_files import pictures_in

ON = "[video]\nkeep = true\nlimit_mb = 10\n"
DUEL = "fighter Doc 52; fighter Zoë 52; first Doc"
FULL_HOUSE = "Ks Kh Kd 4c 4s"


@pytest.fixture
def duel(start, fan):
    def duel(cards, settings=ON):
        camera = HeldUp(fan(cards))
        station = start(settings, cameras=[camera])
        station.open_game(DUEL)
        return station, camera

    return duel


def film(station, frames):
    """Lets the camera give so many frames, a tenth of a second apart on the station's clock."""
    feed = station.devices.feeds[0]
    for _ in range(frames):
        taken = feed.frames_taken
        while feed.frames_taken == taken:
            time.sleep(0.005)
        station.now += 0.1
        station.station.step()


def kept(station):
    station.close()
    return sorted(path.name for path in (station.data / "videos").glob("*"))


@pytest.mark.parametrize("presses", ["MINUS MINUS HIT", "BACK", "HIT BACK PLUS"])
def test_a_corrected_hand_is_kept_once_and_watch_reads_it_as_the_station_did(duel, cli, presses):
    station, _ = duel(FULL_HOUSE)
    station.wait_for("Full House")
    film(station, 12)
    station.press(presses)
    (name,) = kept(station)
    assert name == "hand-0001-corrected-5-cards-game-1-line-4.mp4"
    (watched,) = cli("watch", station.data / "videos" / name, "--json").objects
    assert watched["cards"] == FULL_HOUSE.split()


def test_a_hand_that_never_locked_is_kept_though_it_was_lowered_long_before(duel, fan, cli):
    station, camera = duel("Ks Kh Kd")
    station.wait_for("3 of 5 cards")
    film(station, 10)
    camera.frame = fan("")
    station.wait_for(lambda: "of 5 cards" not in station.words)
    film(station, 45)
    station.press("DODGE")
    (name,) = kept(station)
    assert "never-locked" in name
    video = station.data / "videos" / name
    assert cli("watch", video, "--cards", 3, "--json").objects[0]["cards"] == ["Ks", "Kh", "Kd"]


def test_an_unseen_hand_is_kept_if_it_is_stepped_to_but_not_for_a_plain_miss(duel):
    station, _ = duel("")
    film(station, 3)
    station.press("DODGE")
    film(station, 3)
    station.press("PLUS PLUS")
    assert kept(station) == ["hand-0001-never-locked-5-cards-game-1-line-5.mp4"]


def test_a_hand_that_was_read_rightly_is_not_kept(duel):
    station, _ = duel(FULL_HOUSE)
    station.wait_for("Full House")
    assert "KEEPING VIDEO" in station.words
    station.press("HIT BACK DODGE")
    assert kept(station) == []


def test_nothing_is_kept_unless_it_is_turned_on(duel):
    station, _ = duel(FULL_HOUSE, settings="")
    station.wait_for("Full House")
    station.press("MINUS HIT")
    assert "KEEPING VIDEO" not in station.words
    assert kept(station) == [] and pictures_in(station.data) == []


def test_the_oldest_make_room_and_other_files_are_left(duel, tmp_path):
    (videos := tmp_path / "data" / "videos").mkdir(parents=True)
    for name in "hand-0008-old.mp4", "hand-0009-old.mp4", "mine.mp4":
        (videos / name).write_bytes(bytes(5 * 10**6))
    station, _ = duel("")
    film(station, 3)
    station.press("PLUS")
    assert [name[:9] for name in kept(station)] == ["hand-0009", "hand-0010", "mine.mp4"]


def test_the_games_have_the_last_of_the_space(duel, monkeypatch):
    monkeypatch.setattr(sensors, "free_megabytes", lambda _: 150)
    station, _ = duel("")
    film(station, 3)
    station.press("PLUS")
    station.wait_for("Video not kept")
    assert kept(station) == []


def test_they_are_saved_to_the_stick_and_deleted_from_the_menu(duel, tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setenv("DUELSTATION_STICK", str(stick))
    station, _ = duel("")
    film(station, 3)
    station.press("PLUS")
    station.wait_for(lambda: station.session.kept_videos.count)
    station.screen.leave()
    station.choose("USB stick")
    station.choose("Save the kept videos")
    station.wait_for("duelstation-videos-1")
    assert os.listdir(stick / "duelstation-videos-1") == os.listdir(station.data / "videos")
    station.press("NEXT")
    station.choose("Delete the kept videos")
    station.press("HIT")
    assert kept(station) == []
