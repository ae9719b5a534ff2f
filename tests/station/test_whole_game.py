"""Skill checks, monsters, bosses and house rules, played on the buttons."""

import pygame

from duelstation.games import Play
from duelstation.record import parse_line


def test_a_specialty_check_leaves_the_duel_untouched(start):
    station = start()
    station.press("NEXT NEXT NEXT PLUS")
    before = station.fight
    station.hold("BACK")
    station.choose("Skill check")
    station.press("PLUS HIT")
    station.wait_for("38.8%")
    station.press("NEXT NEXT" + " NEXT NEXT NEXT PLUS NEXT PLUS" * 3 + " PLUS PLUS NEXT NEXT")
    station.wait(2)
    assert "Passed with Two Pairs" in station.words
    station.press("MINUS")
    station.wait(5)
    assert "Failed with Pair" in station.words
    station.press("BACK")
    station.wait(2)
    assert "Passed" in station.words
    station.press("NEXT")
    assert station.fight is before and "at stake" in station.words


def test_three_against_one_to_the_end_and_its_journal_replays(start):
    station = start()
    station.choose("Boss fight")
    station.choose("Its count is shown")
    station.wait_for("Even at")
    station.choose("Foe: decks")
    station.press("MINUS MINUS NEXT")
    station.wait_for("100%")
    station.choose("Begin")
    station.press("NEXT NEXT PLUS HIT")
    station.hold("NEXT")
    station.choose("Target Player 3")
    station.press("PLUS HIT")
    assert "Player 3, discard 2" in station.words
    while not station.fight.over:
        station.press("NEXT PLUS HIT")
    assert "The party wins!" in station.words
    (stored,) = station.journal.contents.games.values()
    replay = Play(stored.game)
    for line in stored.lines:
        replay.apply(parse_line(line))
    assert replay.state == station.fight


def test_a_monster_keeps_its_name_and_count_from_screen_and_voice(start):
    station = start("[duel]\nodds_bar = true")
    station.choose("Monster")
    station.choose("Its count is a secret")
    assert "50" not in station.words.replace("hits 50%", "") and "52" not in station.words
    station.choose("Begin")
    for button in "NEXT NEXT PLUS HIT BACK HIT NEXT".split():
        assert "Monster" not in station.words and "50" not in station.words
        station.press(button)
    assert "Show your hand" in station.words
    assert "A hit! The enemy, Discard two. It throws at Player one," in station.ear.sentences
    assert not any("monster" in said or "ifty" in said for said in station.ear.sentences)


def test_a_call_with_no_hand_is_completed_by_the_hand(start):
    station = start()
    station.press("NEXT NEXT NEXT HIT")
    assert station.ear.last == "What was the hand? Step to it with plus."
    station.step_to("Full House")
    assert station.ear.last.startswith("Full house. Eight.")
    station.wait(7.5)
    assert station.ear.last == "A hit! Right side, Discard eight."


def test_house_rules_from_the_menu_reach_the_briefing_and_the_fight(start):
    station = start()
    station.choose("Huckster house rules")
    for row in ("Jokers", "Fair start", "Flourish", "Deck *", "Rules in force"):
        station.choose(row)
    assert all(
        words in station.words for words in ("Jokers:", "Fair start *", "(tarot)", "Our own design")
    )
    station.hold("BACK")
    station.press("HIT NEXT NEXT")
    assert "Right, discard 2" in station.words
    station.hold("NEXT")
    station.choose("Flourish")
    assert station.fight.summary() == "Left 49, Right 52; turn Right"


def test_all_in_doubles_the_damage(start):
    station = start("[rules]\nall_in = true\n[duel]\nleft_cards = 8")
    station.press("NEXT NEXT NEXT")
    station.hold("NEXT")
    station.choose("Go all in")
    assert "Show 8 cards" in station.words
    station.press("PLUS PLUS HIT")
    assert station.fight.summary() == "Left 0, Right 46; turn Right"


def test_a_typed_fighter_carries_wounds_over_a_restart_until_healed(start):
    station = start('[rules]\nwounds = "carry"\n[duel]\nleft_cards = 5')
    station.press("NEXT HIT MINUS MINUS NEXT")
    station.choose("Type a name")
    pygame.event.post(pygame.event.Event(pygame.TEXTINPUT, text="Zoë"))
    station.settle()
    station.press("NEXT BACK NEXT NEXT PLUS PLUS HIT NEXT DODGE")
    station.press("NEXT", pause=5)
    station = start()
    station.press("NEXT")
    assert "Zoë 49" in station.words
    station.press("BACK")
    for row in ("Huckster house rules", "Heal", "Zoë"):
        station.choose(row)
    station = start()
    station.press("NEXT")
    assert "Zoë 52" in station.words


def test_the_odds_bar_states_its_hit_rate(start):
    station = start("[duel]\nodds_bar = true\nhit_rate = 0")
    station.press("NEXT NEXT NEXT")
    station.wait_for("0% at 0% hits 100%")
    assert station.fight.begun


def test_a_healing_counts_after_a_fight_that_was_never_dismissed(start):
    station = start('[rules]\nwounds = "carry"\n[duel]\nright = "Zoë"\nright_cards = 2')
    station.press("HIT NEXT NEXT PLUS HIT")
    station.session.modes.go_home()
    for row in ("Huckster house rules", "Heal", "Heal everyone"):
        station.choose(row)
    assert start().session.games.wounds() == {}


def test_a_duellists_talent_is_kept(start):
    station = start("[rules]\ntalents = true")
    station.press("NEXT HIT")
    station.choose("Left: talent")
    station.press("BACK")
    station = start()
    station.press("HIT NEXT NEXT")
    assert station.fight.fighters[0][:2] == ("Left", 53)


def test_a_hidden_count_is_recounted_by_its_change(start):
    station = start()
    for row in ("Monster", "Its count is a secret"):
        station.choose(row)
    assert "Foe: cards ?" in station.words
    station.choose("Begin")
    station.press("NEXT NEXT")
    station.hold("NEXT")
    station.choose("Recount ???")
    assert station.canvas.words.count("52") == 1  # the player's
    station.press("MINUS NEXT")
    assert station.fight.boss.cards == 51


def test_make_it_even_sizes_the_foe_for_the_party(start):
    station = start()
    station.choose("Boss fight")
    station.choose("Its count is shown")
    setup = station.screen
    station.choose("Players")
    station.press("MINUS NEXT")
    station.wait_for("Even at")
    station.choose("Make it even")
    station.wait_for("Even at")
    (chance, _), even = setup.advice
    assert len(setup.draft.players) == 2 and setup.draft.foe.cards == even
    assert 0.4 < chance < 0.6
