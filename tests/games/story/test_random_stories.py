"""Invariants of the story games, over seeded games of each edition."""

import random
import re

import pytest

from duelstation.devices.buttons import Button, Press
from duelstation.errors import DuelstationError
from duelstation.games import SPECS, Play
from duelstation.games.story import Choice, Draw, Table, play_at_random
from duelstation.record import UNDO, Action, parse_line
from duelstation.session.story.answer_buttons import buttons_for
from tests.games.helpers import STORIES, play

PAIR = "character A npc 9 9 9 9 0; character B npc 9 9 9 9 0"
INSTRUCTIONS = r"(?i)\b(play it|tell |press |choose|draw again|take up|referee|board|you\b|T13)"
FIGHT = "do fight; card 2c; card 3c"


EDITIONS = [(game, edition) for game in STORIES for edition in (1, 2)]


def begin(game, edition):
    """A game with only a first edition is played twice."""
    play = Play(game)
    for action in SPECS[game].opening([]) if edition == 2 else []:
        play.apply(action)
    return play


def quietus_holds(report, story):
    assert all(not report["abilities"][name] for name in report["dead"])
    assert report["conflicts"] <= min(10, len(report["abilities"]) + 1)
    if story.over:
        everyone = report["winners"] + report["dead"] + report.get("left", [])
        assert sorted(everyone) == sorted(report["abilities"])


def end_of_days_holds(report, story):
    tokens = report["tokens"].values()
    assert min(tokens, default=0) >= 0
    assert story.edition > 1 or sum(tokens) == 3 * len(tokens)  # a leaver takes theirs away
    assert not (isinstance(story.prompt, Draw) and story.prompt.stock)
    if story.scene.stage.result.endswith("must survive"):
        assert report["tokens"][report["survivor"]] > 0


def yarn_holds(report, story):
    assert sum(report["cards"].values()) == 52


def supers_holds(report, story):
    places = report["cards"]
    cards = [card for place in places.values() for card in place]
    assert len(cards) == len(set(cards)) == 54
    assert all(card[0] == "A" for card in places.get("spent", []))
    for name, sheet in report["characters"].items():
        assert len(places.get(f"sheet of {name}", [])) == len(sheet["day"])
        assert sheet["pf"] >= 0


HOLDS = {
    "quietus": quietus_holds,
    "end-of-days": end_of_days_holds,
    "yarn": yarn_holds,
    "supers": supers_holds,
}


@pytest.mark.parametrize(("game", "edition"), EDITIONS)
@pytest.mark.parametrize("games", [50, pytest.param(1000, marks=pytest.mark.slow)])
def test_random_games_end_and_hold_their_invariants(game, edition, games):
    spec = SPECS[game]
    for seed in range(games):
        story = begin(game, edition).state
        for number, (action, after) in enumerate(play_at_random(story, random.Random(seed))):
            assert number < 20_000, seed
            if game in HOLDS:
                HOLDS[game](after.report(), after)
            if isinstance(story.prompt, Draw) and story.prompt.stock:
                assert "already left" not in after.warning, (seed, action)
            story = after
        assert story.over
        heir = Play(game)
        for line in spec.opening(spec.legacy(story)):
            heir.apply(parse_line(str(line)))
        assert heir.state.is_opening


@pytest.mark.parametrize(("game", "edition"), EDITIONS)
def test_undo_and_illegal_lines_change_nothing_and_a_replay_is_the_same(game, edition):
    for seed in range(12):
        chance = random.Random(seed)
        play = begin(game, edition)
        for action, live in play_at_random(begin(game, edition).state, random.Random(seed)):
            before = play.state
            if chance.random() < 0.1:
                with pytest.raises(DuelstationError):
                    play.apply(Action(action.verb, ("",)))
                play.apply(action)
                assert play.apply(UNDO) is before
            assert play.apply(parse_line(str(action))) == live
        assert play.state.over


@pytest.mark.parametrize(("game", "edition"), EDITIONS)
def test_a_whole_game_can_be_undone_through_every_state_that_it_had(game, edition):
    for seed in range(6):
        play = begin(game, edition)
        states = [play.state]
        for action, _ in play_at_random(begin(game, edition).state, random.Random(seed)):
            if edition == 2 and len(states) % 7 == 0:
                states.append(play.apply(Action.of("note", "And then")))
            states.append(play.apply(action))
        assert [play.apply(UNDO) for _ in states[1:]] == states[-2::-1]


@pytest.mark.parametrize(("game", "edition"), EDITIONS)
def test_every_moment_has_a_result_and_every_game_is_told_in_sentences(game, edition):
    for seed in range(12):
        play = begin(game, edition)
        for action, _ in play_at_random(begin(game, edition).state, random.Random(seed)):
            assert play.apply(action).scene.stage.result
        for text, is_heading, _ in play.tale().paragraphs:
            assert is_heading or re.fullmatch(r"[A-Z][^{}=_]*\.", text), text
            assert not re.search(r"\b[2-9TJQK][cdhs]\b|\.\.|  | \.", text), text
            assert not re.search(INSTRUCTIONS, text), text


@pytest.mark.parametrize("game", STORIES)
def test_every_answer_in_a_second_edition_has_a_button_or_a_row(game):
    for seed in range(25):
        for _, story in play_at_random(begin(game, 2).state, random.Random(seed)):
            choice = story.prompt
            if isinstance(choice, Choice):
                words = [option.word for option in choice.options]
                assert len(set(words)) == len(words)
                if buttons := buttons_for(choice):
                    common = {option.word for option in choice.options if not option.is_rare}
                    assert {option.word for option in buttons.values()} == common, choice
                    assert (Press(Button.NEXT) in buttons) != choice.is_weighty, choice


def test_an_undo_plays_few_answers_again_however_long_the_game(monkeypatch):
    answered = []
    before_answer = Table.before_answer
    monkeypatch.setattr(Table, "before_answer", lambda *a: answered.append(before_answer(*a)))
    for game, opening, turn in [
        ("yarn", "setup begin", "event gain; card 2c"),
        ("yarn", "edition 2", "event gain; card 2c"),
        ("supers", f"{PAIR}; setup day_cards=off; setup begin; {FIGHT}", "turn pass"),
        ("supers", f"edition 2; {PAIR}; setup begin; {FIGHT}", "turn pass"),
    ]:
        long_game = play(f"{opening}; {f'{turn};' * 150}", game)
        last = long_game.last_action
        answered.clear()
        long_game.apply(UNDO)
        long_game.apply(last)
        assert 0 < len(answered) < 20


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("edition 3", "edition 1 or 2 of Yarn cards, not '3'"),
        ("edition 2; edition 2", "first line"),
        ("setup begin; edition 2", "first line"),
        ("edition", "edition NUMBER"),
        ("note Hello", "waiting for `setup`"),
        ("edition 2; note ''", "1 to 1,000 characters"),
        ("edition 2; usual cards marked", "`cards` is one of station, camera, keys"),
    ],
)
def test_a_bad_edition_or_opening_line_names_its_cause(lines, cause):
    with pytest.raises(DuelstationError, match=re.escape(cause)):
        play(lines, "yarn")


@pytest.mark.parametrize("game", STORIES)
def test_a_simulated_record_replays_to_the_end(cli, tmp_path, game):
    (tmp_path / "games.txt").write_text(
        cli("simulate", game, "--games", 3, "--seed", 1, "--record").out, "utf-8"
    )
    ran = cli("replay", "--json", tmp_path / "games.txt")
    assert (ran.status, sum(state["over"] for state in ran.objects)) == (0, 3)
