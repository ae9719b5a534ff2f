"""The cameras that the settings or the command line name, each as a running feed."""

from collections.abc import Callable, Sequence
from functools import partial

from duelstation.devices._feed import Feed
from duelstation.devices.cameras import Camera, Optics, open_camera
from duelstation.settings import Settings


def open_feeds(cameras: Sequence[str | Camera] | None, settings: Settings) -> list[Feed]:
    def opener(camera: str | Camera) -> Callable[[Optics], Camera]:
        return partial(open_camera, camera) if isinstance(camera, str) else lambda _: camera

    optics = Optics(*(settings[f"camera.{name}"] for name in Optics._fields))
    if cameras is None:
        cameras = settings["camera.source"], settings["camera.right_source"]
    return [
        Feed(opener(camera), optics)
        for camera in cameras
        if str(camera).lower() not in ("", "none")
    ]
