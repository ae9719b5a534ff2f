import configparser
import random
import re
import tomllib

import pytest

from deploy import hotspot
from deploy.hotspot import Hotspot, HotspotError


@pytest.fixture(autouse=True)
def commands(tmp_path, monkeypatch):
    """Keeps the hotspot's files in a temporary folder, and only lists what it would run."""
    ran = []
    for name in ("PROFILE", "DETAILS", "COUNTRIES"):
        monkeypatch.setattr(hotspot, name, tmp_path / name)
    hotspot.COUNTRIES.write_text("#code\tname\nDE\tGermany\nGB\tBritain (UK)\n")
    monkeypatch.setattr(hotspot, "run_command", lambda *command: ran.append(command))
    monkeypatch.setattr(hotspot.shutil, "chown", lambda *_, **__: None)
    return ran


def read_profile(text):
    keys = configparser.ConfigParser(interpolation=None, delimiters="=")
    keys.read_string(text)
    ssid = bytes(map(int, keys["wifi"]["ssid"].rstrip(";").split(";"))).decode()
    escapes = {"s": " ", "\\": "\\"}
    return Hotspot(ssid, re.sub(r"\\(.)", lambda m: escapes[m[1]], keys["wifi-security"]["psk"]))


def test_any_name_and_password_stay_text_in_both_files():
    dice, signs = random.Random(1), "\\\"' ;#=[]$`%{}sn1"
    for _ in range(300):
        name = "x".join(dice.choices(signs + "é♠🃏", k=5))
        chosen = hotspot.choose(name, "".join(dice.choices(signs, k=dice.randint(8, 63))))
        assert read_profile(hotspot.profile(chosen)) == chosen
        assert tomllib.loads(hotspot.details(chosen)) == {
            "ssid": name,
            "password": chosen.password,
            "address": "10.42.0.1",
        }


@pytest.mark.parametrize("name", ["", "  ", "x" * 33, "é" * 17, "a\nmode=mesh", "\udcff"])
def test_a_name_that_wifi_cannot_carry_is_refused(name):
    with pytest.raises(HotspotError, match="name must"):
        hotspot.choose(name, None)


@pytest.mark.parametrize("password", ["", "1234567", "x" * 64, "pässword1", "password\n[ipv4]"])
def test_a_password_that_wifi_cannot_carry_is_refused(password):
    with pytest.raises(HotspotError, match="password must"):
        hotspot.choose(None, password)


def test_the_country_is_a_known_code():
    assert [hotspot.country_code(text) for text in ("de", "UK")] == ["DE", "GB"]
    for text in ("", "XX", "#c", "Germany"):
        with pytest.raises(HotspotError, match="two-letter"):
            hotspot.country_code(text)


def test_the_password_is_random_private_and_then_kept(commands):
    first = hotspot.choose(None, None)
    assert first.password != hotspot.choose(None, None).password
    hotspot.turn_on(first, "GB")
    assert hotspot.choose("Saloon", None) == ("Saloon", first.password)
    modes = [path.stat().st_mode & 0o777 for path in (hotspot.PROFILE, hotspot.DETAILS)]
    assert modes == [0o600, 0o640]
    assert commands[0] == ("raspi-config", "nonint", "do_wifi_country", "GB")
    assert first.password not in str(commands)
    hotspot.turn_off()
    assert not hotspot.PROFILE.exists() and not hotspot.DETAILS.exists()


@pytest.mark.parametrize("old", [None, Hotspot("Saloon", "old password")])
def test_a_hotspot_that_does_not_start_leaves_things_as_they_were(monkeypatch, tmp_path, old):
    def files():
        return {path.name: path.read_text() for path in tmp_path.iterdir()}

    def refuse_to_start(*command):
        if "up" in command:
            raise HotspotError("nmcli failed: no radio.")

    if old:
        hotspot.turn_on(old, "GB")
    before = files()
    monkeypatch.setattr(hotspot, "run_command", refuse_to_start)
    with pytest.raises(HotspotError, match="no radio"):
        hotspot.turn_on(Hotspot("Barn", "new password"), "GB")
    assert files() == before
