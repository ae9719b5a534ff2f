"""Screens and speakers to plug in: the kernel's files are made up, and SDL is real."""

import os
import shutil
import threading
import time
from contextlib import suppress

import numpy as np
import pytest

from duelstation.system import outputs, polled

# Every card is a pipe, in the folder that ALSA_CARD names. It opens once it has had a speaker.
_ALSA_CONFIG = """
pcm.default {
    type file
    format raw
    slave.pcm { @func concat strings [ "to_" { @func getenv vars [ ALSA_CARD ] default none } ] }
    file { @func concat strings [ "%s/" { @func getenv vars [ ALSA_CARD ] default none } "/pipe" ] }
}
"""


class Speaker:
    """Reads a pipe a little faster than it would be played. `peak` is the loudest sample yet."""

    def __init__(self, folder):
        # The folder appears with its pipe in it, or a station that is trying would make a file.
        draft = folder.with_suffix(".part")
        draft.mkdir(parents=True)
        os.mkfifo(draft / "pipe")
        draft.rename(folder)
        self._folder, self.peak, self._is_plugged_in = folder, 0, True
        self._pipe = os.open(folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()

    def unplug(self):
        if self._is_plugged_in:
            self._is_plugged_in = False
            self._thread.join()
            shutil.rmtree(self._folder)
            os.close(self._pipe)

    def _listen(self):
        while self._is_plugged_in:
            time.sleep(0.005)
            with suppress(BlockingIOError):
                samples = np.frombuffer(os.read(self._pipe, 2048), np.int16)
                self.peak = max(self.peak, samples.max(initial=0))


class Sockets:
    def __init__(self, folder):
        self.folder, self.speakers = folder, []

    def screen(self, socket, edid=b"", status="connected"):
        folder = outputs.DRM / f"card1-{socket}"
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in ("edid", edid), ("status", f"{status}\n".encode()):
            (folder / "new").write_bytes(content)
            (folder / "new").replace(folder / name)

    def card(self, number, name, *, usb=False, plays=True):
        folder = self.folder / "new"
        (folder / ("pcm0p" if plays else "pcm0c")).mkdir(parents=True)
        (folder / "id").write_text(f"{name}\n")
        if usb:
            (folder / "usbid").write_text("46f4:0002\n")
        folder.rename(outputs.ASOUND / f"card{number}")

    def remove_card(self, number):
        shutil.rmtree(outputs.ASOUND / f"card{number}")

    def speaker(self, card):
        self.speakers.append(Speaker(self.folder / "pipes" / card))
        with (self.folder / "alsa.conf").open("a") as config:
            config.write(f"pcm.to_{card} {{ type null }}\n")
        os.utime(config.name, (len(self.speakers),) * 2)  # or ALSA would not read it again
        return self.speakers[-1]


@pytest.fixture
def sockets(tmp_path, monkeypatch):
    """Name it before `start`, so that the station closes while its speakers still listen."""
    for name in ("DRM", "ASOUND", "SPEAKER_FILE"):
        monkeypatch.setattr(outputs, name, tmp_path / name.lower())
    outputs.ASOUND.mkdir()
    monkeypatch.setattr(polled, "POLL_SECONDS", 0.01)
    (tmp_path / "alsa.conf").write_text(_ALSA_CONFIG % (tmp_path / "pipes"))
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "pipes" / "disk" / "pipe"))
    monkeypatch.delenv("ALSA_CARD", raising=False)
    sockets = Sockets(tmp_path)
    yield sockets
    for speaker in sockets.speakers:
        speaker.unplug()
