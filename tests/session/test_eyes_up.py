"""The slips of a referee who is watching the lane, and what the voice says about them."""

import random
import re

import pytest

from duelstation.cards import parse_cards
from duelstation.devices.buttons import Button
from duelstation.poker import Hand
from duelstation.record import Action
from duelstation.session.huckster.fight_mode import FightMode

DUEL = "fighter Doc 52", "fighter Zoë 52", "paces 3", "first Doc"
BOSS = "fighter Doc 52", "fighter Zoë 52", "boss Wendigo 104 decks=2", "paces 3", "first Wendigo"
PAIR, FULL_HOUSE = "2c 2d 5h 9s Kc", "Ks Kh Kd 4c 4s"


def show(lane, cards):
    lane.now += 2
    lane.session.game.take_read(parse_cards(cards))
    lane.settle()


def counts(lane):
    return [fighter.cards for fighter in lane.fight.fighters]


@pytest.fixture
def duel(lane):
    lane.begin(*DUEL)
    return lane


def test_showing_the_next_hand_starts_the_next_turn(duel):
    for cards in (PAIR, FULL_HOUSE):
        show(duel, cards)
        duel.press("HIT")
    assert counts(duel) == [52 - 5 - 8, 52 - 3 - 5]
    assert duel.ear.last == "A hit! Doc Discard eight."


def test_next_never_changes_a_bosss_target(lane):
    lane.begin(*BOSS)
    lane.press("NEXT NEXT NEXT")
    assert (
        lane.ear.sentences[-3:]
        == ["Wendigo One. Hundred. Four left. It throws at Doc Fifty-two left."] * 3
    )
    lane.press("next MINUS")
    assert lane.ear.last == "Target Zoë"
    lane.press("NEXT")
    assert lane.ear.last == "Back to the fight. Wendigo throws at Zoë"


def test_a_call_with_no_hand_asks_for_one_and_assumes_none(duel):
    duel.press("HIT")
    assert duel.ear.last == "What was the hand? Step to it with plus."
    duel.press("NEXT")
    assert duel.fight.throws == 0 and "What was the hand?" in duel.ear.last
    duel.press("PLUS NEXT")
    assert duel.fight.outcome.throw.hand is Hand.HIGH_CARD and counts(duel) == [47, 50]


def test_a_waiting_call_is_completed_by_keyed_cards_or_by_a_stepped_hand_left_standing(duel):
    duel.press("HIT")
    duel.session.game.take(parse_cards(FULL_HOUSE))
    duel.settle()
    assert counts(duel) == [47, 44] and "Zoë Discard eight." in duel.ear.last
    duel.wait(7)
    duel.press("HIT PLUS")
    duel.wait(5)  # long enough to hear it out
    duel.press("PLUS")
    duel.wait(7)
    assert counts(duel) == [44, 39] and "Doc Discard three." in duel.ear.last
    duel.press("HIT")  # the referee, who had not noticed
    assert duel.ear.last.startswith("That throw is already called.") and duel.fight.throws == 2


@pytest.mark.parametrize("call", ["HIT", "dodge HIT"])
@pytest.mark.parametrize("then", ["", "NEXT", "next", "next NEXT", "BACK"])
def test_a_hand_that_is_read_after_the_call_scores_nothing_by_itself(duel, call, then):
    duel.press(call)
    show(duel, FULL_HOUSE)
    assert duel.ear.last == (
        "Doc was this your hand? Full house. Press hit for yes. If not, step to it with plus."
    )
    duel.press(then)
    duel.wait(45)
    assert counts(duel) == [52, 52] and duel.fight.throw is None
    assert duel.ear.last.endswith("Doc to throw.") and duel.ear.unrecorded == set()


@pytest.mark.parametrize(
    ("call", "answer", "left"),
    [
        ("HIT", "HIT", [47, 44]),
        ("HIT", "next HIT", [47, 44]),
        ("HIT", "PLUS PLUS HIT", [47, 49]),
        ("HIT", "DODGE", [47, 52]),
        ("dodge HIT", "HIT", [39, 52]),
        ("dodge HIT", "PLUS HIT", [45, 52]),
    ],
)
def test_a_press_says_whether_a_late_hand_was_the_throwers(duel, call, answer, left):
    duel.press(call)
    show(duel, FULL_HOUSE)
    duel.press(answer)
    assert counts(duel) == left and duel.fight.turn == "Zoë"
    assert bool(duel.fight.fighters[0].shown) == (answer in ("HIT", "next HIT"))


