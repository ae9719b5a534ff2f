"""The station with real recognition on its own thread."""

import threading

import cv2
import numpy as np
import pytest

from duelstation.devices.recorded import FolderCamera
from duelstation.vision import LiveReader
from tests.films.drawn import DrawnDeck, room
from tests.films.duel import Duel
from tests.station.driver import HeldUp
from tests.station.stored_files import pictures_in

START = "HIT NEXT NEXT"


@pytest.fixture
def watch_frames(monkeypatch):
    """Runs a station until recognition has seen more frames, however slow the machine is."""
    seen = 0
    real_see = LiveReader.see

    def counted_see(*arguments):
        nonlocal seen
        locked = real_see(*arguments)
        seen += 1
        return locked

    def watch(station, frames):
        goal = seen + frames
        station.wait_for(lambda: seen >= goal)

    monkeypatch.setattr(LiveReader, "see", counted_see)
    return watch


def test_a_duel_from_a_folder_of_pictures_to_the_winner(start, fan, tmp_path):
    hands = {"Ks Kh Kd 4c 4s": "Full House", "6s Th Qc Qs 3d": "Pair", "2h 5h 8h Jh 9h": "Flush"}
    (tmp_path / "lane").mkdir()
    for number, hand in enumerate(hands):
        cv2.imwrite(str(tmp_path / "lane" / f"{number}.png"), fan(hand))
    camera = FolderCamera(tmp_path / "lane", seconds=1.5)
    station = start("[duel]\nleft_cards = 30\nright_cards = 10", cameras=[camera])
    station.wait_for("The camera is ready")
    station.press(START)
    seen = []
    while not station.fight.over:
        if station.fight.cards_due == 5:
            station.wait_for("at stake")
            seen.append(" ".join(map(str, station.fight.throw.cards)))
            assert hands[seen[-1]] in station.words
        station.press("HIT" if station.fight.turn == "Left" else "DODGE")
    station.press("NEXT", pause=5)
    (stored,) = station.journal.contents.games.values()
    assert len(seen) >= 2 and seen[0] != seen[1]
    assert [line[5:] for line in stored.lines if line.startswith("show")] == seen


def test_the_camera_never_overrules_the_referee_or_repeats_a_hand(start, fan, watch_frames):
    camera = HeldUp(fan("Ks Kh Kd 4c 4s"))
    station = start(cameras=[camera])
    station.press(START)
    station.wait_for("Full House")
    station.press("MINUS")
    watch_frames(station, 20)
    assert "Flush" in station.words
    station.press("BACK BACK")
    station.wait_for("lower last hand")
    assert station.fight.throw is None

    camera.frame = fan("")
    station.wait_for(lambda: "lower last hand" not in station.words)
    watch_frames(station, 20)
    camera.frame = fan("Ks Kh Kd 4c 4s")
    station.wait_for("Full House")
    camera.frame = fan("")
    watch_frames(station, 20)
    assert "Full House" in station.words
    station.press("HIT NEXT")
    camera.frame = fan("Ks Kh Kd 4c 4s")
    station.wait_for("same as last")
    camera.frame = fan("2c 5d 9h Js")
    station.wait_for("4 of 5 cards")
    assert station.fight.throw is None


@pytest.mark.parametrize("ending", ["BACK", "a wait", "PLUS HIT"])
def test_the_other_sides_hand_is_never_taken_for_one_that_was_thrown_unshown(
    start, fan, watch_frames, ending
):
    camera = HeldUp(fan(""))
    station = start(cameras=[camera])
    station.open_game("fighter Doc 52; fighter Zoë 52; first Doc")
    station.press("HIT")
    camera.frame = fan("Ks Kh Kd 4c 4s")
    station.wait_for("Full House")
    assert station.fight.throws == 0 and "Doc, was this your hand?" in station.words
    if ending == "a wait":
        station.wait(15)
    else:
        station.press(ending)
    station.wait_for("lower last hand")
    watch_frames(station, 10)
    left = [47, 50] if ending == "PLUS HIT" else [52, 52]
    assert [fighter.cards for fighter in station.fight.fighters] == left


def test_a_hand_that_does_not_lock_is_told_why_but_not_nagged(start, fan):
    camera = HeldUp(fan("Ks Kh Kd"))
    station = start(cameras=[camera])
    station.open_game("fighter Doc 52; fighter Zoë 52; first Doc")
    station.wait_for("3 of 5 cards")
    assert "Spread your cards." not in station.ear.sentences
    station.wait(40)
    assert station.ear.sentences.count("Spread your cards.") == 2
    camera.frame = fan("Ks Kh Kd 4c 4s")
    station.wait_for("Full House")
    assert station.ear.last == "Full house. Eight."


