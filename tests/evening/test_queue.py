import random

import pytest

from duelstation.errors import RuleError
from duelstation.evening import MAX_CHALLENGES, MAX_ENTRANTS, bracket
from duelstation.evening.changes import CountAsBout, Credit, Restore, Void, WalkOver
from duelstation.record import UNDO, Action

LEFT_LOSES = "dodge; hand royal_flush; hit"


def test_challenges_keep_their_order_through_moves_and_a_restart(lane):
    for pair in ("AB", "CD", "EF", "GH"):
        lane.queue.add(*pair)
    first, second, third, _ = (challenge.id for challenge in lane.queue.waiting)
    lane.queue.move(third, 0)
    lane.queue.move(first, 99)
    lane.queue.withdraw(second)
    lane.restart()
    assert lane.titles == ["E v F", "G v H", "A v B"]
    with pytest.raises(RuleError, match="no longer"):
        lane.queue.withdraw(second)


def test_a_challenge_leaves_while_played_and_returns_to_its_place_if_abandoned(lane):
    for pair in ("AB", "CD"):
        lane.queue.add(*pair)
    match = lane.begin("b", "a")
    assert lane.titles == ["C v D"]
    lane.queue.add("E", "F")
    match.act(Action("void"))
    lane.games.close(match)
    assert lane.titles == ["A v B", "C v D", "E v F"]
    lane.organiser.do(Void(lane.duel("A", "B")))
    assert lane.titles == ["C v D", "E v F"]


def test_one_duel_answers_only_one_of_two_like_challenges(lane):
    lane.queue.add("A", "B")
    lane.queue.add("B", "A")
    lane.duel("A", "B")
    assert lane.titles == ["B v A"]


def test_the_wait_follows_the_duels_that_were_timed(lane):
    for pair in ("AB", "CD", "EF"):
        lane.queue.add(*pair)
    assert [challenge.wait_minutes for challenge in lane.queue.waiting] == [0, 4, 7]
    for seconds in (90, 90, 600, 3, 9000):  # a walkover and a forgotten game do not count
        lane.duel("X", "Y", seconds=seconds)
    assert [challenge.wait_minutes for challenge in lane.queue.waiting] == [0, 2, 4]
    lane.begin("A", "B")
    assert [challenge.wait_minutes for challenge in lane.queue.waiting] == [1, 3]


def test_limits_and_nonsense_are_refused(lane):
    with pytest.raises(RuleError, match="different"):
        lane.queue.add("Ann", "ANN")
    for seeds in (["A"], ["A", "a"], [str(n) for n in range(MAX_ENTRANTS + 1)]):
        with pytest.raises(RuleError, match="showdown"):
            lane.queue.draw_showdown(seeds)
    for n in range(MAX_CHALLENGES):
        lane.queue.add("A", str(n))
    with pytest.raises(RuleError, match="full"):
        lane.queue.add("A", "B")


@pytest.mark.parametrize("size", [*range(2, 20), 33, 40, 127, 128])
def test_any_field_has_one_champion_after_one_bout_fewer_than_its_players(size):
    chance, seeds, losers = random.Random(size), [f"P{n}" for n in range(size)], []

    def winner_of(_, *pair):
        assert not set(pair) & set(losers)
        winner, loser = chance.sample(pair, 2)
        losers.append(loser)
        return winner

    drawn = bracket("s", seeds, winner_of)
    assert sorted([*losers, drawn.champion]) == sorted(seeds)
    byes = {bout.winner for bout in drawn.rounds[0] if bout.is_bye}
    assert byes == set(seeds[: 2 ** len(drawn.rounds) - size])


def test_a_showdown_fills_the_queue_behind_earlier_challenges(lane):
    lane.queue.add("X", "Y")
    lane.queue.draw_showdown(list("ABCDE"))
    lane.queue.add("V", "W")
    assert lane.titles == ["X v Y", "D v E", "B v C", "V v W"]
    lane.duel("E", "D")
    assert lane.titles == ["X v Y", "B v C", "V v W", "A v E"]
    assert lane.queue.waiting[-1].stage == "Semi-final"
    with pytest.raises(RuleError, match="walkover"):
        lane.queue.withdraw(lane.queue.waiting[-1].id)
    lane.organiser.do(WalkOver(lane.queue.waiting[-1].id, "E"))
    lane.duel("B", "C", LEFT_LOSES)
    lane.duel("C", "E")
    lane.restart()
    assert (lane.queue.showdown.champion, lane.titles) == ("C", ["X v Y", "V v W"])


