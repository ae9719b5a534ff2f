"""The `watch` command: plays videos to the station's live reader, and says which hand locks."""

import time
from argparse import Namespace
from contextlib import closing
from functools import partial
from pathlib import Path

import cv2

from duelstation.commands.output import Output, Report, scored
from duelstation.commands.pack import chosen_pack
from duelstation.devices.videos import frames_of
from duelstation.games.base import show_action
from duelstation.poker import best_five
from duelstation.vision import CardReader, LiveReader, Pack, Wanted


def run(args: Namespace, output: Output) -> None:
    cv2.setNumThreads(1)
    # One card is a cut, which is won by its rank.
    wanted = Wanted(args.cards, args.decks, args.jokers, by_rank=args.cards == 1)
    output.each_file(args.videos, partial(_watch, chosen_pack(args), CardReader(), wanted), "video")


def _watch(pack: Pack, reader: CardReader, wanted: Wanted, name: str) -> Report:
    live = LiveReader(reader)
    locked = None
    number = -1
    seconds = 0.0
    with closing(frames_of(Path(name))) as frames:
        for frame in frames:
            # This thread's time only, since the decoder has threads of its own.
            started = time.thread_time()
            locked = live.see(frame, wanted, pack)
            seconds += time.thread_time() - started
            number += 1
            if locked:
                break
    fields: dict[str, object] = {"cards": None, "hand": None, "damage": None, "frame": None}
    text = f"no lock by frame {number}" + (f" ({live.hint})" if live.hint else "")
    if locked:
        words, score = scored(best_five(locked.cards))
        text = f"{' '.join(show_action(*locked).args)} - {words} (locked on frame {number})"
        fields |= score | {"cards": list(map(str, locked.cards)), "frame": number}
    unsure = sorted(locked.unsure) if locked else []
    fields |= {"aside": live.reading.aside, "unsure": unsure}
    return text, fields | {"hint": live.hint, "ms": round(seconds * 1000, 1)}
