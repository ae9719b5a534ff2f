"""The computer's own voice: Windows's, a Mac's, or espeak-ng.

Each is given its words as data, and never as part of a command or a script.
"""

import io
import os
import shutil
import subprocess
import sys
import tempfile
import wave
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

Voice = Callable[[str], bytes]  # gives a WAV file, or raises OSError or SubprocessError

_ESPEAK_OPTIONS = "-v", "en-us+f3", "-s", "170", "-z", "--stdin", "--stdout"
_POWERSHELL_OPTIONS = "-NoProfile", "-NonInteractive", "-Command"
_POWERSHELL_SCRIPT = (
    "Add-Type -AssemblyName System.Speech;"
    "$voice = New-Object System.Speech.Synthesis.SpeechSynthesizer;"
    "$voice.SetOutputToWaveFile($env:DUELSTATION_WAVE);"
    "$voice.Speak($env:DUELSTATION_WORDS);"
    "$voice.Dispose()"
)
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_LOUDEST = 30000
_SILENCE = 0.01  # of the loudest sample
_GIVE_UP_SECONDS = 15  # PowerShell's first start of the day is slow


def system_voice() -> Voice | None:
    own = {"win32": ("powershell", _windows), "darwin": ("say", _mac)}
    name, speak = own.get(sys.platform, ("espeak-ng", _espeak))
    program = shutil.which(name)
    return partial(speak, program) if program else None


def _run(command: list[str], words: str, **variables: str) -> bytes:
    return subprocess.run(
        command,
        input=words.encode(),
        env=os.environ | variables,
        capture_output=True,
        check=True,
        timeout=_GIVE_UP_SECONDS,
        creationflags=_NO_CONSOLE,
    ).stdout


def _espeak(program: str, words: str) -> bytes:
    return _run([program, *_ESPEAK_OPTIONS], words)


def _mac(program: str, words: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "words.wav")
        _run([program, "-o", str(file), "--data-format=LEI16@22050"], words)
        return _levelled(file)


def _windows(program: str, words: str) -> bytes:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file = Path(folder, "words.wav")
        command = [program, *_POWERSHELL_OPTIONS, _POWERSHELL_SCRIPT]
        # Unlike its input, a variable needs no agreement on an encoding.
        _run(command, "", DUELSTATION_WORDS=words, DUELSTATION_WAVE=str(file))
        return _levelled(file)


def _levelled(file: Path) -> bytes:
    """At full volume, and without the silence at its ends, since a name is part of a sentence."""
    try:
        with wave.open(str(file)) as spoken:
            form = spoken.getparams()
            samples = np.frombuffer(spoken.readframes(form.nframes), np.int16).astype(float)
    except (wave.Error, EOFError, ValueError):
        return b""
    if (form.nchannels, form.sampwidth) != (1, 2):
        return file.read_bytes()
    if not samples.any():
        return b""
    samples /= abs(samples).max()
    heard = np.flatnonzero(abs(samples) > _SILENCE)
    levelled = io.BytesIO()
    with wave.open(levelled, "wb") as result:
        result.setparams(form)
        result.writeframes((_LOUDEST * samples[heard[0] : heard[-1] + 1]).astype(np.int16).data)
    return levelled.getvalue()
