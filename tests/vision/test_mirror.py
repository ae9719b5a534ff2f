import random

import cv2

from duelstation.cards import DECK
from duelstation.look.fan import draw_fan
from duelstation.vision import CardReader, is_mirrored


def test_drawn_hands_show_a_mirror_and_raise_no_false_alarm():
    reader = CardReader()
    chance = random.Random(1)
    hands = [draw_fan(chance.sample(list(DECK), 5)) for _ in range(10)]
    assert True not in [is_mirrored(hand, reader) for hand in hands]
    found = [is_mirrored(cv2.flip(hand, 1), reader) for hand in hands]
    assert False not in found and found.count(True) >= 9


def test_no_cards_or_one_that_reads_both_ways_settle_nothing(fan):
    reader = CardReader()
    assert [is_mirrored(fan(hand), reader) for hand in ("", "As", "8c")] == [None] * 3
