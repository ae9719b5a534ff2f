"""Invented packs, and a stand-in for the recogniser that learns them."""

from types import SimpleNamespace

import cv2
import numpy as np

from duelstation.cards import DECK
from duelstation.session.camera import cameras
from duelstation.vision import Reading, TaughtCard, teaching
from tests.films.packs import HEIGHT, WIDTH, picture_face

WHOLE = [str(card) for card in DECK]


def jpeg(design):
    return cv2.imencode(".jpg", picture_face(design))[1].tobytes()


def lessons(names, design=""):
    return [TaughtCard(name, jpeg(design + name)) for name in names]


def on_a_table(*designs):
    frame = np.full((540, 960, 3), (58, 70, 36), np.uint8)
    for place, design in enumerate(designs):
        left = 480 - 110 * len(designs) + 220 * place
        frame[110 : 110 + HEIGHT, left : left + WIDTH] = picture_face(design)
    return frame


class StandInEyes:
    """Takes the recogniser's place. It sees the design that is `shown`, or the `fault`."""

    def __init__(self, monkeypatch):
        self.shown = self.fault = ""
        monkeypatch.setattr(cameras, "CardReader", lambda: None)
        monkeypatch.setattr(cameras, "LiveReader", self._live_reader)
        monkeypatch.setattr(teaching, "Teacher", lambda reader: self)

    def see(self, frame, name, pack):
        if self.fault or not self.shown:
            return teaching.Lesson(hint=self.fault)
        taught = TaughtCard(name, jpeg(self.shown))
        for other in pack.cards:
            are_jokers = other.card is not None and other.card == taught.card
            if other.jpeg == taught.jpeg and other.name != name and not are_jokers:
                return teaching.Lesson(hint=teaching.TWIN, twin=other.name)
        return teaching.Lesson(taught)

    def _live_reader(self, reader):
        live = SimpleNamespace(reading=Reading(), hint="", brightness=200)
        live.resume = live.restart = live.dismiss = lambda *_: None
        live.see = lambda *_: setattr(live, "hint", self.fault)
        return live
