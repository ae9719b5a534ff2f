"""A pack is taught through the real recogniser, and then read."""

from duelstation.evening.changes import AddPlayer
from tests.packs import on_a_table
from tests.station.driver import HeldUp


def test_cards_that_are_taught_at_the_stand_are_read_and_shown(start):
    camera = HeldUp(on_a_table("first"))
    station = start(cameras=[camera])
    station.wait_for("The camera is ready")
    for label in "Packs", "Teach a new pack", "Tarot", "Teach the 52 cards":
        station.choose(label)
    station.wait_for("Learnt Ace of Wands 1 of 52")
    camera.frame = on_a_table("second")
    station.wait_for("Learnt 2 of Wands 2 of 52")
    camera.frame = on_a_table("first")
    station.wait_for("That looks just like Ace of")
    station.hold("BACK")

    camera.frame = on_a_table("second")
    station.session.organiser.do(AddPlayer({"name": "Ada", "pack": "Tarot"}))
    station.open_game("fighter Ada 52; fighter Bo 52; paces 3")
    station.wait_for("Bo, cut and show a card 2 of Wands")
