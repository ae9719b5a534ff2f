"""Builds the recogniser: `python -m models`. Every stage resumes where it stopped."""

import argparse
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import cv2

from duelstation.vision.nets.load import WEIGHTS
from models import card_samples, samples
from models.batches import Batch
from models.card_scenes import make_card_scene
from models.chance import Chance
from models.mining import Miner
from models.scenes import make_scene
from models.workspace import WORK, assets, load, store

_SHARD = 500
_GENTLY = 0.1  # at the full rate, a network loses what it has learnt in a few hundred steps


class Plan(NamedTuple):
    """How one network is trained. Its lists are the totals reached by the end of each round."""

    scene_kind: str
    batches: Callable[[Any, Chance, int], Iterator[Batch]]
    batch_size: int
    steps: list[int]


SCENES = {"indices": [8_000, 20_000, 36_000], "cards": [8_000, 16_000, 20_000]}
PLANS = {
    "readers": Plan("indices", samples.reader_batches, 256, [3_000, 20_000, 60_000]),
    "careful_finder": Plan("indices", samples.careful_finder_batches, 32, [6_000, 30_000, 70_000]),
    "quick_finder": Plan("indices", samples.finder_batches, 32, [6_000, 20_000, 45_000]),
    "outliner": Plan("cards", card_samples.outliner_batches, 24, [5_000, 15_000, 31_000]),
    "fitter": Plan("cards", card_samples.fitter_batches, 96, [4_000, 13_000, 19_000]),
}


def shards(kind: str, scenes: int) -> list[Path]:
    return [WORK / kind / f"{first:06}.pickle" for first in range(0, scenes, _SHARD)]


def make_shard(path: Path, mine: bool) -> None:
    if path.exists():
        return
    first = int(path.stem)
    make = make_card_scene if path.parent.name == "cards" else make_scene
    scenes: list[Any] = [make(assets()[0], seed) for seed in range(first, first + _SHARD)]
    if mine and make is make_scene:
        miner = Miner()
        chance = Chance(first)
        for scene in scenes:
            miner.add_decoys(scene, chance)
    store(scenes, path)
    print(f"scenes of {path.parent.name}: {first + _SHARD}", flush=True)


def train(name: str, paths: list[Path], steps: int, from_shipped: bool, bfloat16: bool) -> None:
    import torch

    from models import networks, training, warm_start

    torch.set_num_threads(max(1, (os.cpu_count() or 1) // len(PLANS)))
    torch.manual_seed(0)
    plan = PLANS[name]
    scenes = [scene for path in paths for scene in load(path)]
    batches = plan.batches(scenes, Chance(steps), plan.batch_size)
    network = getattr(networks, name.title().replace("_", ""))()
    parts = {
        WEIGHTS / f"{file}.onnx": part
        for file, part in networks.shipped_parts(name, network).items()
    }
    checkpoint = WORK / f"{name}.pt"
    if from_shipped and not checkpoint.exists():
        for path, part in parts.items():
            warm_start.load_exported(part, path, torch.from_numpy(next(batches)[0]))
    training.train(network, batches, steps, checkpoint, bfloat16, _GENTLY if from_shipped else 1)
    WEIGHTS.mkdir(exist_ok=True)
    for path, part in parts.items():
        training.export(part, path)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models", description=__doc__)
    parser.add_argument(
        "--from-shipped", action="store_true", help="go on from the weights in the package"
    )
    parser.add_argument(
        "--bfloat16", action="store_true", help="faster on a CPU that has it, far slower on others"
    )
    parser.add_argument("--length", type=float, default=1, help="as a multiple of the usual run")
    parser.add_argument("--only", action="append", choices=PLANS, help="train just this")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    assets()

    def scaled(totals: list[int], number: int) -> int:
        return max(1, round(totals[number] * args.length))

    plans = {name: plan for name, plan in PLANS.items() if name in (args.only or PLANS)}
    options = args.from_shipped, args.bfloat16
    with ProcessPoolExecutor() as pool:
        for number in range(len(SCENES["indices"])):
            paths = {
                p.scene_kind: shards(p.scene_kind, scaled(SCENES[p.scene_kind], number))
                for p in plans.values()
            }
            # Mining needs networks, which a run from nothing has only after its first round.
            make = partial(make_shard, mine=args.from_shipped or number > 0)
            list(pool.map(make, [path for kind in paths.values() for path in kind]))
            jobs = [
                pool.submit(
                    train, name, paths[plan.scene_kind], scaled(plan.steps, number), *options
                )
                for name, plan in plans.items()
            ]
            for job in jobs:
                job.result()


if __name__ == "__main__":
    main()
