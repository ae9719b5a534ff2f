import configparser
import random
import re
import shutil
import tomllib

import hotspot
import pytest
from hotspot import Hotspot, HotspotError

from duelstation.system import network

GROUP, FOLDER = "cyfmac43455-sdio.bin", "/lib/firmware/cypress"
SALOON = Hotspot("Saloon", "aces and eights")
PATHS = "PROFILE", "DETAILS", "COUNTRIES", "FIRMWARE_BEFORE", "RESTART_DUE"
really_run = hotspot.run_command


class Pi:
    """Stands in for nmcli and raspi-config. update-alternatives is real, in a root of its own."""

    def __init__(self, root):
        self.root, self.commands = root, []
        self.states = ["30 (disconnected)"]  # one for each look, and then the last for good
        self.has_firmware = False
        self.can_start = True

    def run(self, *command):
        self.commands.append(command)
        if command[0] == "update-alternatives" and self.has_firmware:
            return self.alternatives(*command[1:])
        if command[0] == "update-alternatives":
            raise HotspotError("update-alternatives failed: no alternatives.")
        if "GENERAL.STATE" in command:
            state = self.states.pop(0) if len(self.states) > 1 else self.states[0]
            if state is None:
                raise HotspotError("nmcli failed: Device 'wlan0' not found.")
            return f"{state}\n"
        if "up" in command and not (self.can_start and len(self.states) == 1):
            raise HotspotError("nmcli failed: no radio.")
        return ""

    def alternatives(self, *arguments):
        return really_run("update-alternatives", "--root", str(self.root), *arguments)

    def install_firmware(self, folder=FOLDER):
        """As Raspberry Pi's firmware-brcm80211 package registers it."""
        if not shutil.which("update-alternatives"):
            pytest.skip("this needs update-alternatives")
        self.has_firmware = True
        for path in (folder[1:], "etc/alternatives", "var/lib/dpkg/alternatives", "var/log"):
            (self.root / path).mkdir(parents=True)
        for kind, priority in (("standard", "50"), ("minimal", "10"), ("wpa3", "5")):
            path = f"{folder}/cyfmac43455-sdio-{kind}.bin"
            (self.root / path[1:]).touch()
            self.alternatives("--install", f"{folder}/{GROUP}", GROUP, path, priority)

    def choose_firmware(self, kind):
        self.alternatives("--set", GROUP, f"{FOLDER}/cyfmac43455-sdio-{kind}.bin")

    @property
    def firmware(self):
        answer = self.alternatives("--query", GROUP)
        return re.search(r"Status: (\w+).*Value: \S+-(\w+)\.bin", answer, re.S).group(2, 1)

    def restart(self):
        hotspot.RESTART_DUE.unlink(missing_ok=True)


@pytest.fixture(autouse=True)
def pi(tmp_path, tmp_path_factory, monkeypatch):
    """Keeps the hotspot's files in a temporary folder, where the station reads them too."""
    pi = Pi(tmp_path_factory.mktemp("root"))
    assert (network.HOTSPOT_FILE, network.RESTART_DUE) == (hotspot.DETAILS, hotspot.RESTART_DUE)
    for name in PATHS:
        monkeypatch.setattr(hotspot, name, tmp_path / name)
    monkeypatch.setattr(network, "HOTSPOT_FILE", hotspot.DETAILS)
    monkeypatch.setattr(network, "RESTART_DUE", hotspot.RESTART_DUE)
    monkeypatch.setattr(network, "FIRMWARE_LINK", pi.root / network.FIRMWARE_LINK.relative_to("/"))
    hotspot.COUNTRIES.write_text("#code\tname\nDE\tGermany\nGB\tBritain (UK)\n")
    monkeypatch.setattr(hotspot, "run_command", pi.run)
    monkeypatch.setattr(hotspot.shutil, "chown", lambda *_, **__: None)
    monkeypatch.setattr(hotspot.time, "sleep", lambda _: None)
    return pi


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


def test_the_password_is_random_private_and_then_kept(pi):
    first = hotspot.choose(None, None)
    assert first.password != hotspot.choose(None, None).password
    hotspot.turn_on(first, "GB")
    assert hotspot.choose("Saloon", None) == ("Saloon", first.password)
    modes = [path.stat().st_mode & 0o777 for path in (hotspot.PROFILE, hotspot.DETAILS)]
    assert modes == [0o600, 0o640]
    assert pi.commands[0] == ("raspi-config", "nonint", "do_wifi_country", "GB")
    assert first.password not in str(pi.commands)
    hotspot.turn_off()
    assert not hotspot.PROFILE.exists() and not hotspot.DETAILS.exists()


