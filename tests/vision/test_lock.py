import random
from dataclasses import replace

import pytest

from duelstation.cards import DECK, format_cards, parse_cards
from duelstation.vision import Reading, Wanted
from duelstation.vision.locking.lock import HandLock
from duelstation.vision.seen.outlines import box
from tests.vision.corners import DOWN, corner, reading, row, whole_card

HAND = "Ks,Kh,Kd,4c,4s"
OTHER = "2c,5d,9h,Js,Ks"
FIVE = Wanted(5)


def watch(lock, frames, wanted=FIVE, brightness=200):
    """The frame on which a hand locked, counting from 1, and the hand."""
    for number, frame in enumerate(frames, 1):
        if locked := lock.see(frame, wanted, 720, brightness):
            return number, format_cards(locked.cards), set(locked.unsure)
    return None


def held(cards, frames=6, beside=(), **place):
    """Frames of a hand that trembles, beside corners that lie still."""
    x = place.pop("x", 300)
    return [reading(row(cards, x + 3 * (frame % 2), **place), beside) for frame in range(frames)]


def test_two_frames_that_agree_lock_a_still_hand_and_three_a_held_one():
    assert watch(HandLock(), [reading(row(HAND))] * 2) == (2, "Ks Kh Kd 4c 4s", set())
    assert watch(HandLock(), held(HAND)) == (3, "Ks Kh Kd 4c 4s", set())


@pytest.mark.parametrize("speed", [5, 15, 120])
def test_a_hand_that_is_still_sliding_gives_no_verdict(speed):
    lock = HandLock()
    sliding = [reading(row(HAND, x * speed)) for x in range(8)]
    assert watch(lock, sliding) is None
    assert lock.hint == "hold still"
    assert watch(lock, sliding[-1:] * 2)


def test_smeared_frames_neither_lock_nor_count_as_evidence():
    smeared = reading([corner._replace(smear=0.35) for corner in row("Ks,Kh,Kd,4s,4c")])
    lock = HandLock()
    assert watch(lock, [smeared] * 9) is None
    assert watch(lock, [reading(row(HAND))] * 9)[:2] == (2, "Ks Kh Kd 4c 4s")


def test_frames_that_disagree_do_not():
    assert watch(HandLock(), [reading(row(HAND)), reading(row(OTHER))]) is None


def test_an_unsure_suit_locks_only_if_it_cannot_change_the_damage():
    pair = reading(row("Ks,Kh,2d,9c=0.55 9s=0.45,4s"))
    assert watch(HandLock(), [pair] * 9) == (2, "Ks Kh 2d 9c 4s", {3})
    flush_or_not = reading(row("Ks,Js,2s,9c=0.55 9s=0.45,4s"))
    assert watch(HandLock(), [flush_or_not] * 30) is None


def test_frames_that_share_a_doubt_do_not_add_up_to_a_sure_card():
    frames = [reading(row("Ks,Kh,2d,9c=0.88 9s=0.12,4s"))] * 9
    assert watch(HandLock(), frames) == (2, "Ks Kh 2d 9c 4s", {3})


def test_a_half_covered_face_is_no_surer_for_being_seen_again():
    cards = reading(row("Ks,Kh,2d,7h=0.95 8h=0.05,8s")).seen
    assert watch(HandLock(), [Reading(cards)] * 9)
    faces = tuple(replace(card, outline=box(90, 140), is_too_covered=True) for card in cards)
    lock = HandLock()
    assert watch(lock, [Reading(faces)] * 9) is None
    assert lock.hint == "spread wider"


def test_a_far_fan_that_seems_still_counts_though_few_of_its_cards_are_clear():
    corners = row(HAND, height=16)
    corners[1:4] = [corner._replace(presence=0.85) for corner in corners[1:4]]
    assert watch(HandLock(), [reading(corners)] * 4)[1] == "Ks Kh Kd 4c 4s"


def test_a_clear_mark_a_third_the_size_of_the_hand_is_no_card_of_it():
    marks = [corner("Ac", 300, height=66), corner("Ks", 360, height=66)]
    frames = [reading(marks, [corner("Qd", 420, 200, height=22)])] * 9
    assert watch(HandLock(), frames, Wanted(3)) is None


def test_cards_already_shown_settle_a_doubt_but_never_refuse_a_hand():
    frames = [reading(row("Ks,Js,2s,9c=0.2 9s=0.8,4s"))] * 9
    assert watch(HandLock(), frames) is None
    assert (
        watch(HandLock(), frames, Wanted(5, already_shown=parse_cards("9c")))[1] == "Ks Js 2s 9s 4s"
    )
    assert watch(
        HandLock(), [reading(row(HAND))] * 2, Wanted(5, already_shown=parse_cards("Ks Kh"))
    )


