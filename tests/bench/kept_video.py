"""Whether `watch` reads a kept video as the station read its frames, and what one costs to keep.

    python -m tests.bench.kept_video PHOTOS

PHOTOS is the outside photographs' folder, whose live.py makes the frames.
"""

import runpy
import sys
import tempfile
from collections import Counter
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path

from duelstation.devices.videos import frames_of
from duelstation.poker import best_five, evaluate
from duelstation.session.camera.kept_videos import KeptVideos, jpeg_of
from duelstation.vision import CardReader, LiveReader, Wanted

_EVERY = 3


def hand_in(frames, cards, reader):
    live = LiveReader(reader)
    locks = filter(None, (live.see(frame, Wanted(len(cards), jokers=2)) for frame in frames))
    return next((evaluate(best_five(locked.cards)) for locked in locks), None)


def kept(frames, folder):
    jpegs = [Future() for _ in frames]
    for jpeg, frame in zip(jpegs, frames, strict=True):
        jpeg.set_result(jpeg_of(frame))
    with closing(KeptVideos(folder, {"video.limit_mb": 200})) as videos:
        videos.keep("trial", jpegs)
    return max(folder.iterdir())


def main(photos):
    live = runpy.run_path(str(photos / "live.py"))
    reader = CardReader()
    rows = live["hands"]([photos / "labels.tsv", photos / "fans" / "labels.tsv"])[::_EVERY]
    for look in "lit", "lantern":
        totals = Counter()
        with tempfile.TemporaryDirectory() as folder:
            for seed, row in enumerate(rows):
                cards = row["cards"].split()
                frames = list(live["frames"](row["path"], cards, live["LOOKS"][look], seed))
                video = kept(frames, Path(folder))
                hands = [hand_in(each, cards, reader) for each in (frames, frames_of(video))]
                totals.update(same=hands[0] == hands[1], frames=len(frames))
                totals.update(size=video.stat().st_size)
        size = 40 * totals["size"] / totals["frames"] / 10**6
        print(f"{look}: the same hand in {totals['same']} of {len(rows)}; {size:.1f} MB for 4 s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
