"""The story games on the buttons and the screen."""

import random

import pygame
import pytest

from duelstation.evening import Player
from duelstation.evening.changes import EditPlayer, Proposal, Void
from duelstation.games.story import play_at_random
from duelstation.look.looks import LOOKS
from tests.games.helpers import STORIES
from tests.station.driver import HeldUp

TEMPUS = "character Tempus hero 12 10 8 12 0 'Stop time' major 20 'ages a little'"
KEYED_CHECK = (
    f"edition 2; usual cards keys; {TEMPUS}; setup begin;"
    "day_card 2c; day_card 2d; day_card 2h; day_card 2s; do act; approach AGI; difficulty heroic"
)


def state(station):
    return station.session.game.match.latest.state


def next_until(station, verb):
    for _ in range(300):
        if (state(station).prompt and state(station).prompt.verb) == verb:
            return
        station.press("HIT" if getattr(state(station).prompt, "is_weighty", 0) else "NEXT")
    raise AssertionError(station.words)


def labels(station):
    return [row.label for row in station.screen.list.rows()]


def strike(station, text):
    """Types as a real keyboard does, whose keys may also be buttons."""
    for letter in text:
        key = ord(letter.lower())
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
        if letter.isprintable():
            pygame.event.post(pygame.event.Event(pygame.TEXTINPUT, text=letter))
        pygame.event.post(pygame.event.Event(pygame.KEYUP, key=key))
        station.settle()


def more(station, label):
    station.hold("NEXT")
    station.choose(label)


@pytest.mark.parametrize("buttons", ["MINUS MINUS NEXT NEXT NEXT", "DODGE NEXT NEXT"])
def test_from_the_main_menu_to_a_whole_yarn_event(start, buttons):
    station = start()
    station.press(buttons)
    assert (state(station).report()["events"], state(station).prompt.verb) == (1, "event")
    assert state(station).scene.stage.pieces[0].meaning in station.words


def test_the_roster_is_offered_and_the_last_players_come_first(start):
    station = start()
    station.session.evening.roster.put(Player(f"Hand {n:02}") for n in range(30))
    station.choose("Quietus")
    station.press("NEXT PLUS NEXT DODGE NEXT NEXT PLUS PLUS NEXT NEXT")
    players = ["Hand 10", "Hand 11", "Hand 08", "Hand 09"]
    assert [seat.name for seat in state(station).scene.seats] == players
    next_until(station, None)
    assert "Who made it out" in station.words
    station.press("NEXT DODGE NEXT NEXT NEXT")  # the menu, the count and the names all remember
    assert labels(station)[:5] == [*players, "Hand 00"] and labels(station)[-2] == "Player 1"


def test_a_player_renamed_in_mid_game_is_not_offered_again_and_cannot_spoil_it(start):
    station = start()
    evening = station.session.evening
    evening.roster.put([Player("Dok"), Player("Eve")])
    match = station.open_game("edition 2; setup begin; players 3; name Dok", "end-of-days")
    Proposal(EditPlayer("Dok", {"name": "Doc"}), evening).store()
    station.act("name Bo")
    assert labels(station)[0] == "Eve"
    station.act("name Doc")
    assert evening.history.entry(match.id).result.names == ("Dok", "Bo", "Doc")


def test_choosing_a_game_that_is_unfinished_offers_to_resume_it(start):
    station = start()
    station.press("DODGE NEXT NEXT")
    first = station.screen.match
    station.hold("BACK")
    station.choose("Main menu")
    station.press("DODGE NEXT")
    assert labels(station) == ["Resume Yarn cards", "A new game"]
    station.press("NEXT")
    assert station.screen.match is first


def test_one_undo_takes_back_an_answer_with_all_that_was_dealt_and_gives_no_fresh_deal(start):
    station = start()
    station.press("DODGE NEXT NEXT NEXT")
    second = state(station).scene
    station.press("BACK")
    assert state(station).report()["events"] == 1 and "Undone: Random event" in station.words
    station = start()
    station.choose("Resume")
    station.press("NEXT")
    assert state(station).scene == second
    station.press("BACK BACK BACK")
    assert not station.session.games.waiting


def test_campaigns_are_kept_apart_and_never_fork(start):
    station = start()
    for hero in "Tempus", "Cinder":
        station.choose("Card-draw supers")
        if hero == "Cinder":
            assert labels(station) == ["Go on with Night Watch", "A new campaign"]
            station.choose("A new campaign")
        station.press("NEXT NEXT")
        station.choose(hero)
        station.press("NEXT DODGE")
        more(station, "End the evening")
        station.press("NEXT")
    station = start()
    station.choose("Card-draw supers")
    station.choose("Go on with Night Watch")
    station.press("NEXT")
    report = state(station).report()
    assert (report["day"], [*report["characters"]]) == (2, ["Tempus"])
    station.hold("BACK")
    station.choose("Main menu")
    station.choose("Card-draw supers")
    assert labels(station) == ["Resume Night Watch", "Go on with The Long Summer", "A new campaign"]


def end_an_evening(station, opening):
    match = station.open_game(f"edition 2; {opening}; setup begin", "supers")
    station.act("do end")
    return match


@pytest.mark.parametrize("is_closed", [True, False])
def test_an_ending_that_the_next_evening_has_copied_cannot_be_reopened(start, is_closed):
    station = start()
    ended, games = end_an_evening(station, TEMPUS), station.session.games
    if is_closed:
        station.press("NEXT")
    station.session.modes.go_home()
    station.choose("Card-draw supers")
    station.choose("Go on with")
    assert games.last_finished is None and ended not in games.waiting