@pytest.mark.parametrize("old", ["nothing", "hotspot", "router"])
def test_a_hotspot_that_does_not_start_leaves_things_as_they_were(pi, tmp_path, old):
    def everything():
        return {path.name: path.read_text() for path in tmp_path.iterdir()}, pi.firmware

    pi.install_firmware()
    if old == "hotspot":
        hotspot.turn_on(SALOON, "GB")
    if old == "router":
        hotspot.use_router(SALOON)
    before = everything()
    pi.can_start = False
    with pytest.raises(HotspotError, match="no radio"):
        hotspot.turn_on(Hotspot("Barn", "new password"), "GB")
    assert everything() == before


@pytest.mark.parametrize("ready", ["30 (disconnected)", "100 (verbunden)"])
def test_the_hotspot_waits_for_the_adapter(pi, ready):
    pi.states = [None, "10 (unmanaged)", *["20 (unavailable)"] * 20, ready]
    hotspot.turn_on(SALOON, "GB")
    assert network.hotspot() == (*SALOON, "10.42.0.1")


@pytest.mark.parametrize("state, cause", [("20 (unavailable)", "unavailable"), (None, "not found")])
def test_an_adapter_that_never_comes_is_named_and_nothing_is_set_up(pi, tmp_path, state, cause):
    pi.install_firmware()
    pi.states = [state]
    with pytest.raises(HotspotError, match=f"not ready after 30 seconds.*{cause}"):
        hotspot.turn_on(SALOON, "GB")
    assert list(tmp_path.iterdir()) == [hotspot.COUNTRIES]
    assert pi.firmware == ("standard", "auto")


@pytest.mark.parametrize("folder", [FOLDER, f"/usr{FOLDER}"])
def test_the_hotspot_holds_19_after_a_restart_until_it_is_removed(pi, capfd, folder):
    pi.install_firmware(folder)
    assert network.room() == (7, 7, 0)
    for _ in range(2):
        hotspot.turn_on(SALOON, "GB")
        assert "Restart the Pi to make room for 19" in capfd.readouterr().out
    assert (pi.firmware, network.room()) == (("minimal", "manual"), (7, 19, 0))
    pi.restart()
    hotspot.turn_on(SALOON, "GB")
    assert "Restart" not in capfd.readouterr().out
    assert network.room() == (19, 19, 0)
    hotspot.turn_off()
    assert "at the next restart" in capfd.readouterr().out
    assert pi.firmware == ("standard", "auto")


@pytest.mark.parametrize("kind", ["standard", "minimal", "wpa3"])
def test_firmware_that_the_owner_chose_before_is_put_back(pi, kind):
    pi.install_firmware()
    pi.choose_firmware(kind)
    hotspot.turn_on(SALOON, "GB")
    assert pi.firmware == ("minimal", "manual")
    hotspot.turn_off()
    assert pi.firmware == (kind, "manual")


def test_firmware_that_the_owner_chose_since_is_left_alone(pi):
    pi.install_firmware()
    hotspot.turn_on(SALOON, "GB")
    pi.choose_firmware("wpa3")
    hotspot.upgrade()
    hotspot.turn_off()
    assert pi.firmware == ("wpa3", "manual")


def test_with_no_choice_of_firmware_the_hotspot_starts_and_says_what_it_holds(capfd):
    hotspot.turn_on(SALOON, "GB")
    assert "holds about 7 phones" in capfd.readouterr().out
    assert network.hotspot().ssid == "Saloon" and network.room() == (7, 7, 0)


def test_an_upgrade_changes_the_firmware_only_if_there_is_a_hotspot(pi, capfd):
    pi.install_firmware()
    hotspot.upgrade()
    assert (pi.firmware, capfd.readouterr().out) == (("standard", "auto"), "")
    hotspot.PROFILE.write_text(hotspot.profile(SALOON))
    hotspot.upgrade()
    assert pi.firmware == ("minimal", "manual")
    assert "Restart the Pi" in capfd.readouterr().out


def test_a_router_takes_the_hotspots_place(pi):
    pi.install_firmware()
    hotspot.turn_on(SALOON, "GB")
    hotspot.use_router(hotspot.choose_router("Wagon", "tumbleweed"))
    assert network.hotspot() == ("Wagon", "tumbleweed", "")
    assert not hotspot.PROFILE.exists() and pi.firmware == ("standard", "auto")
    fresh = hotspot.choose(None, None)
    assert fresh.ssid == "Duelstation" and fresh.password != "tumbleweed"
    hotspot.turn_off()
    assert network.hotspot() is None


@pytest.mark.parametrize("name, password", [("Wagon", None), (None, "tumbleweed")])
def test_a_router_needs_both_its_name_and_its_password(name, password):
    with pytest.raises(HotspotError, match="--router needs"):
        hotspot.choose_router(name, password)
