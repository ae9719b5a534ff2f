"""Films the station's screen through a short duel, as the README's animation.

The station is the real one, on mock pins. Its camera sees drawn cards, which it has to read.
"""

import argparse
import os
import tempfile
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", GPIOZERO_PIN_FACTORY="mock")

import pygame
from PIL import Image

from duelstation.cards import parse_cards
from duelstation.evening import Player
from models.chance import Chance
from models.stage import Place, Stage
from tests.films.drawn import DrawnDeck, room
from tests.films.projector import Projector
from tests.station.driver import Driver

_FRAME_MS = 60
_THROWS = [
    ("Ks Kh Kd 4c 4s", "HIT"),
    ("6s Th Qc Qs 3d", "DODGE"),
    ("9c 9d 2h 2s Jd", "HIT"),
    ("2h 5h 8h Jh 9h", "HIT"),
    ("As Ad 7c 3s Td", "HIT"),
]
_IN_VIEW = Place(640, 380)


class Film:
    def __init__(self, data, size):
        chance = Chance(2)
        self._stage = Stage(room(chance), chance)
        self._camera = Projector()
        self._camera.frames.put(self._stage.shoot())
        self.station = Driver(data, [self._camera], size)
        self.frames = []

    def play(self):
        station = self.station
        evening = station.session.evening
        evening.roster.put([Player("Doc", deck=26), Player("Zoë", deck=25)])
        evening.queue.add("Doc", "Zoë")
        evening.queue.add("Maud", "Calamity Quill")
        station.settle()
        station.wait_for("The camera is ready")
        station.press("NEXT")
        self._wait(1.2)
        station.press("NEXT", pause=0)
        self._wait(3.3)
        station.press("NEXT", pause=0)
        station.wait(2)
        self._wait(1.3)
        for hand, call in _THROWS:
            self._throw(parse_cards(hand), call)
        assert station.fight.over
        self._wait(5)

    def _throw(self, cards, call):
        stage = self._stage
        fan = DrawnDeck().fan(cards, 70)
        self._roll(stage.bring(fan, _IN_VIEW))
        self._roll(stage.hold(fan, _IN_VIEW, 20, tremor=1))
        assert set(self.station.fight.throw.cards) == set(cards)
        self._roll(stage.take_away(fan, _IN_VIEW))
        while self.station.session.view.show.banner:
            self._take_frame()
        self.station.press(call, pause=0)
        self._wait(1.5)

    def _wait(self, seconds):
        self._roll([self._stage.shoot()])
        for _ in range(round(seconds * 1000 / _FRAME_MS)):
            self._take_frame()

    def _roll(self, camera_frames):
        for frame in camera_frames:
            self._camera.project(frame, self.station.session.cameras)
            self._take_frame()

    def _take_frame(self):
        self.station.now += _FRAME_MS / 1000
        self.station.settle()
        screen = self.station.canvas.surface
        pixels = pygame.image.tobytes(screen, "RGB")
        self.frames.append(Image.frombytes("RGB", screen.get_size(), pixels))


def save_animation(frames, path):
    """One palette for all, so that the file holds only what changes from frame to frame."""
    samples = frames[::12]
    (width, height) = frames[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for place, frame in enumerate(samples):
        strip.paste(frame, (0, place * height))
    palette = strip.quantize(96, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=_FRAME_MS, loop=0)


def main():
    parser = argparse.ArgumentParser("python -m tests.films.show", description=__doc__)
    parser.add_argument("--size", nargs=2, type=int, default=(800, 480), metavar=("W", "H"))
    parser.add_argument("--frames", type=Path, metavar="DIR", help="save each frame there instead")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        film = Film(Path(data), tuple(options.size))
        try:
            film.play()
        finally:
            film.station.close()
    if options.frames:
        options.frames.mkdir(parents=True, exist_ok=True)
        for number, frame in enumerate(film.frames):
            frame.save(options.frames / f"{number:03}.jpg", quality=92)
    else:
        save_animation(film.frames, Path(__file__).parents[2] / "docs" / "images" / "duel.gif")


if __name__ == "__main__":
    main()
