import logging
import signal
from argparse import Namespace

from duelstation.errors import DuelstationError
from duelstation.station import Station


def run(args: Namespace) -> int:
    if args.camera and len(args.camera) > 2:
        raise DuelstationError("Give --camera once, or twice for the left and the right.")
    logging.basicConfig(format="%(message)s")
    with Station(
        args.data, cameras=args.camera, size=args.size, fullscreen=args.fullscreen
    ) as station:
        signal.signal(signal.SIGTERM, lambda *_: station.stop())
        station.run()
    return 0
