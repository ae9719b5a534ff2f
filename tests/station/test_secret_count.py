"""Fights that differ only in a hidden count, down to its last cards, cannot be told apart."""

import random

import pytest

from duelstation.errors import DuelstationError
from duelstation.games import Play
from duelstation.games.huckster import FIGHT, FightPrompt
from duelstation.games.results import Move
from duelstation.record import UNDO
from tests.station.driver import HeldUp, actions

RULES = "all_in on", "fair_start on", "flourish on", "royal on_show", "boss once_per_round"
FIGHT_WITH = "rule all_in on; fighter Doc 52; boss Ghoul {} decks=1; hide Ghoul count; first Ghoul"


def what_is_told(before, after, action, undone):
    """The view that the screen and the pages draw, the words, and the referee's choices."""
    prompt = FightPrompt(after)
    told = [FIGHT.view(after, action), prompt.say_state(has_camera=True)]
    if undone:
        told += [FIGHT.undo_event(before, after, undone)]
    else:
        told += [FIGHT.events(before, after, action)]
        told += [FIGHT.log([Move(action, before, after)], [])]
    if after.turn:
        told += [prompt.needs_hand, prompt.step_hand(1), prompt.step_hand(-1), prompt.extras()]
    return told


def any_action(fight, chance):
    if not fight.begun:
        return actions(f"first {chance.choice(fight.fighters).name}")[0]
    if fight.over or chance.random() < 0.2:
        return UNDO
    hand = chance.choice("high_card pair two_pairs flush four_of_a_kind royal_flush".split())
    lines = {f"hand {hand}": 8, "hit": 4, "dodge": 4, "self": 1, "flourish": 1, "yield Ghoul": 0.3}
    return actions(chance.choices(list(lines), list(lines.values()))[0])[0]


@pytest.mark.parametrize("seed", range(10))
def test_all_that_is_told_is_the_same_until_only_one_of_two_foes_is_out(seed):
    chance, short_draws, endings = random.Random(seed), 0, 0
    for _ in range(60):
        rules = "".join(f"rule {rule};" for rule in RULES if chance.random() < 0.4)
        party = chance.choice(["fighter Doc 30", "fighter Doc 12; fighter Zoë 20"])
        plays = Play("huckster"), Play("huckster")
        for play in plays:
            foe = f"boss Ghoul {chance.randint(1, 14)} decks={chance.randint(1, 2)}"
            for action in actions(f"{rules} {party}; {foe}; hide Ghoul count"):
                play.apply(action)
        for _ in range(25):
            action, told = any_action(plays[0].state, chance), []
            for play in plays:
                before, undone = play.state, play.last_action if action == UNDO else None
                try:
                    told.append(what_is_told(before, play.apply(action), play.last_action, undone))
                except DuelstationError as error:
                    told.append(str(error))
            one, other = (play.state for play in plays)
            if one.boss.out != other.boss.out:
                break
            assert told[0] == told[1], (one, other, action)
            short_draws += one.turn == "Ghoul" and one.cards_due != other.cards_due
            endings += one.boss.out
    assert short_draws and endings


@pytest.mark.parametrize(
    "presses", ["NEXT", "HIT", "PLUS " * 12, "PLUS BACK", "DODGE BACK", "next", "Key the cards"]
)
def test_the_screen_and_the_voice_are_the_same_at_a_last_draw(start, presses):
    seen = []
    for cards in 1, 3, 8, 40:
        station = start()
        station.ear.sentences.clear()  # any offer to resume the last
        station.open_game(FIGHT_WITH.format(cards))
        if presses in ("next", "Key the cards"):
            station.hold("NEXT")
        if presses == "Key the cards":
            station.choose(presses)
        elif presses != "next":
            station.press(presses)
        station.wait(3)
        assert station.ear.unrecorded == set()
        seen.append((station.words, station.ear.sentences, station.canvas.surface.get_view().raw))
    assert all(one == seen[0] for one in seen)


@pytest.mark.parametrize("shown", ["Ks Kh", "Ks Kh Kd 4c"])
def test_a_hint_does_not_say_how_many_cards_are_due(start, fan, shown):
    camera = HeldUp(fan(shown))
    station = start(cameras=[camera])
    station.open_game(FIGHT_WITH.format(3))
    station.wait_for("count the cards")
    station.wait(10)
    assert station.ear.last == "Count your cards, and spread them."
    camera.frame = fan("Ks Kh Kd")
    station.wait_for("Three of a Kind")
