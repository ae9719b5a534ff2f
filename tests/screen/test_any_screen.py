"""Screens that are large, turned, cropped, touched, missing or replaced."""

import base64

import cv2
import numpy as np
import pygame
import pytest

from duelstation.devices.buttons import Button
from duelstation.devices.sound import Sound
from duelstation.devices.window import open_window
from duelstation.doctor import screen_and_sound
from duelstation.errors import DuelstationError
from duelstation.look import theme
from duelstation.screen import screen_keeper
from duelstation.system import sdl
from tests.devices.faulty import wait_until
from tests.station.driver import HeldUp

PLACEMENTS = pytest.mark.parametrize(
    ("rotation", "margin"), [(0, 0), (0, 5), (90, 0), (180, 3), (270, 10)]
)
TV_MODES = [(3840, 2160), (2560, 1440), (1920, 1080), (1280, 720)]
REAL_MODE, ENLARGED = pygame.FULLSCREEN, pygame.FULLSCREEN | pygame.SCALED


def pixels(surface):
    return pygame.surfarray.array3d(surface).swapaxes(0, 1)


def as_shown(picture, rotation, margin):
    """What the screen should hold, worked out without the station's own geometry."""
    width, height = pygame.display.get_surface().get_size()
    top, left = round(height * margin / 100), round(width * margin / 100)
    return np.pad(np.rot90(picture, -rotation // 90), [(top, top), (left, left), (0, 0)])


def is_shown(station, rotation, margin):
    expected = as_shown(pixels(station.canvas.surface), rotation, margin)
    return np.array_equal(pixels(pygame.display.get_surface()), expected)


def placed(start, rotation, margin, **options):
    size = (600, 1000) if rotation in (90, 270) else (1000, 600)
    return start(f"[screen]\nrotation = {rotation}\nmargin = {margin}", size=size, **options)


def post(station, kind, **fields):
    station.now += 0.3
    pygame.event.post(pygame.event.Event(kind, fields))
    station.settle()


def click(station, point, touch=False):
    post(station, pygame.MOUSEBUTTONDOWN, button=1, pos=point, touch=touch)
    post(station, pygame.MOUSEBUTTONUP, button=1, pos=point, touch=touch)


def tap(station, point):
    """A touch as SDL's console driver gives it, with no mouse event."""
    width, height = pygame.display.get_surface().get_size()
    for kind in (pygame.FINGERDOWN, pygame.FINGERUP):
        post(station, kind, finger_id=7, x=point[0] / width, y=point[1] / height)


def corner_of(station, button, rotation=0, margin=0):
    """A point on the screen that is only just inside a button."""
    area = next(area for area, target in station.canvas.hotspots if target == button)
    marked = np.zeros_like(pixels(station.canvas.surface))
    marked[area.top + 2, area.left + 2] = 1
    y, x, _ = np.argwhere(as_shown(marked, rotation, margin))[0]
    return int(x), int(y)


def remotes_picture(station):
    url = station.station.display.take_picture()()
    jpeg = np.frombuffer(base64.b64decode(url.partition(",")[2]), np.uint8)
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)[..., ::-1].astype(int)


@pytest.mark.parametrize(
    ("driver", "modes", "asked"),
    [
        ("KMSDRM", TV_MODES, ((1920, 1080), REAL_MODE)),
        ("KMSDRM", TV_MODES[1:], ((1920, 1080), REAL_MODE)),
        ("KMSDRM", [(2560, 1440), (1280, 720)], ((1920, 1080), ENLARGED)),
        ("KMSDRM", [(3440, 1440), (1920, 1080)], ((1920, 804), ENLARGED)),
        ("KMSDRM", [(1440, 2560)], ((1080, 1920), ENLARGED)),
        ("KMSDRM", TV_MODES[2:], ((0, 0), REAL_MODE)),
        ("KMSDRM", [(720, 1280)], ((0, 0), REAL_MODE)),
        ("x11", TV_MODES, ((0, 0), REAL_MODE)),
    ],
)
def test_the_console_is_filled_from_no_more_than_1080p(monkeypatch, driver, modes, asked):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: modes[:1])
    monkeypatch.setattr(pygame.display, "list_modes", lambda: modes)
    monkeypatch.setattr(pygame.display, "set_mode", lambda *mode: mode)
    assert open_window((800, 480), True) == asked
    pygame.quit()