def test_a_late_royal_flush_wins_on_show_only_when_confirmed_and_strikes_once(lane):
    lane.begin("rule royal on_show", *BOSS)
    lane.press("HIT")
    show(lane, "As Ks Qs Js Ts")
    assert lane.fight.throws == 0
    lane.press("HIT")
    assert counts(lane) == [0, 52, 99] and lane.ear.last.endswith("Zoë to throw.")


def test_a_hit_pressed_twice_does_not_excuse_a_later_one_that_has_no_hand(duel):
    duel.press("DODGE HIT")
    duel.press("HIT", pause=9)
    show(duel, FULL_HOUSE)
    duel.wait(20)
    assert counts(duel) == [47, 52]


@pytest.mark.parametrize("call", ["HIT", "DODGE"])
@pytest.mark.parametrize("seconds", [1.2, 5.5])
def test_a_hit_pressed_twice_never_scores_the_next_hand_before_it_is_thrown(duel, call, seconds):
    show(duel, PAIR)
    duel.press("HIT")
    duel.press("HIT", pause=seconds)
    duel.wait(5)
    show(duel, FULL_HOUSE)
    duel.press("NEXT")
    assert duel.fight.throws == 1 and duel.ear.last == "Press hit to complete the call."
    duel.press(call)
    assert counts(duel) == [39 if call == "HIT" else 47, 44] and duel.fight.turn == "Doc"


def test_a_dodge_pressed_twice_is_said_to_be_two(duel):
    duel.press("DODGE DODGE")
    assert duel.ear.last == "That counts as another throw. Dodge. Doc"
    duel.press("DODGE", pause=7)
    assert duel.ear.last == "Dodge. Zoë"


def test_a_stray_next_never_drops_half_a_cut(lane):
    lane.begin(*DUEL[:3])
    show(lane, "9c")
    lane.press("NEXT NEXT")
    assert lane.ear.last == "Zoë your cut." and len(lane.fight.cuts) == 1
    lane.press("MINUS NEXT")
    assert lane.fight.turn == "Zoë"


def test_a_call_whose_hand_never_comes_lapses_aloud(duel):
    duel.press("HIT")
    duel.wait(15)
    assert duel.ear.last == "No hand was given, so the call is dropped. Doc to throw."
    show(duel, PAIR)
    assert duel.fight.throws == 0


def test_stepping_never_wraps_round(duel):
    duel.press("MINUS MINUS")
    assert duel.ear.last.startswith("There is no lower hand.")
    assert duel.fight.throw.hand is Hand.HIGH_CARD


@pytest.mark.parametrize("then", ["a wait", "the next hand", "PLUS", "NEXT"])
def test_a_dodge_held_too_long_is_a_dodge_and_the_next_hit_is_a_hit(duel, then):
    show(duel, FULL_HOUSE)
    duel.press("dodge")
    assert duel.ear.last == "Was that a self-hit? Press hit for yes."
    if then == "a wait":
        duel.wait(5)
    elif then != "the next hand":
        duel.press(then)
    show(duel, PAIR)
    duel.press("HIT")
    assert counts(duel) == [52 - 5 - 3, 52 - 5]
    assert [words for words in duel.ear.sentences if words.startswith("Dodge.")]


def test_a_menu_opened_by_mistake_passes_on_the_call_or_lapses(duel):
    show(duel, PAIR)
    duel.press("next HIT")
    assert counts(duel) == [47, 49] and isinstance(duel.session.modes.top, FightMode)
    duel.press("next", pause=7)
    duel.wait(11)
    assert duel.ear.last == "Back to the fight. Zoë to throw."


def test_an_order_that_a_press_cut_short_is_given_again(duel):
    show(duel, PAIR)
    duel.press("HIT")
    duel.press("NEXT", pause=0.3)
    assert duel.ear.last == "Zoë Discard three."
    duel.press("NEXT", pause=6)
    assert duel.ear.last == "Doc Forty-seven left. Zoë Forty-nine left. Your throw."


