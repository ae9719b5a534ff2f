"""Power, heat and space, on a made-up /sys and a made-up vcgencmd."""

import shutil
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from duelstation.cards import format_cards
from duelstation.doctor import machine, monitor, storage
from duelstation.doctor.finding import Verdict
from duelstation.doctor.monitor import Monitor
from duelstation.system import sensors
from duelstation.vision import CardReader
from duelstation.vision.nets import load
from tests.devices.faulty import wait_until


@pytest.fixture
def board(tmp_path, monkeypatch):
    def write(path, text):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(f"{text}\n")

    def board(heat=None, alarm=None, report=None, free=None, zone="cpu-thermal"):
        if heat is not None:
            write("class/thermal/thermal_zone0/type", zone)
            write("class/thermal/thermal_zone0/temp", heat)
        if alarm is not None:
            write("class/hwmon/hwmon0/name", "cpu_thermal")
            write("class/hwmon/hwmon1/name", "rpi_volt")
            write("class/hwmon/hwmon1/in0_lcrit_alarm", alarm)
        if report is not None:
            write("bin/vcgencmd", f'#!/bin/sh\n[ "$1" = get_throttled ] && echo "{report}"')
            (tmp_path / "bin/vcgencmd").chmod(0o755)
        if free is not None:
            monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free * 10**6))

    monkeypatch.setattr(sensors, "SYSFS", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return board


@pytest.mark.parametrize(
    ("readings", "verdict", "words"),
    [
        ({}, Verdict.UNCHECKED, "no Raspberry Pi"),
        ({"report": "Can't open device file: /dev/vcio"}, Verdict.UNCHECKED, "no Raspberry Pi"),
        ({"alarm": 0}, Verdict.GOOD, "good now"),
        ({"alarm": 0, "report": "throttled=0x80000"}, Verdict.GOOD, "has not dipped"),
        ({"alarm": 0, "report": "throttled=0x50000"}, Verdict.FAILED, "has dipped"),
        ({"alarm": 1}, Verdict.FAILED, "low now. Charge"),
        ({"report": "throttled=0x50005"}, Verdict.FAILED, "low now"),
    ],
)
def test_power(board, readings, verdict, words):
    board(**readings)
    finding = machine.check_power()
    assert finding.verdict is verdict and words in finding.detail


@pytest.mark.parametrize(
    ("readings", "verdict", "words"),
    [
        ({"heat": 79900}, Verdict.GOOD, "at 79 C"),
        ({"heat": 82300}, Verdict.FAILED, "heat sink"),
        ({"heat": "unknown"}, Verdict.UNCHECKED, "no Raspberry Pi"),
        ({"heat": 95000, "zone": "x86_pkg_temp"}, Verdict.UNCHECKED, "no Raspberry Pi"),
    ],
)
def test_heat(board, readings, verdict, words):
    board(**readings)
    finding = machine.check_heat()
    assert finding.verdict is verdict and words in finding.detail


def test_space(board, tmp_path):
    board(free=99)
    assert not storage.check_space(tmp_path).ok
    board(free=100)
    assert storage.check_space(tmp_path).ok


def test_the_monitor_warns_and_clears_but_a_dip_lingers(board, tmp_path, monkeypatch):
    monkeypatch.setattr(monitor, "POLL_SECONDS", 0.01)
    now = 0
    board(heat=85000, alarm=1, free=3)
    with closing(Monitor(tmp_path / "not" / "made", lambda: now)) as watch:
        wait_until(lambda: watch.warnings == ("Low voltage", "Too hot", "Disk nearly full"))
        board(heat=50000, alarm=0, free=5000)
        wait_until(lambda: watch.warnings == ("Low voltage",))
        now += monitor.DIP_SHOWN_SECONDS
        wait_until(lambda: watch.warnings == ())
    assert "monitor" not in [thread.name for thread in threading.enumerate()]


def test_the_monitor_is_silent_without_sensors(board, tmp_path):
    board(free=5000)
    with closing(Monitor(tmp_path)) as watch:
        assert watch.poll() == ()


def test_a_damaged_network_is_noticed_though_the_test_hand_does_not_need_it(
    fan, monkeypatch, tmp_path
):
    assert {path.stem for path in load.WEIGHTS.iterdir()} == set(load.NAMES)
    monkeypatch.setattr(load, "WEIGHTS", shutil.copytree(load.WEIGHTS, tmp_path / "weights"))
    (load.WEIGHTS / "fitter.onnx").write_bytes(b"spoilt")
    assert not machine.check_model(fan(format_cards(machine.TEST_HAND))).ok


def test_the_model_fails_if_it_misreads_crawls_or_breaks(fan, monkeypatch):
    assert "was read as As" in machine.check_model(fan("As")).detail
    monkeypatch.setattr(machine, "SLOWEST_MS", 0)
    picture = fan(format_cards(machine.TEST_HAND))
    assert "too slow" in machine.check_model(picture).detail
    monkeypatch.setattr(CardReader, "read", lambda *_: 1 / 0)
    finding = machine.check_model(picture)
    assert not finding.ok and "division by zero" in finding.detail
