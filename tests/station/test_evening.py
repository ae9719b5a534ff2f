"""An evening on the six buttons."""

import pytest
from gpiozero import Device

from duelstation.devices.lamp import DEFAULT_LAMP_PIN
from duelstation.evening import Player
from duelstation.evening.changes import WalkOver
from duelstation.session.huckster.draft import Draft

PLAYERS = [
    Player("Ann", ("Lockpicking", "Bluff"), 30, "fierce", "expert"),
    Player("Bob", skill="practised"),
    Player("Cy", deck="red Bicycle", skill="beginner"),
    Player("Di"),
]


@pytest.fixture
def station(start):
    station = start()
    station.session.evening.roster.put(PLAYERS)
    station.settle()
    return station


def walk(station, *labels):
    for label in labels:
        station.choose(label)


def left_wins(station):
    """From the paces screen to the winner's."""
    station.press("NEXT NEXT")
    station.win_with_a_royal_flush()


def test_a_queued_duel_takes_the_rosters_decks_and_suggests_paces(station):
    walk(station, "The evening", "Queue", "Add", "Ann", "Bob", "Add", "Cy", "Di")
    assert "next up" in station.words and "in 4 min" in station.words
    station.hold("BACK")
    station.choose("Next up: Ann v Bob")
    assert "Ann 30 Bob 52" in station.words
    assert "Bob's throwing (practised) suggests 4 paces" in station.words
    left_wins(station)
    assert (station.fight.paces, station.fight.winners) == (4, ("Ann",))
    station.settle()
    assert "Next up Cy v Di" in station.words
    station.press("NEXT")
    assert station.screen.list.current.label == "Next up: Cy v Di"
    station.press("HIT")
    assert "Left 52 Right 52 Pace it off 3 paces" in station.words


def test_players_picked_from_the_roster_are_not_kept_for_the_next_pair(station):
    station.press("HIT HIT")
    walk(station, "Left", "Ann", "Right", "Cy", "Done")
    assert "Ann 30 Cy 52 Pace it off 2 paces" in station.words
    station.press("BACK HIT")
    assert "Left 52 Right 52" in station.words


def test_a_skill_check_knows_the_players_specialties(station):
    walk(station, "Skill check", "Ann", "Bluff")
    assert "Bluff: the best five of seven" in station.words
    station.press("NEXT")
    check = station.screen.match.latest.state
    assert (check.player, check.specialty_name, check.cards_due) == ("Ann", "Bluff", 7)


def test_a_result_is_given_to_the_right_players_and_then_voided(station, start):
    station.press("HIT")
    left_wins(station)
    station.press("NEXT")
    walk(station, "The evening", "History", "Left v Right")
    walk(station, "It was not Left", "Bob", "It was not Right", "Di", "Swap")
    station.press("HIT")
    assert "Di v Bob: Di won" in station.words
    station.choose("Throw by throw")
    assert "1. Di, Royal Flush: hit, Bob discards 52" in station.words

    station = start()
    walk(station, "The evening", "Standings")
    station.wait_for("1 Di 1 0 100% Royal Flush 2 Bob 0 1")
    station.press("BACK")
    walk(station, "History", "Di v Bob", "Void")
    station.press("HIT BACK BACK")
    station.choose("Standings")
    station.wait_for("No named player")


def test_a_showdown_is_drawn_and_played_to_its_champion(station):
    walk(station, "The evening", "Showdown", "Di", "Make the draw")
    station.press("BACK")  # which skips the showing of the pairs
    assert "bye" in station.words and "Di" not in station.canvas.words
    station.hold("BACK")
    for stage in ("Semi-final", "Final"):
        station.choose("Next up")
        assert stage in station.words
        left_wins(station)
        (winner,) = station.fight.winners
        station.press("NEXT")
    walk(station, "The evening", "Showdown")
    assert f"{winner} wins the showdown" in station.words


def test_a_long_roster_is_crossed_by_initial(station):
    names = [f"{letter}{n}" for letter in "EFÉG" for n in range(9)]
    station.session.evening.roster.put(map(Player, names))
    walk(station, "The evening", "Roster")
    seen = []
    for button in ["HIT"] * 8 + ["DODGE"] * 2:
        station.press(button)
        seen.append(station.screen.list.current.label)
    assert seen == "Ann Bob Cy Di E0 F0 G0 Ann G0 F0".split()


def test_the_lamp_is_lit_from_the_locked_hand_to_the_call(station):
    lamp, lit = Device.pin_factory.pin(DEFAULT_LAMP_PIN), []
    for buttons in ("HIT NEXT NEXT", "PLUS", "HIT", "BACK"):
        station.press(buttons)
        lit.append(lamp.state)
    assert lit == [False, True, False, True]


def test_the_lamp_gives_way_to_a_button_on_its_pin(start):
    station = start(f"[pins]\nback = {DEFAULT_LAMP_PIN}\n")
    assert (station.devices.lamp.pin, station.devices.gpio.problem) == (None, None)


def type_name(station, role, name):
    walk(station, role, "Type a name")
    station.screen.type(name)
    station.press("NEXT")


