"""Switching the pages on and off, and the station's own screen for them."""

import errno
import os
import socket
import stat
import subprocess
import sys
import threading
from types import SimpleNamespace

import cv2
import psutil
import pygame
import pytest

from duelstation.pages import game_json, page_server, publisher
from duelstation.system import network
from duelstation.system.keys import KEYS_NAME, MOST_PHONES, Keys
from tests.pages.phone import free_port, web_settings


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def open_screen(driver):
    driver.choose("Station")
    driver.choose("Phone pages")


def codes_on(driver, columns):
    """As a phone would, it looks at one code at a time."""
    picture = pygame.surfarray.array3d(driver.canvas.surface).swapaxes(0, 1)
    width = picture.shape[1] // columns
    views = (picture[:, n * width : (n + 1) * width].copy() for n in range(columns - 1))
    # The first detector misses about one sound code in a hundred, and the port is random.
    detectors = cv2.QRCodeDetector(), cv2.QRCodeDetectorAruco()
    return [max(one.detectAndDecode(view)[0] for one in detectors) for view in views]


@pytest.fixture(autouse=True)
def eager_retries(monkeypatch):
    monkeypatch.setattr(page_server, "RETRY_SECONDS", 0.05)


@pytest.fixture(autouse=True)
def hotspot_file(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "HOTSPOT_FILE", tmp_path / "hotspot.toml")
    monkeypatch.setattr(network, "FIRMWARE_LINK", tmp_path / "firmware")
    monkeypatch.setattr(network, "RESTART_DUE", tmp_path / "restart-due")
    return network.HOTSPOT_FILE


def test_importing_the_station_loads_neither_the_server_nor_the_qr_library():
    code = "import sys, duelstation.station; print({'aiohttp', 'segno'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_pages_are_off_until_switched_on_from_the_menu(start):
    port = free_port()
    driver = start(f'[web]\nlisten = "127.0.0.1"\nport = {port}\n')
    open_screen(driver)
    assert "The pages are off" in driver.words
    assert not is_listening(port) and not (driver.data / KEYS_NAME).exists()
    assert not [thread for thread in threading.enumerate() if thread.name == "pages"]

    driver.press("HIT")
    driver.wait_for(f"http://127.0.0.1:{port}")
    assert is_listening(port)
    assert codes_on(driver, 2) == [f"http://127.0.0.1:{port}/"]
    driver.press("DODGE")
    driver.wait_for(lambda: not is_listening(port))
    driver.press("HIT DODGE HIT")
    driver.wait_for("Open the page")
    assert is_listening(port)


def test_switching_off_drops_the_viewers(site):
    watch = site.phone().watch()
    site.session.settings["web.enabled"] = False
    site.until(lambda: watch.is_closed)


def test_a_port_in_use_is_named_and_tried_again(start):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        driver = start(web_settings(port))
        open_screen(driver)
        driver.wait_for(f"using port {port}")
    driver.wait_for("Open the page")
    assert driver.station.pages.problem is None


def test_the_hotspots_code_escapes_its_name_and_password(site, hotspot_file):
    hotspot_file.write_text(
        """ssid = 'Barn; "No:1"'\npassword = 'a,b\\c;d:efgh'\naddress = "10.42.0.1"\n"""
    )
    open_screen(site.driver)
    site.driver.wait_for("Join the Wi-Fi")
    assert codes_on(site.driver, 3) == [
        r"WIFI:T:WPA;S:Barn\; \"No\:1\";P:a\,b\\c\;d\:efgh;;",
        f"{site.url}/",
    ]


@pytest.mark.parametrize(
    "text", ["", "ssid = ", 'ssid = 1\npassword = "x"\naddress = "10.42.0.1"', "\udcff"]
)
def test_a_spoilt_hotspot_file_counts_as_none(hotspot_file, text):
    hotspot_file.write_text(text, errors="surrogateescape")
    assert network.hotspot() is None


def test_the_hotspots_address_comes_first_unless_the_server_is_bound_to_another():
    hotspot = network.Hotspot("Barn", "password", "10.42.0.1")
    assert network.page_addresses("0.0.0.0", 8080, hotspot)[0] == "http://10.42.0.1:8080/"
    assert network.page_addresses("::1", 8080, hotspot) == ["http://[::1]:8080/"]
    assert "0.0.0.0" not in network.page_addresses("0.0.0.0", 8080, None)[0]


def test_behind_a_router_the_cables_address_comes_first(monkeypatch):
    hosts = {"lo": "127.0.0.1", "wlan0": "192.168.1.20", "eth0": "192.168.8.100"}
    links = {name: [SimpleNamespace(family=socket.AF_INET, address=hosts[name])] for name in hosts}
    states = dict.fromkeys(hosts, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: links)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    cable, wifi = "http://192.168.8.100:8080/", "http://192.168.1.20:8080/"
    router = network.Hotspot("Wagon", "tumbleweed", "")
    assert network.page_addresses("0.0.0.0", 8080, router) == [cable, wifi]
    assert network.page_addresses("0.0.0.0", 8080, None) == [wifi, cable]


def test_a_routers_code_is_shown_with_no_limit(site, hotspot_file):
    hotspot_file.write_text('ssid = "Wagon"\npassword = "tumbleweed"\n')
    open_screen(site.driver)
    site.driver.wait_for("Join the Wi-Fi")
    assert codes_on(site.driver, 3) == ["WIFI:T:WPA;S:Wagon;P:tumbleweed;;", f"{site.url}/"]
    assert "places are taken" not in site.driver.words


