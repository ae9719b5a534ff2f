"""Finds where the networks see an index that is not there, for the next round to study."""

import cv2

from duelstation.vision.frames.picture import to_grey
from duelstation.vision.nets.indices import IndexFinder, IndexReader
from duelstation.vision.seen.pose import Pose
from models.chance import Chance
from models.scenes import SCENE_SIZE, Scene, is_clear_of

_FAR_SIZES, _NEAR_SIZES = (48, 80, 128), (192, 288, 400, 512)


class Miner:
    def __init__(self) -> None:
        self._finders = {size: IndexFinder(is_careful=False) for size in _FAR_SIZES + _NEAR_SIZES}
        self._reader = IndexReader("quick_reader", batch=2)

    def add_decoys(self, scene: Scene, chance: Chance) -> None:
        image = scene.image()
        found = []
        for size in (chance.choice(_FAR_SIZES), chance.choice(_NEAR_SIZES)):
            grey = cv2.resize(to_grey(image), (size, size), interpolation=cv2.INTER_AREA)
            scale = SCENE_SIZE / size
            for score, (x, y, angle, height) in self._finders[size].find(grey, 0.15):
                pose = Pose((x + 0.5) * scale - 0.5, (y + 0.5) * scale - 0.5, angle, height * scale)
                found.append((score, pose))
        legible = [index for index in scene.indices if index.rank_seen >= 0.35]
        found.sort(reverse=True)
        mistakes = [pose for _, pose in found if is_clear_of(pose, legible)][:6]
        belief = [corner.presence for corner in self._reader.read(image, mistakes)]
        worst = sorted(zip(belief, mistakes, strict=True), reverse=True)
        hard = [pose for place, (presence, pose) in enumerate(worst) if place < 2 or presence > 0.1]
        scene.decoys = hard or scene.decoys[:1]
        scene.is_hard = max(belief, default=0) > 0.6