def test_a_typed_fighter_is_looked_up_on_the_roster_or_joins_it(station):
    station.press("HIT HIT")
    type_name(station, "Left", "ann")
    type_name(station, "Right", "ANN")
    assert "Ann is already in this fight" in station.words
    type_name(station, "Right", "Eve")
    walk(station, "Swap", "Done")
    assert "Eve 52 Ann 30" in station.words
    assert station.session.evening.roster.find("eve")


def test_a_replaced_fighter_gets_the_evenings_deck_size(station):
    for side in ("left", "right"):
        station.session.settings[f"duel.{side}_cards"] = 26
    station.session.evening.queue.add("Ann", "Bob")
    station.choose("Next up")
    station.press("HIT")
    walk(station, "Left", "Cy", "Right", "Right", "Done")
    assert "Cy 26 Right 26" in station.words


def test_wounds_outlast_a_change_of_spelling(station):
    station.session.settings["rules.wounds"] = "carry"
    queue = station.session.evening.queue
    queue.add("Cy", "Di")
    queue.add("Cy", "Di")
    station.choose("Next up")
    left_wins(station)
    station.press("NEXT")
    station.session.evening.roster.put([Player("DI")])
    station.choose("Next up")
    assert "DI 10" in station.words


def test_a_duel_can_be_counted_as_a_bout_from_the_history(station):
    games = station.session.games
    games.evening.queue.add("Ann", "Bob")
    games.evening.queue.draw_showdown(["Ann", "Bob"])
    station.press("BACK")
    station.choose("Next up")
    left_wins(station)
    station.press("NEXT")
    walk(station, "The evening", "History", "Ann v Bob", "Count it")
    station.press("HIT")
    assert games.evening.queue.showdown.champion == "Ann"


def test_the_cursor_keeps_its_row_when_a_challenge_appears(station):
    station.press("MINUS MINUS MINUS")
    station.session.evening.queue.add("Ann", "Bob")
    station.settle()
    assert station.screen.list.current.label == "The evening"


def test_a_name_is_corrected_merged_and_removed_on_the_buttons(station):
    evening = station.session.evening
    station.session.settings["duel.left"] = "Ann"
    evening.queue.add("Ann", "Bob")
    evening.queue.add("Cy", "Bob")
    walk(station, "The evening", "Roster", "Ann", "Correct")
    station.screen.type("a")
    station.press("NEXT")
    assert "Ann is now Anna" in station.words
    assert Draft.duel(station.session).players[0].name == "Anna"
    walk(station, "Cy", "Merge", "Di")
    station.press("HIT")
    assert [challenge.title for challenge in evening.queue.waiting] == ["Anna v Bob", "Di v Bob"]
    walk(station, "Di", "Take off")
    assert "The challenge Di v Bob leaves the queue." in station.words
    station.press("HIT")
    assert [player.name for player in evening.roster.players] == ["Anna", "Bob"]
    assert len(evening.queue.waiting) == 1


def test_a_bout_that_nobody_comes_to_and_the_bracket_in_the_history(station):
    evening = station.session.evening
    evening.queue.draw_showdown(["Ann", "Bob", "Cy", "Di"])
    station.press("BACK")
    walk(station, "The evening", "Queue", "Ann v Di", "Both are absent")
    station.press("HIT")
    walk(station, "Bob v Cy", "Walkover for Cy")
    station.press("HIT BACK")
    station.choose("Showdown")
    assert "Cy wins the showdown" in station.words and "absent: Ann" in station.words
    station.press("HIT")
    station.choose("Di")
    assert "This takes the title from Cy" in station.words and not evening.queue.waiting
    station.press("HIT")
    assert [challenge.title for challenge in evening.queue.waiting] == ["Di v Cy"]
    station.session.organiser.do(WalkOver(evening.queue.waiting[0].id, "Di"))
    station.press("DODGE HIT")
    station.choose("Start a new evening")
    station.press("HIT")
    station.choose("History")
    station.press("DODGE")
    station.choose("Showdown 1")
    assert "Di wins the showdown" in station.words


def test_a_change_is_undone_and_redone_on_the_buttons(station):
    roster = station.session.evening.roster
    walk(station, "The evening", "Roster", "Cy", "Take off")
    station.press("HIT BACK")
    walk(station, "Undo a change", "Undo change")
    assert "Undo this? “Cy is off the roster.”" in station.words
    station.press("HIT")
    assert roster.find("Cy") and "undone" in station.words
    station.choose("Redo change")
    station.press("HIT")
    assert not roster.find("Cy")


def test_a_question_is_asked_again_if_a_phone_changes_what_a_yes_would_do(station):
    walk(station, "The evening", "Roster", "Cy", "Take off")
    station.session.evening.queue.add("Cy", "Bob")
    station.press("HIT")
    assert "Cy v Bob leaves the queue" in station.words and station.session.evening.roster.find(
        "Cy"
    )


def test_an_ended_showdown_is_reopened_from_the_history(station):
    evening = station.session.evening
    walk(station, "The evening", "Showdown", "Make the draw")
    bout = evening.queue.waiting[0]
    station.session.organiser.do(WalkOver(bout.id, bout.left))
    station.press("DODGE HIT")
    assert evening.queue.showdown is None
    walk(station, "History", "Showdown 1")
    station.press("HIT HIT")
    assert evening.queue.showdown and evening.queue.waiting