def test_a_dark_empty_lane_is_spoken_of_once_and_not_in_the_opening(start, fan):
    station = start(cameras=[HeldUp(fan("") // 20)])
    station.open_game("fighter Doc 52; fighter Zoë 52; paces 5")
    station.press("NEXT")
    station.wait(6)
    station.wait_for("too dark")
    station.wait(20)
    assert station.ear.sentences[-3:] == [
        "Five.",
        "Turn, and cut. Doc your cut.",
        "More light is needed.",
    ]
    station.press("NEXT")
    station.wait_for("too dark")
    station.wait(30)
    assert station.ear.sentences.count("More light is needed.") == 1


def test_each_side_is_read_by_its_own_camera(start, fan):
    left, right = HeldUp(fan("9d")), HeldUp(fan("Qs"))
    station = start(cameras=[left, right])
    station.wait_for(lambda: all(feed.latest for feed in station.session.cameras.feeds))
    station.press("HIT NEXT")
    station.wait_for("Right wins the cut")
    left.frame, right.frame = fan("2h 5h 8h Jh 9h"), fan("6s Th Qc Qd 3d")
    station.press("NEXT")
    station.wait_for("Pair")
    station.press("DODGE NEXT")
    station.wait_for("Flush")
    assert [str(card) for _, card in station.fight.cuts] == ["9d", "Qs"]


def test_an_unchanging_scene_is_not_read_again(start, fan, watch_frames):
    station = start(cameras=[HeldUp(fan("2c 5d 9h Js"))])
    station.press(START)
    station.wait_for("4 of 5 cards")
    watch_frames(station, 100)  # a still picture is first searched closely, bit by bit
    reads = station.session.cameras.reads
    watch_frames(station, 30)
    assert station.session.cameras.reads == reads


def test_the_practice_duel_reads_drawn_hands_and_keeps_nothing(start):
    station = start()
    station.choose("Practice duel")
    station.press("NEXT NEXT")
    for _ in range(2):
        station.wait_for(lambda: station.screen.sight() is not None)
        station.settle()
        assert "too dark" not in station.words
        station.wait(3.5)  # for which the dealer leaves the view empty
        station.wait_for("at stake")
        fight = station.fight
        dealt = station.screen.practice_camera.deal(
            fight.side_of(fight.turn), fight.thrower.cards + 5, 5
        )
        assert list(fight.throw.cards) == dealt and "PRACTICE" in station.words
        station.press("HIT NEXT")
    assert not station.journal.contents.games


def test_the_practice_dealer_shows_its_hand_again_after_a_call_that_came_too_early(start):
    station = start()
    station.choose("Practice duel")
    station.press("NEXT NEXT HIT")
    station.wait(3.5)
    station.wait_for("was this your hand?")
    station.press("BACK")
    station.wait_for("at stake")
    assert station.fight.throws == 0


def test_camera_set_up_gives_a_verdict(start, fan):
    station = start(cameras=[HeldUp(fan("Ks Kh Kd 4c 4s"))])
    station.choose("Camera set-up")
    station.wait_for("Full House")
    station.wait_for("Light good Size good Focus good")
    assert "Read clearly" in station.words


def test_deck_check_counts_down_a_handful_at_a_time(start, fan):
    camera = HeldUp(fan("Ks Kh Kd 4c 4s 7d 8c"))
    station = start(cameras=[camera])
    station.choose("Deck check")
    station.wait_for("45 still missing")
    camera.frame = fan("Ks 3s 3h")
    station.wait_for("43 still missing")
    station.press("HIT")
    assert "42 still missing" in station.words


def test_no_picture_is_stored(start, fan, tmp_path):
    station = start(cameras=[HeldUp(fan("Ks Kh Kd 4c 4s"))])
    station.press(START)
    station.wait_for("Full House")
    station.press("HIT")
    station.close()
    assert pictures_in(tmp_path) == []
    cv2.imwrite(str(tmp_path / "data" / "hand.jpg"), fan("As"))
    assert [path.name for path in pictures_in(tmp_path)] == ["hand.jpg"]


def test_one_card_is_never_both_cuts_even_if_it_leaves_and_comes_back(start, fan):
    camera = HeldUp(fan("9d"))
    station = start(cameras=[camera])
    station.press("HIT NEXT")
    station.wait_for("lower last hand")
    camera.frame = fan("")
    station.wait_for(lambda: "lower last hand" not in station.words)
    camera.frame = fan("9d")
    station.wait_for("same as last")
    assert [str(card) for _, card in station.fight.cuts] == ["9d"]
    camera.frame = fan("Qs")
    station.wait_for("Right wins the cut")


def test_the_preview_moves_on_while_recognition_is_stuck(start, fan, monkeypatch):
    camera = HeldUp(fan("2c 5d 9h Js"))
    station = start(cameras=[camera])
    station.press(START)
    station.wait_for("4 of 5 cards")
    stuck = threading.Event()
    freed = threading.Event()

    def see_nothing_until_freed(*_):
        stuck.set()
        freed.wait(60)

    monkeypatch.setattr(LiveReader, "see", see_nothing_until_freed)
    station.wait_for(stuck.is_set)
    stuck_at = station.session.cameras.sight
    for level in (200, 100):
        camera.frame = np.full_like(camera.frame, level)
        colour = (round(level * 0.8),) * 3
        middle = station.canvas.preview.area.center
        station.wait_for(lambda c=colour, m=middle: station.canvas.surface.get_at(m)[:3] == c)
    assert station.session.cameras.sight is stuck_at
    freed.set()


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2, 3], ids=["one stand", "two stands"])
def test_a_filmed_duel_needs_only_the_referees_calls(seed, tmp_path, pins):
    (tmp_path / "settings.toml").write_text("[duel]\nleft_cards = 25\nright_cards = 25\n")
    duel = Duel(seed, tmp_path, room, DrawnDeck).play()
    assert duel.misses == []
    assert duel.tally["hands locked"] == duel.tally["hands"] >= 5