def test_a_voided_campaign_keeps_its_number_and_can_come_back(start):
    station = start()
    voided = end_an_evening(station, TEMPUS)
    station.press("NEXT")
    station.session.organiser.do(Void(voided.id))
    station.choose("Card-draw supers")
    assert state(station).campaign.number == 2


@pytest.mark.parametrize(("heroes", "npcs"), [(4, 2), (3, 4), (6, 1), (8, 8)])
def test_every_characters_health_is_on_the_board(start, heroes, npcs):
    station = start()
    kinds = ["hero"] * heroes + ["npc"] * npcs
    cast = "".join(f"character C{n} {kind} {20 + n} 9 9 9 0;" for n, kind in enumerate(kinds))
    station.open_game(f"edition 2; {cast} setup begin", "supers")
    station.act("do act; who C2")
    assert {f"9/{20 + n}" for n in range(len(kinds))} <= set(station.canvas.words)


def test_a_card_is_keyed_beside_the_board_and_the_result_is_the_largest_thing(start):
    station = start()
    station.open_game(KEYED_CHECK, "supers")
    station.press("PLUS HIT MINUS")
    station.wait(2)
    sizes = {line.text: line.size for line in station.canvas.lines}
    assert str(station.screen.match.latest.standing) == "card Ts"
    assert sizes.pop("Fails at 18") > max(sizes.values())


def test_an_answer_on_a_hold_can_be_given_on_the_real_buttons(start):
    station = start()
    station.open_game(KEYED_CHECK.partition("; approach")[0], "supers")
    station.hold("HIT")
    station.press("MINUS")
    station.hold("MINUS")
    lines = ["approach grant", "approach power1", "difficulty impossible"]
    assert station.screen.match.lines[-3:] == lines


def test_an_epic_moment_has_its_show_and_its_clock(start):
    station = start()
    station.open_game(KEYED_CHECK, "supers")
    station.act("card As")
    frames = station.station.display.frames
    station.wait(2)
    assert station.station.display.frames > frames + 6
    station.now += 10
    station.settle()
    assert {"Epic Moment!", "18"} <= set(station.canvas.words)


def test_showing_a_card_is_the_whole_entry(start, fan):
    camera = HeldUp(fan("Kc"))
    station = start(cameras=[camera])
    table = "players 3; name A; name B; name C; theme x; theme y; theme z"
    station.open_game(f"edition 2; usual cards camera; setup begin; {table}", "end-of-days")
    station.wait_for("B plays")
    camera.frame = fan("Ad")
    station.wait_for("A gets past")
    camera.frame = fan("5h")
    station.wait_for("Its nature: social")
    assert station.session.inputs == 0


def test_a_line_can_be_written_in_the_chronicle_and_read_in_the_history(start):
    station = start()
    station.open_game("edition 2; event random; card 3h; card 2c", "yarn")
    more(station, "Write in the chronicle")
    station.screen.type("The {mule} bolts")
    station.press("NEXT HIT PLUS")
    assert "The {mule} bolts" in station.words
    station.press("BACK")
    more(station, "End the yarn")
    station.press("NEXT")
    for row in "History", "Yarn cards", "The story":
        station.choose(row)
    assert "Event 1: “The {mule} bolts”" in station.words
    station.press("NEXT")
    assert "turns up, coloured by" in station.words


def test_an_invited_line_begins_with_its_key_and_then_any_letter(start):
    station = start()
    match = station.open_game("edition 2; event hook; card 7h; card Th", "yarn")
    assert "Who is drawn in" in station.words and "type / first" in station.words
    strike(station, "x/Dad hid")
    station.press("NEXT")
    assert match.lines[-1] == "note 'Dad hid' 'The Hook of event 1'"


def test_a_name_is_simply_typed_and_backspace_still_undoes(start):
    station = start()
    match = station.open_game("edition 2; setup begin; players 3", "quietus")
    strike(station, "Hedy D")
    station.press("NEXT")
    assert match.lines[-1] == "name 'Hedy D'"
    strike(station, "\b")
    assert state(station).prompt.question.startswith("Player 1")


def test_hooks_that_the_board_has_no_room_for_are_counted(start):
    station = start()
    station.open_game("edition 2" + "; event hook; card 7h; card Th" * 6, "yarn")
    shown = station.canvas.words.count("Hook") - 2  # the event's title, and a button
    assert f"{6 - shown} more:" in station.words and "6 Hooks open" in station.words


@pytest.mark.parametrize("game", STORIES)
def test_every_kind_of_question_of_a_first_edition_is_drawn_in_the_games_own_colours(start, game):
    station, seen = start(), set()
    for seed in range(2):
        match = station.open_game("", game)
        for action, story in play_at_random(match.latest.state, random.Random(seed)):
            match.act(action)
            if action.verb in seen:
                continue
            seen.add(action.verb)
            station.session.modes.go_home()
            station.session.play(match)
            station.settle()
            assert story.scene.stage.result in station.canvas.words
    accent = LOOKS[story.scene.look].colours["BRASS"]
    assert accent in {station.canvas.surface.get_at((x, 20))[:3] for x in range(10, 150)}
    assert station.session.failsafe.faults == 0