def test_the_cut_needs_the_rank():
    frames = [reading(row("6c=0.92 9c=0.08"))] * 2
    assert watch(HandLock(), frames, Wanted(1))
    assert (
        watch(HandLock(), frames[:1] + [reading(row("9c=0.92 6c=0.08"))], Wanted(1, by_rank=True))
        is None
    )


def test_twins_lock_only_for_a_deck_that_has_them():
    frames = [reading(row("Kh,Kh,9h,6h,2h"))] * 3
    assert watch(HandLock(), frames) is None
    assert watch(HandLock(), frames, Wanted(5, decks=2))[1] == "Kh Kh 9h 6h 2h"


def test_a_corner_that_was_not_joined_does_not_block_a_single_deck():
    far_corner = whole_card("4s", 300, 20)[1]._replace(on_right=1)
    far_corner = far_corner._replace(pose=far_corner.pose._replace(x=640))
    frame = reading(row(HAND), [far_corner])
    assert len(frame.cards) == 6
    assert watch(HandLock(), [frame] * 2)[1] == "Ks Kh Kd 4c 4s"


@pytest.mark.parametrize(
    ("sixth", "hint"),
    [("4s", "too many cards"), ("9d", "too many cards"), ("Jk", "set joker aside")],
)
def test_a_sixth_card_in_the_fan_is_never_left_out(sixth, hint):
    lock = HandLock()
    assert watch(lock, held(f"{HAND},{sixth}")) is None
    assert lock.hint == hint


@pytest.mark.parametrize("seed", range(40))
def test_a_held_hand_locks_whole_or_not_at_all_whatever_lies_in_view(seed):
    chance = random.Random(seed)
    names = [str(card) for card in chance.sample(DECK, 20)]
    count = chance.randint(1, 7)
    height = chance.uniform(16, 60)
    floor = [
        row(name, 100 * place + 50, chance.uniform(450, 700), chance.uniform(14, 60))[0]
        for place, name in enumerate(names[8 : chance.randint(8, 20)])
    ]
    # The hand may be in view from the first frame, or come once the floor has been seen.
    frames = held(",".join(names[:count]), 9, floor, height=height)
    for due in range(1, 8):
        lock = HandLock()
        watch(lock, [reading(floor)] * 4 * (seed % 2), None)
        locked = watch(lock, frames, Wanted(due))
        assert (locked and locked[1]) == (" ".join(names[:count]) if due == count else None)


@pytest.mark.parametrize("height", [17, 40, 60])
def test_a_card_on_the_floor_of_any_size_neither_blocks_a_hand_nor_fills_it_up(height):
    floor = row("7c", 500, 220, height=height)
    for before in ([], [reading(floor)] * 4):
        assert watch(HandLock(), before + held(HAND, 9, floor))[1] == "Ks Kh Kd 4c 4s"
        assert watch(HandLock(), before + held("Ks,Kh,Kd,4c", 9, floor)) is None
    laid = [reading(floor)] * 4 + [reading(row("Ks,Kh,Kd,4c"), floor)] * 9
    assert watch(HandLock(), laid) is None


@pytest.mark.parametrize("shake", [1, 4])
def test_a_floor_card_that_a_finger_uncovers_does_not_fill_a_hand_up(shake):
    floor = row("7c", 500, 400, height=24)
    frames = [
        reading(row("Ks,Kh,Kd,4c", 300 + shake * (frame % 2)), floor if frame > 3 else [])
        for frame in range(12)
    ]
    assert watch(HandLock(), frames) is None


def test_a_floor_card_that_seems_to_move_with_a_finger_is_known_by_its_place():
    near, far = whole_card("7c", 700, 400)[:2]
    lying = [reading([near, far])] * 4 + held("Ks,Kh", 3, [near, far]) + held("Ks,Kh", 3, [near])
    for cards, result in [("Ks,Kh,Kd,4c", None), (HAND, "Ks Kh Kd 4c 4s")]:
        dragged = [
            reading(
                row(cards, 300 + shake),
                [
                    near._replace(step=(0, 0), age=9),
                    far._replace(pose=far.pose._replace(x=far.pose.x + shake), step=(shake, 0)),
                ],
            )
            for shake in (3, -3) * 5
        ]
        locked = watch(HandLock(), lying + dragged)
        assert (locked and locked[1]) == result


def test_a_held_card_that_pauses_while_the_others_move_stays_in_the_hand():
    def frame(shake, pause):
        return reading(row("Ks", 100 + shake * (not pause)), row("Kh,Kd,4c,4s", 400 + shake))

    frames = [reading()] * 2 + [frame(3 * (n % 2), pause=n < 3) for n in range(9)]
    assert watch(HandLock(), frames)[1] == "Ks Kh Kd 4c 4s"
    assert watch(HandLock(), frames, Wanted(4)) is None


