"""How the station's process ends, which the launchers put into words."""

import signal

import pytest

from duelstation.station import Station


def test_a_crash_has_another_status_than_a_refusal(cli, monkeypatch, caplog, tmp_path):
    monkeypatch.setattr(Station, "__init__", lambda *_, **__: 1 / 0)
    assert cli("--data", tmp_path).status == 70
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="Windows has no such signal")
@pytest.mark.parametrize("under_nohup", [False, True])
def test_a_closed_terminal_stops_the_station(cli, pins, monkeypatch, tmp_path, under_nohup):
    def hang_up(station):
        signal.raise_signal(signal.SIGHUP)
        still_running.append(station.session.is_running)

    still_running = []
    monkeypatch.setattr(Station, "run", hang_up)
    before = {number: signal.getsignal(number) for number in (signal.SIGHUP, signal.SIGTERM)}
    signal.signal(signal.SIGHUP, signal.SIG_IGN if under_nohup else lambda *_: None)
    status = cli("--data", tmp_path, "--camera", "none").status
    for number, handler in before.items():
        signal.signal(number, handler)
    assert (status, still_running) == (0, [under_nohup])
