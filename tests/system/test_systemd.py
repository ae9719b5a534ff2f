import os
import socket
from types import SimpleNamespace

import pytest

from duelstation.errors import DuelstationError
from duelstation.system.systemd import Watchdog, request_power


@pytest.fixture
def clock():
    return SimpleNamespace(now=100.0)


@pytest.fixture
def manager(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        channel.setblocking(False)
        yield channel


def heard(manager):
    try:
        return [manager.recv(99).decode(), *heard(manager)]
    except BlockingIOError:
        return []


def test_ready_is_said_once_and_then_a_ping_every_two_seconds(manager, clock):
    manager.bind("notify")
    watchdog = Watchdog(lambda: clock.now)
    for _ in range(5):
        watchdog.ping()
        clock.now += 1
    assert watchdog.is_service
    assert heard(manager) == ["READY=1\nWATCHDOG=1", "WATCHDOG=1", "WATCHDOG=1"]


def test_ready_is_said_again_if_it_did_not_arrive(manager, clock):
    watchdog = Watchdog(lambda: clock.now)
    watchdog.ping()
    manager.bind("notify")
    clock.now += 2
    watchdog.ping()
    assert heard(manager) == ["READY=1\nWATCHDOG=1"]


def test_outside_a_service_a_ping_does_nothing(monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    watchdog = Watchdog()
    watchdog.ping()
    assert not watchdog.is_service


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    """The only systemctl on the path is the script that a test gives."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(script):
        (tmp_path / "systemctl").write_text(f"#!/bin/sh\n{script}\n")
        os.chmod(tmp_path / "systemctl", 0o755)

    return install


@pytest.mark.parametrize("ending", ["exit 0", "kill -TERM $$"])
def test_power_is_asked_of_systemctl(systemctl, tmp_path, monkeypatch, ending):
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    systemctl(f'echo "$* $NOTIFY_SOCKET" > "$0.said"; {ending}')
    request_power("reboot")
    assert (tmp_path / "systemctl.said").read_text().split() == ["--no-ask-password", "reboot"]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("echo 'Call to PowerOff failed: Access denied' >&2; exit 1", "denied; run the installer"),
        ("echo 'Failed to connect to bus.' >&2; exit 1", r"^Failed to connect to bus\.$"),
        ("exit 1", "^systemctl poweroff failed"),
        (None, "could not be run: No such file"),
    ],
)
def test_a_refusal_names_its_cause(systemctl, script, message):
    if script:
        systemctl(script)
    with pytest.raises(DuelstationError, match=message):
        request_power("poweroff")