@PLACEMENTS
def test_the_picture_is_placed_and_the_remotes_stays_upright(start, rotation, margin):
    station = placed(start, rotation, margin)
    assert is_shown(station, rotation, margin)
    assert np.abs(remotes_picture(station) - pixels(station.canvas.surface)).mean() < 5
    is_direct = station.canvas.surface is pygame.display.get_surface()
    assert is_direct == (rotation == margin == 0)


@PLACEMENTS
@pytest.mark.parametrize("press", [click, tap])
def test_clicks_and_touches_land_on_what_is_shown(start, press, rotation, margin):
    station = placed(start, rotation, margin)
    press(station, corner_of(station, Button.MINUS, rotation, margin))
    assert station.screen.list.current.label == "Other fights"
    press(station, corner_of(station, Button.HIT, rotation, margin))
    assert "Pace it off" in station.words


@PLACEMENTS
def test_a_new_camera_frame_updates_just_its_part(start, monkeypatch, rotation, margin):
    camera = HeldUp(np.full((240, 320, 3), 0, np.uint8))
    station = placed(start, rotation, margin, cameras=[camera])
    station.press("HIT NEXT NEXT")
    station.wait_for(lambda: station.canvas.preview)
    station.session.settings["screen.motion"] = "off"
    station.settle()
    updates, screen = [], pygame.display.get_surface()
    monkeypatch.setattr(pygame.display, "update", updates.append)
    before, frames = pixels(screen), station.station.display.frames
    camera.frame = np.full((240, 320, 3), 255, np.uint8)

    def has_brightened():
        station.station.step()  # the clock stands still, so no whole redraw falls due
        return updates and screen.get_at(updates[-1].center)[:3] == (204, 204, 204)

    wait_until(has_brightened)
    assert is_shown(station, rotation, margin) and station.station.display.frames == frames
    rows, columns, _ = np.nonzero(pixels(screen) != before)
    assert updates[-1].collidepoint(columns.min(), rows.min())
    assert updates[-1].collidepoint(columns.max(), rows.max())


@pytest.mark.parametrize(("rotation", "margin"), [(0, 0), (90, 5)])
def test_a_4k_desktop_is_drawn_at_half_size_and_enlarged(start, rotation, margin):
    station = start(f"[screen]\nrotation = {rotation}\nmargin = {margin}", size=(3840, 2160))
    assert station.canvas.size == ((972, 1728) if rotation else (1920, 1080))
    doubled = pixels(station.canvas.surface).repeat(2, axis=0).repeat(2, axis=1)
    assert np.array_equal(pixels(pygame.display.get_surface()), as_shown(doubled, rotation, margin))
    area = next(area for area, target in station.canvas.hotspots if target == Button.HIT)
    x, y = 2 * area.centerx, 2 * area.centery
    click(station, (3840 - 192 - y, 108 + x) if rotation else (x, y))
    assert "Pace it off" in station.words


def test_a_touch_on_a_desktop_counts_once(start):
    station = start()
    point = corner_of(station, Button.MINUS)
    click(station, point, touch=True)
    tap(station, point)
    assert station.screen.list.current.label == "Other fights"


def test_with_touch_off_only_the_mouse_keys_and_buttons_work(start):
    station = start()
    station.choose("Station")
    station.choose("Settings")
    station.choose("Touch")
    point, place = corner_of(station, Button.PLUS), station.screen.list.place
    click(station, point, touch=True)
    tap(station, point)
    assert station.screen.list.place == place
    click(station, point)
    post(station, pygame.KEYDOWN, key=pygame.K_UP)
    post(station, pygame.KEYUP, key=pygame.K_UP)
    station.press("PLUS")
    assert station.screen.list.place == place - 3


def test_rotation_and_margin_follow_the_buttons_at_once(start):
    station = start()
    station.choose("Station")
    station.choose("Settings")
    station.choose("Rotation")
    assert is_shown(station, 90, 0)
    station.choose("Margin")
    station.press("PLUS PLUS PLUS")
    assert is_shown(station, 90, 3)
    picture = pixels(station.canvas.surface)
    for edge in picture[0], picture[-1], picture[:, 0], picture[:, -1]:
        assert (edge == theme.CREAM).all()
    station.press("BACK")
    assert is_shown(station, 90, 0)
    station.press("NEXT PLUS PLUS NEXT")
    assert is_shown(station, 90, 2) and is_shown(start(), 90, 2)


def test_kept_video_is_set_from_the_menu(start):
    station = start()
    station.choose("Station")
    station.choose("Settings")
    station.choose("Keep video")
    assert "Ask the players first." in station.words
    station.choose("Video limit")
    station.press("HIT NEXT")
    settings = station.session.settings
    assert (settings["video.keep"], settings["video.limit_mb"]) == (True, 210)


