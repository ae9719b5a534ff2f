import errno
import os

import pytest

DUEL = "fighter {} 52; fighter {} 52; first {}; hand royal_flush; hit"


@pytest.fixture
def stick(tmp_path, monkeypatch):
    (tmp_path / "stick").mkdir()
    monkeypatch.setenv("DUELSTATION_STICK", str(tmp_path / "stick"))
    return tmp_path / "stick"


@pytest.fixture
def failing_sync(monkeypatch):
    """Makes the nth sync of anything in a folder fail, which is where a stick reports a fault."""
    real = os.fsync

    def fail(folder, nth, code=errno.EIO):
        seen = []

        def fsync(file):
            number = file if isinstance(file, int) else file.fileno()
            if os.readlink(f"/proc/self/fd/{number}").startswith(str(folder)):
                seen.append(number)
                if len(seen) == nth:
                    raise OSError(code, os.strerror(code))
            real(file)

        monkeypatch.setattr(os, "fsync", fsync)

    return fail


def play(station, winner, loser):
    station.open_game(DUEL.format(winner, loser, winner))
    station.screen.leave()
    station.settle()


def everything_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}
