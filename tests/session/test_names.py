"""What the voice calls people, and the evening's menus by ear."""

import random

import pytest

from duelstation.evening import Player
from duelstation.games.spoken import short_name


@pytest.mark.parametrize(
    ("name", "other", "short"),
    [
        ("Calamity Alice", "Doc Holloway", "Calamity"),
        ("Calamity Alice", "calamity Jane", "Alice"),
        ("Big Ed", "Sue", "Big Ed"),
        ("Old Man Jenkins", "Sue", "Jenkins"),
        ("Dodge Malone", "Sue", "Malone"),
        ("Two Guns Tess", "Sue", "Guns"),
        ("Mary Sue Baker", "Mary Sue Baker 2", "Mary Sue Baker"),
    ],
)
def test_a_short_name_is_the_first_word_that_tells(name, other, short):
    assert short_name(name, [other]) == short


def test_no_two_in_a_fight_have_the_same_short_name():
    chance = random.Random(1)
    words = "Ann Doc Big Jack Holloway Calamity Jo Lee The".split()
    for _ in range(500):
        names = {" ".join(chance.sample(words, chance.randint(1, 3))) for _ in range(8)}
        assert len({short_name(name, names - {name}) for name in names}) == len(names)


@pytest.mark.parametrize(("spoken", "said"), [("Jeekle", "Jeekle"), ("doc", "Henry")])
def test_a_spoken_name_is_used_unless_it_is_the_others(lane, spoken, said):
    lane.session.evening.roster.put([Player("Dr Henry Jekyll", spoken=spoken)])
    lane.begin('fighter "Doc Holloway" 52', 'fighter "Dr Henry Jekyll" 52', 'first "Doc Holloway"')
    lane.press("PLUS HIT")
    assert lane.ear.last == f"A hit! {said} Discard two."


def test_a_spoken_name_is_typed_and_heard_in_the_roster(lane):
    lane.session.evening.roster.put([Player("李明")])
    lane.settle()
    for row in "The evening", "Roster", "李明", "Spoken name":
        lane.choose(row)
    lane.session.modes.top.type("Lee Ming")
    lane.press("NEXT")
    lane.choose("李明")
    lane.choose("Hear the name")
    assert lane.ear.last == "Lee Ming"


def test_the_queue_a_check_and_the_offer_to_resume_are_spoken(lane):
    lane.session.evening.queue.add("Maud", "Ash")
    lane.settle()
    lane.choose("The evening")
    lane.choose("Queue")
    lane.press("MINUS")
    assert lane.ear.last == "Maud against Ash"
    lane.press("NEXT NEXT NEXT NEXT back MINUS NEXT")
    assert lane.ear.last.endswith("Main menu. Resume the fight Maud against Ash")
    lane.choose("Other fights")
    lane.choose("Skill check")
    lane.press("HIT")
    assert lane.ear.last == "You need One pair. or better. With a specialty. Press next to begin."
