"""The menu's choices, from its buttons through a real socket to the files that root writes."""

import json
import random
import socketserver
import threading

import choices
import hotspot
import pytest

from duelstation.errors import DuelstationError
from duelstation.session.modes import TextPages
from duelstation.session.station.phone_pages import PhonePages
from duelstation.session.station.this_pi import ThisPi, this_pi_row
from duelstation.system import network, outputs, pi_choices
from tests.deploy.test_hotspot import pi  # noqa: F401 (a fixture)
from tests.session.lane import Lane

CONFIG = b"[pi5]\ndtoverlay=nospi10\n"


@pytest.fixture(autouse=True)
def card(tmp_path_factory, monkeypatch, pi):  # noqa: F811
    card = tmp_path_factory.mktemp("card")
    (card / "config.txt").write_bytes(CONFIG)
    (card / "cmdline.txt").write_text("quiet cfg80211.ieee80211_regdom=DE\n")
    (card / "Headphones").mkdir()
    monkeypatch.setattr(choices, "BOOT_CONFIG", card / "config.txt")
    monkeypatch.setattr(choices, "SPEAKER", card / "speaker")
    monkeypatch.setattr(choices, "SOUND_CARDS", card)
    monkeypatch.setattr(choices.os, "sync", lambda: None)
    monkeypatch.setattr(hotspot, "ADAPTER", card)
    monkeypatch.setattr(outputs, "SPEAKER_FILE", choices.SPEAKER)
    monkeypatch.setattr(outputs, "speakers", lambda: {"Headphones": "3.5 mm jack"})
    monkeypatch.setattr(pi_choices, "BOOT", card)
    monkeypatch.setattr(pi_choices, "COUNTRIES", hotspot.COUNTRIES)
    monkeypatch.setattr(pi_choices, "SOCKET", card / "socket")
    return card


@pytest.fixture
def lane(tmp_path_factory):
    class Answer(socketserver.StreamRequestHandler):
        def handle(self):
            self.wfile.write(json.dumps(choices.answer(self.rfile.readline())).encode())

    with (
        socketserver.UnixStreamServer(str(pi_choices.SOCKET), Answer) as server,
        Lane(tmp_path_factory.mktemp("data")) as lane,
    ):
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        this_pi_row(lane.session).action()
        wait_for(lane, ThisPi)
        yield lane
        server.shutdown()


def wait_for(lane, kind):
    lane.wait_until(lambda: isinstance(lane.session.modes.top, kind))


def shown(lane):
    wait_for(lane, ThisPi)
    return {row.label: row.value for row in lane.session.modes.top.rows()}


def test_the_hotspot_is_started_emptied_and_stopped_with_buttons_alone(lane, pi, capfd):  # noqa: F811
    lane.choose("Hotspot")
    assert lane.session.modes.top.list.current.label == "Germany"
    lane.press("PLUS NEXT")
    wait_for(lane, PhonePages)
    assert ("raspi-config", "nonint", "do_wifi_country", "GB") in pi.commands
    first = network.hotspot()
    lane.press("BACK")
    lane.choose("New password")
    lane.press("HIT")
    wait_for(lane, PhonePages)
    assert network.hotspot().ssid == first.ssid and network.hotspot().password != first.password
    assert first.password not in str(capfd.readouterr())
    lane.press("BACK")
    lane.choose("Stop the phones' Wi-Fi")
    lane.press("HIT")
    assert shown(lane)["Hotspot"] == "off" and not hotspot.PROFILE.exists()


@pytest.mark.parametrize("password", ['a "$(id)" \\ b', "short"])
def test_a_routers_name_and_password_are_typed(lane, password):
    lane.choose("Router")
    for text in ("Café --name", password):
        lane.session.modes.top.type(text)
        lane.press("NEXT")
    wait_for(lane, TextPages if password == "short" else PhonePages)
    assert network.hotspot() == (None if password == "short" else ("Café --name", password, ""))


def test_the_speaker_and_the_power_key_are_chosen_and_put_back(lane):
    for presses, speaker, key in (
        ("MINUS NEXT", "3.5 mm jack", "on"),
        ("NEXT", "Automatic", "off"),
    ):
        lane.choose("Speaker")
        lane.press(presses)
        assert shown(lane)["Speaker"] == speaker
        lane.choose("Power key")
        assert shown(lane)["Power key"] == key
    assert choices.BOOT_CONFIG.read_bytes() == CONFIG and not choices.SPEAKER.exists()


def test_the_power_key_is_added_once_and_the_owners_own_is_left():
    for _ in range(2):
        choices.set_power_key(True)
    with_key = choices.BOOT_CONFIG.read_bytes()
    assert with_key.count(b"gpio-shutdown") == 1
    choices.BOOT_CONFIG.write_bytes(with_key.replace(b"\n", b"\r\n"))
    choices.set_power_key(False)
    assert b"gpio-shutdown" not in choices.BOOT_CONFIG.read_bytes()
    theirs = CONFIG + b"dtoverlay=gpio-shutdown,gpio_pin=21\n"
    choices.BOOT_CONFIG.write_bytes(theirs)
    for is_wanted in (True, False):
        choices.set_power_key(is_wanted)
        assert choices.BOOT_CONFIG.read_bytes() == theirs


def test_any_other_request_is_refused_and_changes_nothing(card, tmp_path, pi):  # noqa: F811
    dice = random.Random(1)
    verbs = ["hotspot", "router", "speaker", "serve", "", 1, None]
    values = ["", "..", "../card", "G B", "a\nb", "--help", "\ud800", 7, [], {}]
    lines = [b"", b"\xff", b"[" * 1000, b"[]", b'"power-key"', b'["new-password"]']
    for _ in range(300):
        request = [dice.choice(verbs), *dice.choices(values, k=dice.randint(0, 3))]
        if request != ["speaker", ""]:
            lines.append(json.dumps(request).encode())
    assert all(map(choices.answer, lines))
    assert pi.commands == [] and list(tmp_path.iterdir()) == [hotspot.COUNTRIES]
    assert not choices.SPEAKER.exists()


def test_a_pi_that_does_not_answer_is_a_plain_error():
    with pytest.raises(DuelstationError, match="did not answer"):
        pi_choices.change("power-key")


def test_the_installers_options_make_the_same_choices(monkeypatch, capfd):
    def choose(*words):
        monkeypatch.setattr("sys.argv", ["choices.py", *words])
        choices.main()
        return pi_choices.choices()

    monkeypatch.setattr(choices.signal, "signal", lambda *_: None)
    options = "--country=gb", "--name=Barn", "--password=tumbleweed"
    assert choose("check", *options).wifi is None
    assert choose("wifi", *options).wifi == ("Barn", "tumbleweed", "10.42.0.1")
    assert "Password:  tumbleweed" in capfd.readouterr().out
    assert choose("wifi", "--router", *options[1:]).wifi == ("Barn", "tumbleweed", "")
    assert choose("no-wifi").wifi is None
    assert [choose(word).speaker for word in ("jack", "auto")] == ["Headphones", ""]