def test_the_screen_says_how_many_phones_fit_and_what_android_needs(site, hotspot_file):
    driver = site.driver
    hotspot_file.write_text('ssid = "Barn"\npassword = "tumbleweed"\naddress = "10.42.0.1"\n')
    network.FIRMWARE_LINK.symlink_to("/nowhere/cyfmac43455-sdio-minimal.bin")
    network.RESTART_DUE.touch()
    open_screen(driver)
    driver.wait_for("0 of 7 places are taken")
    assert "Restart the Pi to make room for 19 phones." in driver.words
    assert "Android" in driver.words and "mobile data" in driver.words
    network.RESTART_DUE.unlink()
    driver.wait(5)
    driver.wait_for("0 of 19 places")
    assert "Restart the Pi" not in driver.words


def test_the_slide_says_how_many_phones_fit_and_what_android_needs(site, hotspot_file):
    hotspot_file.write_text('ssid = "Barn"\npassword = "tumbleweed"\naddress = "10.42.0.1"\n')
    site.driver.wait(46)
    site.until(lambda: (found := site.session.directions.latest()) and found.hotspot)
    site.driver.wait(16)
    site.driver.wait_for("Watch on your phone: room for 4 more")
    assert "Android: if the page will not open, turn mobile data off." in site.driver.words


def test_the_audience_is_not_invited_to_the_last_places(site, hotspot_file, monkeypatch):
    def join(phones):
        listing = "Station 02:00:00:00:01:00 (on wlan0)\n\tinactive time: 4 ms\n" * phones
        monkeypatch.setattr(network, "LIST_PHONES", ["echo", listing])
        driver.wait(5)
        driver.wait_for(lambda: (now := directions()) and now.room and now.room.taken == phones)

    driver, directions = site.driver, site.session.directions.latest
    hotspot_file.write_text('ssid = "Barn"\npassword = "tumbleweed"\naddress = "10.42.0.1"\n')
    driver.now += 46
    for phones, is_invited in (3, True), (4, False), (7, False):
        join(phones)
        assert ("pages" in [slide.kind for slide in driver.screen.slides]) == is_invited
    driver.press("BACK")
    open_screen(driver)
    driver.wait_for("The hotspot is full.")


def test_the_pin_shows_only_on_a_press_and_not_for_long(site):
    driver, spaced = site.driver, f"{site.pin[:3]} {site.pin[3:]}"
    watch = site.phone().watch()
    open_screen(driver)
    driver.wait_for("NEXT shows it")
    assert spaced not in driver.words
    driver.press("NEXT")
    assert spaced in driver.words
    heard = len(watch.texts)
    site.until(lambda: len(watch.texts) > heard)
    assert set(watch.parts) == {*"stamp stuck game slide queue showdown standings".split()}
    assert watch.parts["game"] is None
    driver.now += 16
    driver.settle()
    assert spaced not in driver.words


def test_a_new_pin_signs_everyone_out_at_once(site):
    phone, old = site.organiser(), site.pin
    open_screen(site.driver)
    site.driver.press("MINUS HIT")
    site.until(lambda: phone.live.is_closed)
    assert phone.get("list/roster").status == 401
    assert phone.post("sign-in", {"pin": old}).status == 401
    assert phone.post("sign-in", {"pin": site.pin}).status == 200


def test_the_pin_and_its_phones_outlive_a_restart_in_a_private_file(site):
    phone, pin = site.organiser(), site.pin
    site.restart()
    assert site.pin == pin and phone.get("list/roster").status == 200
    file = site.driver.data / KEYS_NAME
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert next(iter(phone.session.cookie_jar)).value not in file.read_text()


@pytest.mark.parametrize("text", ["", "[]", '{"pin": ""}', '{"pin": 1}', '{"pin": "123456"}'])
def test_a_spoilt_key_file_gives_a_new_pin(tmp_path, text):
    (tmp_path / "keys").write_text(text)
    keys = Keys(tmp_path / "keys")
    keys.load()
    assert not keys.admits("") and keys.sign_in("") is None
    assert len(keys.pin) == 6 and keys.admits(keys.sign_in(keys.pin))
    keys.close()


def test_only_so_many_phones_are_remembered(tmp_path):
    keys = Keys(tmp_path / "missing" / "keys")
    keys.load()
    tokens = [keys.sign_in(keys.pin) for _ in range(MOST_PHONES + 1)]
    assert [*map(keys.admits, tokens)] == [False] + [True] * MOST_PHONES
    keys.close()


def test_a_full_disk_is_told_and_breaks_nothing(site, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = site.driver.data / KEYS_NAME
    site.until(file.exists)
    monkeypatch.setattr(os, "fsync", full)
    site.keys.renew()
    assert site.organiser().get("list/roster").status == 200
    open_screen(site.driver)
    site.driver.wait_for("The PIN is not saved: No space left on device.")
    assert not file.exists(), "or a restart would bring the old PIN back"


def test_a_fault_in_the_pages_leaves_the_game_alone_and_the_pages_stale(site, monkeypatch):
    watch = site.phone().watch()
    site.open_game("huckster", "fighter A 52; fighter B 52; paces 3; first A")
    site.until(lambda: watch.parts["game"])
    monkeypatch.setattr(game_json, "cards_json", None)
    site.act("show Ks Kh Kd 4c 4s")
    site.until(lambda: watch.parts["game"] is None)
    monkeypatch.setattr(publisher, "OPTIONS", None)
    site.driver.press("HIT NEXT PLUS")
    assert site.driver.fight.throws == 1
    site.until(lambda: watch.parts["stuck"])