def test_a_faint_twin_on_the_floor_is_not_part_of_the_card_in_the_hand():
    twin = row("Kd", 1000, 600, height=30)[0]._replace(presence=0.7, step=(0, 0), age=9)
    assert watch(HandLock(), [reading(row("2h", 900, 600), [twin])] * 5 + held(HAND, 5, [twin]))


def test_cards_that_were_dropped_are_not_a_hand():
    floor = row("7c", 900, 600, height=17)
    assert watch(HandLock(), [reading(row(HAND), floor)] * 2)[1] == "Ks Kh Kd 4c 4s"
    assert watch(HandLock(), [reading(row("Ks,Kh,Kd,4c"), floor)] * 9) is None
    scattered = [row(name, 200 * n + 100, 600, height=18) for n, name in enumerate(HAND.split(","))]
    for before in ([], [reading()] * 3):
        assert watch(HandLock(), before + [reading(*scattered)] * 9) is None
        assert watch(HandLock(), before + [reading(floor)] * 9, Wanted(1)) is None


def test_cards_that_land_as_the_stand_is_knocked_are_not_a_held_hand():
    def floor(shift, smear):
        places = enumerate(HAND.split(","))
        cards = [row(name, 200 * n + 100 + shift, 600, height=18)[0] for n, name in places]
        return reading([card._replace(smear=smear) for card in cards])

    rocking = [floor(shift, smear=0.3) for shift in (9, 1, 5, 4)]
    assert watch(HandLock(), [reading()] * 3 + rocking + [floor(4, smear=0)] * 9) is None


def test_what_shakes_with_the_scenery_is_not_held_but_what_trembles_apart_from_it_is():
    def lying(names, y, shake):
        places = enumerate(names.split(","))
        return [row(name, 300 * n + 100 + shake, y, height=18)[0] for n, name in places]

    def after_a_turn(frames):
        lock = HandLock()
        floor = lying("2h,7c,Td", 650, 0)
        assert watch(lock, [reading(floor)] * 4 + held(HAND, 6, floor))
        lock.dismiss()
        watch(lock, [reading(floor)] * 4, None)
        return watch(lock, frames, Wanted(2))

    shakes = (0, 6, 0, 4, 0, 5, 0, 3)
    dropped = [reading(lying("2h,7c,Td", 650, s), lying("6s,6d", 500, s)) for s in shakes]
    assert after_a_turn(dropped) is None
    shown = [reading(lying("2h,7c,Td", 650, s), row("6s,6d", 300 + 2 * s)) for s in shakes]
    assert after_a_turn(shown)[1] == "6s 6d"


def test_the_far_cards_of_a_slanted_hand_are_not_dropped():
    def slanted(shake):
        places = zip(HAND.split(","), [70, 52, 38, 27, 19], strict=True)
        return reading(
            *(row(name, 900 - 9 * size + shake, 8 * size, size) for name, size in places)
        )

    assert watch(HandLock(), [slanted(shake) for shake in (0, 3, 0)])[1] == "Ks Kh Kd 4c 4s"
    assert watch(HandLock(), [slanted(shake) for shake in (0, 3) * 5], Wanted(3)) is None


def test_a_doubtful_suit_does_not_make_the_first_cut_the_second_too():
    wanted = Wanted(1, by_rank=True, last_hand=parse_cards("9c"))
    assert watch(HandLock(), held("9c"), wanted) is None
    assert watch(HandLock(), held("9s=0.8 9c=0.2"), wanted) is None
    assert watch(HandLock(), held("9s"), wanted)[1] == "9s"


@pytest.mark.parametrize(
    ("presence", "y_shift", "counts"), [(0.8, 0, True), (0.8, 200, False), (0.6, 0, False)]
)
def test_a_faint_index_counts_only_in_line_with_the_fan(presence, y_shift, counts):
    hand = row(HAND)
    pose = hand[2].pose._replace(y=hand[2].pose.y + y_shift)
    frame = reading(hand[:2], [hand[2]._replace(presence=presence, pose=pose)], hand[3:])
    locked = watch(HandLock(), [frame] * 9)
    assert (locked and locked[1]) == ("Ks Kh Kd 4c 4s" if counts else None)


def laid_one_by_one(cards, beside=()):
    """What is `beside` the hand comes to light as its last card is laid."""
    hand = [row(name, 200 + 120 * place)[0] for place, name in enumerate(cards.split(","))]
    frames = [reading(hand[:count]) for count in range(len(hand)) for _ in range(4)]
    return frames + [reading(hand, beside)] * 6


