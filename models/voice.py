"""Renders the station's phrases as clips, and checks them: `python -m models.voice`.

Piper speaks each phrase. Whisper then listens to the finished clips, and any phrase that it
mishears is spoken again. With --check nothing is rendered.
"""

import argparse
import re
from collections.abc import Callable

import numpy as np
import soundfile
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from duelstation.devices.clips import CLIP_FOLDER
from duelstation.games.spoken import number_words
from duelstation.vision import Array
from models.phrases import BRISK, PHRASES

_VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"  # LJ Speech is public domain
_LISTENER = "openai/whisper-base"
_RATE = 22050
_LISTENING_RATE = 16000
_PAUSE = 0.16
_BRISK_PAUSE = 0.04
_BRISK_TAKES = 3  # of which the shortest is kept
_AT_A_TIME = 8  # Whisper always works on 30 seconds, so it is given several phrases at once
_ATTEMPTS = 8


def _speaker() -> Callable[[str], None]:
    hf_hub_download("rhasspy/piper-voices", f"{_VOICE}.json")
    voice = PiperVoice.load(hf_hub_download("rhasspy/piper-voices", _VOICE))

    def take(name: str) -> Array:
        length = 0.9 if name in BRISK else 1.08
        style = SynthesisConfig(length_scale=length, noise_scale=0.5, noise_w_scale=0.6)
        chunks = voice.synthesize(PHRASES[name], style)
        audio = np.concatenate([chunk.audio_float_array for chunk in chunks])
        loud = np.flatnonzero(np.abs(audio) > 0.015)
        return audio[max(0, loud[0] - 1500) : loud[-1] + 600] * 0.9

    def render(name: str) -> None:
        audio = min((take(name) for _ in range(_BRISK_TAKES if name in BRISK else 1)), key=len)
        seconds = _BRISK_PAUSE if name in BRISK else _PAUSE
        pause = np.zeros(int(seconds * _RATE) * PHRASES[name].endswith((".", "!", "?")))
        path = CLIP_FOLDER / f"{name}.ogg"
        soundfile.write(path, np.append(audio, pause), _RATE, compression_level=0.9)

    return render


def _listener() -> Callable[[list[str]], str]:
    processor = WhisperProcessor.from_pretrained(_LISTENER)
    model = WhisperForConditionalGeneration.from_pretrained(_LISTENER)

    def listen(names: list[str]) -> str:
        gap = np.zeros(_RATE // 2)
        clips = (soundfile.read(CLIP_FOLDER / f"{name}.ogg") for name in names)
        audio = np.concatenate([np.append(samples, gap) for samples, _ in clips])
        features = processor(_resampled(audio), sampling_rate=_LISTENING_RATE, return_tensors="pt")
        tokens = model.generate(features.input_features, language="en", max_length=100)
        return str(processor.batch_decode(tokens, skip_special_tokens=True)[0])

    return listen


def _resampled(audio: Array) -> Array:
    count = len(audio) * _LISTENING_RATE // _RATE
    return np.fft.irfft(np.fft.rfft(audio), count) * count / len(audio)


def _words(text: str) -> str:
    """Without case, punctuation, digits, or the "and" that digits leave out."""

    def spelt(digits: re.Match[str]) -> str:
        hundreds, rest = divmod(int(digits[0]) % 1000, 100)
        start = f"{number_words(hundreds)} hundred" * bool(hundreds)
        return f" {start} {number_words(rest) * bool(rest)} "

    words = re.findall("[a-z]+", re.sub("[0-9]+", spelt, text.lower()))
    return f" {' '.join(words)} ".replace(" and ", " ")


def _misheard(names: list[str], listen: Callable[[list[str]], str]) -> list[str]:
    # Interleaved, so that no number can be guessed from the one before it.
    groups = -(-len(names) // _AT_A_TIME)
    missed = []
    for group in (names[start::groups] for start in range(groups)):
        heard = listen(group)
        wrong = [name for name in group if _words(PHRASES[name]) not in _words(heard)]
        # Whisper sometimes gives up on a whole group, which says nothing about its clips.
        if len(wrong) > len(group) / 2 > 1:
            wrong = [name for name in wrong if _misheard([name], listen)]
        missed += wrong
        if wrong:
            print(f"{[PHRASES[name] for name in wrong]} not in: {heard}", flush=True)
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.voice", description=__doc__)
    parser.add_argument("--check", action="store_true", help="only listen to the present clips")
    parser.add_argument("--missing", action="store_true", help="render only what has no clip")
    parser.add_argument("clips", nargs="*", help="render only these, by name")
    args = parser.parse_args()
    listen = _listener()
    names = list(PHRASES)
    if not args.check:
        CLIP_FOLDER.mkdir(exist_ok=True)
        render = _speaker()
        unclear = args.clips or names
        if args.missing:
            unclear = [name for name in names if not (CLIP_FOLDER / f"{name}.ogg").exists()]
        for _ in range(_ATTEMPTS):
            for name in unclear:
                render(name)
            unclear = _misheard(unclear, listen)
    # In another order, so that this hearing is not one that the clips were chosen by.
    missed = _misheard(sorted(names, key=lambda name: name[::-1]), listen)
    size = sum(path.stat().st_size for path in CLIP_FOLDER.glob("*.ogg")) / 1e6
    print(f"{len(names) - len(missed)} of {len(names)} phrases heard word for word; {size:.2f} MB.")


if __name__ == "__main__":
    main()
