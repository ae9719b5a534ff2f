import time
from argparse import Namespace
from contextlib import closing
from pathlib import Path

import cv2
from tqdm import tqdm

from duelstation._commands.output import Output, scored
from duelstation.devices.videos import frames_of
from duelstation.errors import CameraError
from duelstation.poker import best_five
from duelstation.vision import CardReader, LiveReader, Locked, Wanted

_MANY_FILES = 3


def run(args: Namespace) -> int:
    cv2.setNumThreads(1)
    output, reader = Output(args.json), CardReader()
    # One card is a cut, which is won by its rank.
    wanted = Wanted(args.cards, args.decks, args.jokers, by_rank=args.cards == 1)
    hidden = True if len(args.videos) < _MANY_FILES else None  # None: shown on a terminal
    for name in tqdm(args.videos, unit="video", leave=False, disable=hidden):
        live = LiveReader(reader)
        try:
            locked, frames, seconds = _watch(Path(name), live, wanted)
        except CameraError as error:
            with tqdm.external_write_mode():
                output.error(str(error), file=name)
        else:
            with tqdm.external_write_mode():
                _report(output, name, locked, frames, live.hint, round(seconds * 1000, 1))
    return output.status


def _watch(path: Path, live: LiveReader, wanted: Wanted) -> tuple[Locked | None, int, float]:
    """The lock if there is one, the frames that it took, and their CPU time in seconds."""
    count, seconds = 0, 0.0
    with closing(frames_of(path)) as frames:
        for frame in frames:
            # This thread's time only, since the decoder has threads of its own.
            started = time.thread_time()
            locked = live.see(frame, wanted)
            count, seconds = count + 1, seconds + time.thread_time() - started
            if locked:
                return locked, count, seconds
    return None, count, seconds


def _report(
    output: Output, name: str, locked: Locked | None, frames: int, hint: str, ms: float
) -> None:
    fields: dict[str, object] = {"cards": None, "hand": None, "damage": None, "frame": None}
    unsure = sorted(locked.unsure) if locked else []
    if locked:
        words, score = scored(best_five(locked.cards))
        cards = [f"{card}{'?' * (place in unsure)}" for place, card in enumerate(locked.cards)]
        text = f"{' '.join(cards)} - {words} (locked on frame {frames - 1})"
        fields |= score | {"cards": list(map(str, locked.cards)), "frame": frames - 1}
    else:
        text = f"no lock by frame {frames - 1}" + (f" ({hint})" if hint else "")
    output.result(f"{name}: {text}", file=name, **fields, unsure=unsure, hint=hint, ms=ms)
