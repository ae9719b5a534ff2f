"""An evening's duel from every source of proposals. It runs in a process with no pygame in it."""

import sys
import time
from contextlib import closing
from pathlib import Path

import cv2

from duelstation.devices.buttons import Button, Press
from duelstation.devices.driver import Optics
from duelstation.devices.feed import open_feeds
from duelstation.evening.changes import AddChallenge, AddPlayer, Credit
from duelstation.session import Remote
from duelstation.session.huckster.draft import Draft
from duelstation.session.view import Glow
from tests.session.lane import Lane


class Stand:
    def __init__(self, frame):
        self.frame = frame

    def read(self):
        time.sleep(0.03)
        return self.frame

    def close(self):
        pass


def counts(lane):
    return [side[0].cards for side in lane.game.sides]


def play(lane, stand, full_house):
    session, organiser, phone = lane.session, lane.session.organiser, Remote(lane.session)
    for name in ("Doc", "Zoë"):
        organiser.do(AddPlayer({"name": name, "deck": "20"}))
    organiser.do(AddChallenge("doc", "zoë"))
    (challenge,) = session.view.evening.queue
    Draft.answering(session, challenge).begin(session, 3)
    lane.press("NEXT NEXT")  # which starts the paces, and skips them
    assert lane.take_events()[-1] == "FIGHT_BEGUN" and session.view.evening.queue == ()

    # The camera proposes Doc's hand, and the referee's button makes the call.
    empty, stand.frame = stand.frame, full_house
    lane.wait_until(lambda: lane.game.hand)
    assert lane.game.hand.label == "Full House" and session.view.lamps == (Glow.LOCKED, Glow.OFF)
    stand.frame = empty
    lane.press("HIT")
    assert lane.ear.last == "A hit! Zoë Discard eight."
    assert lane.take_events() == ["DRAWN", "RARE_HAND", "HAND_SHOWN", "HIT"]
    assert counts(lane) == ["15", "12"]

    # A phone calls Zoë's throw. Its second tap answers a moment that has passed.
    lane.press("NEXT")
    moment = phone.moment()
    assert phone.claim(moment) and not phone.claim(moment)
    phone.press(Press(Button.DODGE))
    lane.settle()
    assert lane.take_events() == ["DODGE"] and counts(lane) == ["15", "7"]

    lane.press("HIT" + " PLUS" * 6 + " HIT")
    assert lane.take_events()[-3:] == ["HIT", "KNOCKOUT", "VICTORY"]
    assert lane.game.ending.verdict == "Doc wins!" and counts(lane) == ["10", "0"]
    lane.press("NEXT", pause=5)
    (entry,) = session.evening.history.entries()
    assert lane.game is None and entry.result.verdict == "Doc won"
    organiser.do(Credit(entry.kept.id, ["Zoë", "Doc"]))
    assert session.evening.history.entry(entry.kept.id).result.verdict == "Zoë won"

    # The station's own dealer gives the same card again after an undo.
    lane.begin_story("quietus")
    lane.press("NEXT " * 5)
    dealt = lane.game.scene.stage.pieces
    lane.press("BACK")
    assert not lane.game.scene.stage.pieces
    lane.press("NEXT")
    assert len(dealt) == 2 and lane.game.scene.stage.pieces == dealt


if __name__ == "__main__":
    data = Path(sys.argv[1])
    stand = Stand(cv2.imread(str(data / "empty.png")))
    (feed,) = open_feeds([stand], Optics())
    with closing(feed), Lane(data, [feed]) as lane:
        play(lane, stand, cv2.imread(str(data / "hand.png")))
    print(*sys.modules)
