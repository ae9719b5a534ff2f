"""A Mac's and Windows's voices, against stand-ins for `say` and PowerShell."""

import io
import shutil
import subprocess
import sys
import wave
from pathlib import Path

import numpy as np
import pytest

from duelstation.devices.system_voice import system_voice

WORDS = "Zoë O'Hara $(x)"


def wave_of(samples):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes(np.array(samples, np.int16).tobytes())
    return file.getvalue()


@pytest.mark.parametrize("system", ["darwin", "win32"])
@pytest.mark.parametrize(
    ("written", "given"),
    [
        (wave_of([0, 1, 1000, 0, -500, 2, 0]), wave_of([30000, 0, -15000])),
        (wave_of([0, 0]), b""),
        (b"not a sound", b""),
    ],
    ids=["speech", "silence", "rubbish"],
)
def test_words_go_as_data_and_come_back_loud_and_trimmed(monkeypatch, system, written, given):
    def run(command, input, env, **_):
        assert "Hara" not in " ".join(command)
        if command[0] == "say":
            words, file = input.decode(), command[command.index("-o") + 1]
        else:
            words, file = env["DUELSTATION_WORDS"], env["DUELSTATION_WAVE"]
        assert words == WORDS
        Path(file).write_bytes(written)
        return subprocess.CompletedProcess(command, 0, b"")

    monkeypatch.setattr(shutil, "which", str)
    monkeypatch.setattr(subprocess, "run", run)
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(sys, "platform", system)
        voice = system_voice()
    assert voice(WORDS) == given