def test_with_no_screen_a_duel_is_begun_and_won_by_ear(start, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "absent")
    station = start()
    assert station.ear.sentences == ["No screen. Main menu. Press back for a guided duel. Duel"]
    assert "No screen" in station.session.view.warning and not screen_and_sound.check_screen().ok
    assert np.abs(remotes_picture(station) - pixels(station.canvas.surface)).mean() < 5
    station.press("MINUS")
    assert station.ear.last == "Other fights"
    station.press("PLUS NEXT")
    assert "Left" in station.ear.last and "Three paces. Press next to begin." in station.ear.last
    station.press("PLUS")
    assert station.ear.last == "Four paces. Press next to begin."
    station.press("NEXT NEXT")
    station.win_with_a_royal_flush()
    assert "wins!" in station.ear.last
    station.press("NEXT")
    assert station.ear.last.endswith("Main menu. Duel")


def test_with_no_screen_values_are_spoken_but_no_secret_is(start, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "absent")
    station = start()
    station.choose("Station")
    station.choose("Settings")
    assert station.ear.last == "Settings Volume 8"
    station.hold("BACK")
    station.choose("Monster")
    station.choose("Its count is a secret")
    station.choose("Foe: cards")
    station.press("PLUS PLUS")
    assert station.ear.last.startswith("A secret.") and "Two." not in station.ear.phrases


def test_with_a_screen_menus_are_spoken_unless_talk_is_brief(start, monkeypatch):
    spoken = []
    monkeypatch.setattr(Sound, "speak", lambda _, words, lead_in: spoken.extend(words))
    start().press("MINUS")
    assert spoken == ["Main menu.", "Press back for a guided duel.", "Duel", "Other fights"]
    spoken.clear()
    start('[sound]\ntalk = "brief"').press("MINUS")
    assert spoken == []


def test_a_desktop_that_starts_late_is_taken_up(start, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "absent")
    station = start()
    station.press("HIT NEXT NEXT PLUS HIT")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    station.wait_for(lambda: station.wait(1) or "No screen" not in station.words)
    assert station.fight.throws == 1 and is_shown(station, 0, 0)


@pytest.fixture
def console(sockets, monkeypatch):
    """Stands in for KMSDRM, with a display as wide as its EDID says. It lists each attempt."""
    attempts = []

    def open_console(*_):
        edids = list(screen_keeper.outputs.screens().values())
        attempts.append(edids)
        if not edids:
            raise DuelstationError("The screen cannot be opened: kmsdrm not available.")
        with sdl.variable("SDL_VIDEODRIVER", "dummy"):
            return open_window((int(edids[0] or 800), 480), False)

    monkeypatch.setenv("SDL_VIDEODRIVER", "kmsdrm")
    monkeypatch.setattr(screen_keeper, "open_window", open_console)
    return attempts


def test_a_fight_outlasts_screens_that_are_plugged_unplugged_and_swapped(sockets, console, start):
    sockets.screen("Writeback-1", status="unknown")
    station = start()
    station.press("HIT NEXT NEXT PLUS HIT")
    station.wait(30)
    assert "No screen" in station.words and console == [[]]

    sockets.screen("HDMI-A-1", b"900")
    station.wait_for(lambda: station.canvas.size == (900, 480) and "No s" not in station.words)
    sockets.screen("HDMI-A-1", status="disconnected")
    station.wait_for("No screen")
    station.press("NEXT DODGE")
    sockets.screen("HDMI-A-2", b"1000")
    station.wait_for(lambda: station.canvas.size == (1000, 480))
    sockets.screen("HDMI-A-2", b"1100")  # a switch box, which never shows as unplugged
    station.wait_for(lambda: station.canvas.size == (1100, 480) and "No s" not in station.words)
    assert station.fight.throws == 2 and is_shown(station, 0, 0) and len(console) == 4
    assert station.session.failsafe.faults == 0


def test_a_finger_on_a_screen_that_is_unplugged_lets_go(sockets, console, start):
    sockets.screen("DSI-1")
    station = start()
    x, y = corner_of(station, Button.MINUS)
    post(station, pygame.FINGERDOWN, finger_id=1, x=x / 800, y=y / 480)
    sockets.screen("DSI-1", status="disconnected")
    station.wait_for("No screen")
    station.wait(10)
    assert "stuck" not in station.words