def test_a_showdown_follows_every_kind_of_correction(lane):
    lane.queue.draw_showdown(list("ABCD"))
    semi = lane.duel("A", "D")
    lane.duel("B", "C")
    lane.duel("A", "B")
    assert lane.queue.showdown.champion == "A"

    lane.organiser.do(Credit(semi, ["D", "A"]))
    assert (lane.queue.showdown.champion, lane.titles) == (None, ["D v B"])
    lane.organiser.do(Credit(semi, ["A", "D"]))
    assert (lane.queue.showdown.champion, lane.titles) == ("A", [])

    lane.organiser.do(Void(semi))
    assert (lane.queue.showdown.champion, lane.titles) == (None, ["A v D"])
    lane.organiser.do(Restore(semi))
    assert lane.queue.showdown.champion == "A"

    lane.organiser.do(Credit(semi, ["A", "Z"]))
    assert lane.titles == ["A v D"]


def test_undoing_the_winning_hit_takes_the_winner_back_out(lane):
    lane.queue.draw_showdown(["A", "B"])
    lane.duel("A", "B")
    lane.games.reopen_last().act(UNDO)
    assert (lane.queue.showdown.champion, lane.titles) == (None, [])


def test_a_bout_played_as_left_and_right_counts_once_it_is_given_to_its_players(lane):
    earlier = lane.duel("Left", "Right")
    lane.queue.draw_showdown(["A", "B"])
    lane.organiser.do(Credit(earlier, ["A", "B"]))
    assert lane.titles == ["A v B"]
    lane.organiser.do(Credit(lane.duel("Left", "Right"), ["B", "A"]))
    assert lane.queue.showdown.champion == "B"


def test_random_evenings_never_lose_a_bout_and_are_the_same_after_a_restart(lane):
    chance, games = random.Random(7), []
    for _ in range(12):
        lane.queue.draw_showdown([f"P{n}" for n in range(chance.randint(2, 9))])
        while not lane.queue.showdown.champion:
            challenge = chance.choice(lane.queue.waiting)
            games.append(lane.duel(*chance.sample([challenge.left, challenge.right], 2)))
            entry = lane.entry(chance.choice(games[-5:]))
            if chance.random() < 0.2:
                lane.organiser.do(Credit(entry.kept.id, list(entry.players[::-1])))
            elif chance.random() < 0.3:
                fix = Restore if entry.result.can_restore else Void
                lane.organiser.do(fix(entry.kept.id))
        before = lane.queue.showdown
        lane.restart()
        assert (lane.queue.showdown, lane.titles) == (before, [])


def test_a_friendly_from_before_a_bout_was_due_never_decides_it(lane):
    lane.queue.draw_showdown(list("ABCD"))
    friendly = lane.duel("A", "B")
    unnamed = lane.duel("Left", "Right")
    lane.duel("A", "D")
    lane.duel("B", "C")
    lane.organiser.do(Credit(friendly, ["B", "A"]))
    lane.organiser.do(Credit(unnamed, ["B", "A"]))
    assert lane.titles == ["A v B"]
    final = lane.duel("A", "B")
    lane.duel("B", "A")
    assert lane.queue.showdown.champion == "A"
    lane.organiser.do(Void(final))
    assert lane.titles == ["A v B"]


def test_a_final_played_by_the_true_winner_can_be_counted_after_a_correction(lane):
    lane.queue.draw_showdown(list("ABCD"))
    semi = lane.duel("A", "D")
    lane.duel("B", "C")
    final = lane.duel("D", "B")
    lane.organiser.do(Credit(semi, ["D", "A"]))
    assert lane.titles == ["D v B"]  # it might have been a friendly
    lane.organiser.do(CountAsBout(final))
    assert lane.queue.showdown.champion == "D"


def test_a_bout_that_is_begun_again_counts(lane):
    lane.queue.draw_showdown(["A", "B"])
    lane.begin("A", "B")
    lane.duel("B", "A")
    assert lane.queue.showdown.champion == "B"


def test_a_plain_challenge_between_two_entrants_is_not_their_bout(lane):
    lane.queue.add("A", "B")
    lane.queue.draw_showdown(["A", "B"])
    lane.duel("A", "B")
    assert [challenge.stage for challenge in lane.queue.waiting] == ["Final"]


def test_a_challenge_returns_if_it_turns_out_not_to_have_been_played(lane):
    for pair in ("AB", "CD"):
        lane.queue.add(*pair)
    lane.organiser.do(Credit(lane.duel("A", "B"), ["X", "Y"]))
    assert lane.titles == ["A v B", "C v D"]
    lane.duel("A", "B")
    match = lane.games.reopen_last()
    assert lane.titles == ["C v D"]
    match.act(Action("void"))
    lane.games.close(match)
    assert lane.titles == ["A v B", "C v D"]


@pytest.mark.parametrize("is_bout", [False, True])
def test_of_two_duels_for_one_challenge_the_unfinished_becomes_a_plain_one(lane, is_bout):
    if is_bout:
        lane.queue.draw_showdown(["A", "B"])
    else:
        lane.queue.add("A", "B")
    first = lane.begin("A", "B").id
    second = lane.duel("B", "A")
    assert lane.entry(second).challenge and not lane.entry(first).challenge
