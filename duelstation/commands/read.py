"""The `read` command: reads the cards in photographs."""

import time
from argparse import Namespace
from functools import partial
from itertools import count
from pathlib import Path

import cv2
import numpy as np

from duelstation.commands.output import Output, Report, scored
from duelstation.commands.pack import chosen_pack
from duelstation.errors import ImageError, counted, in_a_row
from duelstation.vision import Array, CardReader, Pack, Reading, SeenCard, load_image

_SURE_INK = 40, 170, 30
_UNSURE_INK = 0, 120, 255
_STRAY_INK = 200, 40, 200


def run(args: Namespace, output: Output) -> None:
    cv2.setNumThreads(1)
    output.each_file(args.images, partial(_read, chosen_pack(args), CardReader(), args), "photo")


def _read(pack: Pack, reader: CardReader, args: Namespace, name: str) -> Report:
    image = load_image(name)
    started = time.perf_counter()
    reading = reader.read(image, args.decks, pack)
    ms = round((time.perf_counter() - started) * 1000, 1)
    if args.draw:
        _save(_marked(image, reading), args.draw, Path(name).stem)
    text = " ".join(map(_label, reading.seen)) or "no cards"
    fields: dict[str, object] = {"hand": None, "damage": None}
    if 1 <= len(reading.cards) <= 7:
        words, fields = scored(reading.cards)
        text += f" - {words}"
    if reading.aside:
        text += f"; not in play: {in_a_row(reading.aside)}"
    if foreign := sum(stray.is_foreign for stray in reading.strays):
        text += f"; {counted(foreign, 'card')} of another pack (see --pack)"
    if (reading.cards or reading.aside) and not reading.sure:
        text += " (not sure)"
    found = {"cards": list(map(str, reading.cards)), "aside": reading.aside, "sure": reading.sure}
    return text, {**found, **fields, "ms": ms}


def _label(seen: SeenCard) -> str:
    if seen.is_foreign:
        return "another pack"
    return (seen.aside or str(seen.card)) + ("" if seen.sure else "?")


def _marked(image: Array, reading: Reading) -> Array:
    image = image.copy()
    inks = {seen: _SURE_INK if seen.sure else _UNSURE_INK for seen in reading.seen}
    for seen, ink in (inks | dict.fromkeys(reading.strays, _STRAY_INK)).items():
        size = max(0.45, seen.index_height / 70)
        outlines = [np.rint(outline).astype(np.int32) for outline in seen.outlines]
        cv2.polylines(image, outlines, True, ink, max(1, round(size * 2)), cv2.LINE_AA)
        label = _label(seen)
        place = outlines[0].min(axis=0).tolist()
        for colour, weight in (((0, 0, 0), 6), ((255, 255, 255), 2)):
            thickness = max(1, round(size * weight))
            cv2.putText(image, label, place, cv2.FONT_HERSHEY_SIMPLEX, size, colour, thickness)
    return image


def _save(image: Array, folder: Path, stem: str) -> None:
    """Saves under a free name, since another file could be the photograph itself."""
    paths = (folder / (f"{stem}-{n}.jpg" if n > 1 else f"{stem}.jpg") for n in count(1))
    _, jpeg = cv2.imencode(".jpg", image)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        next(path for path in paths if not path.exists()).write_bytes(jpeg)
    except OSError as error:
        raise ImageError(f"A marked copy cannot be saved in {folder}: {error.strerror}.") from None