def test_a_laid_hand_may_hold_twins_of_the_other_sides_last_cards():
    wanted = Wanted(5, last_hand=parse_cards("Ks Kd 2c 5d 9h"))
    assert watch(HandLock(), laid_one_by_one(HAND), wanted)[1] == "Ks Kh Kd 4c 4s"


def test_the_last_card_of_a_laid_hand_may_be_nudged_into_place():
    first = laid_one_by_one("Ks,Kh,Kd,4c")
    four = [row(name, 200 + 120 * place)[0] for place, name in enumerate(["Ks", "Kh", "Kd", "4c"])]
    nudged = [reading(four, row("4s", x)) for x in [720, 705, 690] + [680] * 6]
    assert watch(HandLock(), first + nudged)[1] == "Ks Kh Kd 4c 4s"


@pytest.mark.parametrize("misread", ["4d", "5c"])
def test_a_half_covered_far_index_does_not_stand_in_for_the_last_card(misread):
    four = [row(name, 200 + 150 * place)[0] for place, name in enumerate(["Ks", "Kh", "Kd", "4c"])]
    frames = [reading(four[:count]) for count in range(5) for _ in range(8)]
    frames += [reading(four, [corner(misread, 770, 270, DOWN)])] * 8
    lock = HandLock()
    assert watch(lock, frames) is None
    assert watch(lock, [reading(four, row("9h", 800))] * 8)[1] == "Ks Kh Kd 4c 9h"


def test_a_floor_card_that_is_noticed_late_does_not_join_a_laid_hand():
    floor = row("7c", 900, 650, height=16)
    assert watch(HandLock(), laid_one_by_one(HAND, floor))[1] == "Ks Kh Kd 4c 4s"
    assert watch(HandLock(), laid_one_by_one("Ks,Kh,Kd,4c", floor)) is None


def test_a_dismissed_hand_must_leave_before_it_locks_again():
    lock = HandLock()
    shown = reading(row(HAND))
    assert watch(lock, [shown] * 2)
    lock.dismiss()
    assert watch(lock, [shown, reading(), reading(row(HAND, 500)), shown, shown]) is None
    assert watch(lock, [reading(), reading(), shown, shown])[0] == 4


@pytest.mark.parametrize("cut", ["Ks", "Kc"])
def test_a_fan_may_have_a_card_just_where_the_cut_card_was(cut):
    lock = HandLock()
    assert watch(lock, held(cut), Wanted(1))
    lock.dismiss()
    assert watch(lock, held(cut), Wanted(1)) is None
    assert watch(lock, held(HAND))[1] == "Ks Kh Kd 4c 4s"


def test_the_discards_are_never_part_of_the_next_hand():
    lock = HandLock()
    last = parse_cards(HAND)
    watch(lock, [reading(row(HAND))] * 2)
    lock.dismiss(last)
    wanted = Wanted(5, last_hand=last)
    dropped = row("Ks,Kh,Kd,4c", 700, 600)
    frames = [reading()] * 3 + [reading(dropped, row("7d", 860, 600))] * 5
    assert watch(lock, frames, wanted) is None
    assert watch(lock, [reading(dropped, row(OTHER))] * 3, wanted)[1] == "2c 5d 9h Js Ks"


def test_the_last_hand_laid_out_again_is_named_but_its_discards_are_not():
    for cards, hint in [(HAND, "same as last"), ("Ks,Kh,Kd,4c", "")]:
        lock = HandLock()
        assert not watch(lock, [reading(row(cards))] * 9, Wanted(5, last_hand=parse_cards(HAND)))
        assert lock.hint == hint


def test_the_next_thrower_may_already_be_showing_at_the_call():
    lock = HandLock()
    watch(lock, [reading(row(HAND))] * 2)
    watch(lock, [reading(row(OTHER))], None)
    lock.dismiss(parse_cards(HAND))
    assert watch(lock, [reading(row(OTHER))] * 2)[1] == "2c 5d 9h Js Ks"


@pytest.mark.parametrize(
    ("corners", "brightness", "hint"),
    [
        ([], 200, ""),
        ([], 20, "too dark"),
        (row(HAND, height=11), 200, "too far"),
        (row("Ks,Kh,Kd,4c"), 200, "4 of 5 cards"),
        (row(HAND), 200, "hold still"),
        (row("Ks,Kh,Kd,4c,Jk"), 200, "set joker aside"),
    ],
)
def test_it_says_why_it_has_not_locked(corners, brightness, hint):
    lock = HandLock()
    assert watch(lock, [reading(corners)] * (1 + ("joker" in hint)), brightness=brightness) is None
    assert lock.hint == hint