@pytest.mark.parametrize("presses", ["PLUS", "HIT", "next NEXT", "PLUS BACK"])
def test_an_order_that_is_cut_short_comes_again_until_the_next_call(duel, presses):
    show(duel, PAIR)
    duel.press("HIT")
    duel.press(presses)
    assert "Zoë Discard three." in duel.ear.last


@pytest.mark.parametrize(
    ("presses", "words"),
    [
        ("DODGE", "That counts as another throw. Dodge. Doc"),
        ("PLUS PLUS DODGE", "Dodge. Doc"),
        ("PLUS DODGE NEXT", "Zoë Forty-four left. Doc Forty-seven left. Your throw."),
        ("PLUS dodge NEXT", "Dodge. Doc"),
        ("BACK DODGE", "Dodge. Zoë"),
        ("next MINUS MINUS MINUS NEXT NEXT", "Zoë Forty-nine left."),
    ],
)
def test_no_order_is_repeated_after_a_later_call_or_a_correction(duel, presses, words):
    show(duel, PAIR)
    duel.press("HIT")
    duel.press(presses)
    assert duel.ear.last == words


def test_an_order_to_take_cards_back_outlasts_the_undoing_of_their_hand(duel):
    show(duel, PAIR)
    duel.press("HIT BACK BACK")
    assert "Zoë take back Three." in duel.ear.last


def test_nobody_is_told_to_shuffle_once_a_hand_is_drawn(lane):
    lane.begin(*DUEL[:3], "cut Doc 9c", "cut Zoë 2d")
    lane.press("NEXT NEXT")
    assert "shuffle" in lane.ear.last
    show(lane, PAIR)
    assert lane.ear.last == "One pair. Three."


def test_an_undo_says_what_it_took_back(duel):
    show(duel, FULL_HOUSE)
    duel.press("HIT BACK")
    assert duel.ear.last == "Undo the hit. Zoë take back Eight."


def test_the_paces_wait_for_the_referee_and_the_draw_for_the_cut(lane):
    lane.begin(*DUEL[:3])
    lane.wait(30)
    lane.press("NEXT")
    lane.wait(4)
    for card in ("9c", "Kd"):
        show(lane, card)
    lane.press("NEXT")
    lane.wait(8)
    assert lane.ear.sentences == [
        "Doc against Zoë Back to back. Press next to pace.",
        "One.",
        "Two.",
        "Three.",
        "Turn, and cut. Who throws first? Doc",
        "Nine. Zoë your cut.",
        "King. Zoë wins the cut. Throw first?",
        "Cuts back in, and shuffle. Zoë throws first.",
        "Draw!",
    ]


def test_the_paces_screen_starts_the_count_at_once_and_skipping_it_skips_it(lane):
    lane.press("HIT")
    lane.wait(10)
    lane.press("NEXT")
    lane.press("NEXT", pause=0.3)
    lane.wait(10)
    assert lane.ear.sentences[-4:] == [
        "Left side, against Right side, Back to back. Three paces. Press next to begin.",
        "One.",
        "Left side, throws first.",
        "Draw!",
    ]


def test_an_undo_says_what_stands_and_returns_only_what_was_discarded(duel):
    duel.press("PLUS HIT")
    duel.press("PLUS PLUS BACK", pause=5)
    assert duel.ear.last == "Undo the hand. Zoë High card. Two."
    duel.press("PLUS " * 9 + "HIT BACK")
    assert duel.ear.last == "Undo the hit. Doc is back in. Forty-seven left."


def test_a_recount_takes_an_order_off_the_stage(duel):
    duel.press("PLUS HIT")
    assert duel.session.view.show.call_on_show(duel.game).order == "Zoë, discard 2"
    duel.session.game.act(Action.of("recount", "Zoë", 40))
    duel.settle()
    assert duel.session.view.show.call_on_show(duel.game) is None


def test_a_count_is_said_when_it_is_low(lane):
    lane.begin("fighter Doc 52", "fighter Zoë 13", "first Doc", "hand pair")
    lane.press("HIT")
    assert lane.ear.last == "A hit! Zoë Discard three. Ten left."


