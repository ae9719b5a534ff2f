import time
from argparse import Namespace
from itertools import count
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from duelstation._commands.output import Output, scored
from duelstation.errors import ImageError
from duelstation.vision import Array, CardReader, Reading, load_image

_MANY_FILES = 5
_SURE_INK, _UNSURE_INK = (40, 170, 30), (0, 120, 255)


def run(args: Namespace) -> int:
    cv2.setNumThreads(1)
    output, reader = Output(args.json), CardReader()
    hidden = True if len(args.images) < _MANY_FILES else None  # None: shown on a terminal
    for name in tqdm(args.images, unit="photo", leave=False, disable=hidden):
        try:
            image = load_image(name)
            started = time.perf_counter()
            reading = reader.read(image, args.decks)
            ms = round((time.perf_counter() - started) * 1000, 1)
            if args.draw:
                _save(_marked(image, reading), args.draw, Path(name).stem)
        except ImageError as error:
            with tqdm.external_write_mode():
                output.error(str(error), file=name)
        else:
            with tqdm.external_write_mode():
                _report(output, name, reading, ms)
    return output.status


def _report(output: Output, name: str, reading: Reading, ms: float) -> None:
    text = " ".join(f"{seen.card}{'?' * (not seen.sure)}" for seen in reading.seen) or "no cards"
    fields: dict[str, object] = {"hand": None, "damage": None}
    if 1 <= len(reading.cards) <= 7:
        words, fields = scored(reading.cards)
        text += f" - {words}"
    text += " (not sure)" * (bool(reading.cards) and not reading.sure)
    cards = list(map(str, reading.cards))
    output.result(f"{name}: {text}", file=name, cards=cards, sure=reading.sure, **fields, ms=ms)


def _marked(image: Array, reading: Reading) -> Array:
    image = image.copy()
    for seen in reading.seen:
        ink, size = _SURE_INK if seen.sure else _UNSURE_INK, max(0.45, seen.index_height / 70)
        outlines = [np.rint(outline).astype(np.int32) for outline in seen.outlines]
        cv2.polylines(image, outlines, True, ink, max(1, round(size * 2)), cv2.LINE_AA)
        label, place = f"{seen.card}{'?' * (not seen.sure)}", outlines[0].min(axis=0).tolist()
        for colour, weight in (((0, 0, 0), 6), ((255, 255, 255), 2)):
            thickness = max(1, round(size * weight))
            cv2.putText(image, label, place, cv2.FONT_HERSHEY_SIMPLEX, size, colour, thickness)
    return image


def _save(image: Array, folder: Path, stem: str) -> None:
    """Never over another file, which could be the photograph itself."""
    names = (folder / f"{stem}{f'-{n}' * (n > 1)}.jpg" for n in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        next(name for name in names if not name.exists()).write_bytes(
            cv2.imencode(".jpg", image)[1]
        )
    except OSError as error:
        raise ImageError(f"A marked copy cannot be saved in {folder}: {error.strerror}.") from None
