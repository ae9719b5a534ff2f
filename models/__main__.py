"""Builds the recogniser: `python -m models`. Every stage resumes where it stopped."""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2

from duelstation.vision.inputs import CROP_HEIGHT, CROP_WIDTH
from duelstation.vision.networks import WEIGHTS
from models.chance import Chance
from models.mining import Miner
from models.samples import finder_batches, reader_batches
from models.scenes import Scene, make_scene
from models.workspace import WORK, assets, load, store

_SHARD = 500
_FINDER_BATCH = 32
_READER_BATCH = 160


class Round(NamedTuple):
    """Totals reached by the end of a round of training."""

    scenes: int
    finder_steps: int
    reader_steps: int


ROUNDS = [
    Round(10_000, 9_000, 5_500),
    Round(20_000, 27_000, 16_000),
    Round(30_000, 48_000, 28_000),
    Round(36_000, 69_000, 40_000),
]


def _shards(scenes: int) -> list[Path]:
    return [WORK / "scenes" / f"{first:06}.pickle" for first in range(0, scenes, _SHARD)]


def _make_shard(path: Path, mine: bool) -> None:
    if not path.exists():
        first = int(path.stem)
        scenes = [make_scene(assets()[0], seed) for seed in range(first, first + _SHARD)]
        if mine:
            miner = Miner()
            chance = Chance(first)
            for scene in scenes:
                miner.add_decoys(scene, chance)
        store(scenes, path)
        print(f"scenes {first + _SHARD}", flush=True)


def _train(name: str, goal: Round, older_scenes: int, args: argparse.Namespace) -> None:
    import torch

    from models import networks, training, warm_start

    torch.set_num_threads(max(1, (os.cpu_count() or 1) // 2))
    torch.manual_seed(0)
    scenes: list[Scene] = [scene for path in _shards(goal.scenes) for scene in load(path)]
    # The newest scenes hold the mistakes that the networks make now.
    scenes += scenes[older_scenes:] + [scene for scene in scenes if scene.is_hard]
    checkpoint = WORK / f"{name}.pt"
    target = WEIGHTS / f"{name}.onnx"
    network: networks.Finder | networks.Reader
    if name == "finder":
        network = networks.Finder()
        steps = goal.finder_steps
        shape = (1, 1, 64, 64)
        batches = finder_batches(scenes, Chance(steps), _FINDER_BATCH)
    else:
        network = networks.Reader()
        steps = goal.reader_steps
        shape = (1, 3, CROP_HEIGHT, CROP_WIDTH)
        batches = reader_batches(scenes, Chance(steps), _READER_BATCH)
    if args.from_shipped and not checkpoint.exists():
        warm_start.load_exported(network, target, torch.from_numpy(next(batches)[0]))
    training.train(network, batches, steps, checkpoint, args.bfloat16)
    WEIGHTS.mkdir(exist_ok=True)
    training.export(network, checkpoint, shape, target)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models", description=__doc__)
    parser.add_argument(
        "--from-shipped", action="store_true", help="go on from the weights in the package"
    )
    parser.add_argument(
        "--bfloat16", action="store_true", help="faster on a CPU that has it, far slower on others"
    )
    parser.add_argument("--length", type=float, default=1, help="as a multiple of the usual run")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    assets()
    older_scenes = 0
    with ProcessPoolExecutor() as pool:
        for totals in ROUNDS:
            goal = Round(*(max(1, round(total * args.length)) for total in totals))
            # Mining needs networks, which a run from nothing has only after its first round.
            make_shard = partial(_make_shard, mine=args.from_shipped or older_scenes > 0)
            list(pool.map(make_shard, _shards(goal.scenes)))
            train = partial(_train, goal=goal, older_scenes=older_scenes, args=args)
            list(pool.map(train, ["finder", "reader"]))
            older_scenes = goal.scenes


if __name__ == "__main__":
    main()