@pytest.mark.parametrize(
    ("cards", "hand", "call", "said", "shown"),
    [
        (52, "royal_flush", "hit", "Zoë is knocked out. Doc wins!", "A Royal Flush earns"),
        (52, "royal_flush", "self", "Doc is knocked out. Zoë wins!", "Doc is knocked out."),
        (2, "pair", "hit", "Zoë is knocked out. Doc wins!", "Zoë is knocked out."),
    ],
)
def test_an_ending_gives_no_order_to_discard(lane, cards, hand, call, said, shown):
    lane.begin("fighter Doc 52", f"fighter Zoë {cards}", "first Doc", f"hand {hand}")
    lane.session.game.act(Action(call))
    lane.settle()
    assert said in lane.ear.last and "iscard" not in lane.ear.last
    assert lane.game.ending.remark.startswith(shown)


def test_a_last_stand_says_how_many_to_show_and_the_ending_says_why(lane):
    lane.begin("fighter Doc 52", "fighter Zoë 6", "first Doc")
    show(lane, PAIR)
    lane.press("HIT")
    assert lane.ear.last.endswith("Zoë Discard three. A last stand! Show three cards.")
    lane.press("DODGE DODGE")
    assert "Zoë has no cards left to draw. Doc wins!" in lane.ear.last


def test_a_habitual_next_leaves_the_winner_up_and_a_rematch_is_one_press(lane):
    lane.begin("rule wounds carry", "fighter Doc 52", "fighter Zoë 8", "paces 4", "first Doc")
    show(lane, FULL_HOUSE)
    lane.press("HIT NEXT NEXT NEXT", pause=0.5)
    assert lane.game.ending and lane.ear.last.endswith("Doc wins!")
    lane.press("HIT", pause=4)
    assert counts(lane) == [52, 8] and (lane.fight.paces, lane.fight.begun) == (4, False)
    lane.press("NEXT NEXT")
    assert "Zoë start with Eight." in lane.ear.last
    assert [entry.result.status for entry in lane.session.evening.history.entries()] == [
        "finished",
        "unfinished",
    ]


def test_a_fight_is_never_left_in_silence(duel):
    duel.session.modes.go_home()
    duel.settle()
    assert duel.ear.last.startswith("The fight is paused. Main menu. Resume the fight")
    duel.begin(*DUEL, "hand royal_flush")
    duel.press("HIT")
    duel.press("NEXT", pause=4.1)  # before the voice has come to the winner
    assert duel.ear.last.startswith("Doc wins! Main menu.")


def test_a_verdict_that_a_hasty_press_cut_off_is_still_heard(lane):
    lane.begin("difficulty pair", game="check")
    show(lane, PAIR)
    lane.press("NEXT", pause=0.3)
    assert lane.session.game is None and lane.ear.last == "The check is passed. Main menu. Duel"


def test_a_stepped_check_gives_its_verdict_once_when_the_hand_has_settled(lane):
    lane.begin("player Doc", "difficulty pair", game="check")
    lane.press("PLUS PLUS PLUS")
    assert not [words for words in lane.ear.sentences if "check" in words.lower()][1:]
    lane.wait(10)
    assert " ".join(lane.ear.sentences).count("The check is passed.") == 1
    assert "failed" not in " ".join(lane.ear.sentences)
    lane.press("HIT")
    assert (lane.game.player, lane.game.result) == ("Doc", None)


@pytest.mark.parametrize("seed", range(6))
def test_no_press_in_a_fight_meets_silence_or_gives_a_secret_away(lane, seed):
    chance = random.Random(seed)
    secrets = "hide Wendigo name", "hide Wendigo count"
    rules = [f"rule {rule} on" for rule in ("flourish", "all_in", "fair_start")]
    lane.begin(*rules, "fighter Doc 40", "fighter Zoë 9", "boss Wendigo 777 decks=8", *secrets)
    buttons = [button.name for button in Button] * 3 + ["dodge", "next"]
    for _ in range(150):
        sentences, button = len(lane.ear.sentences), chance.choice(buttons)
        lane.now += chance.choice([0.2, 1.5, 6])
        lane.press(button, pause=0)
        assert len(lane.ear.sentences) > sentences, (button, lane.ear.sentences[-3:])
        if lane.session.game is None:
            break
    assert [words for words in lane.ear.sentences if re.search("Wendigo|hundred", words)] == []
    assert lane.ear.unrecorded == set()
