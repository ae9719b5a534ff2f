"""Answers prompts by chance: the station's dealer, and the simulator."""

import random
from collections.abc import Iterator

from duelstation.games.story.prompts import Choice, Draw, Number, Option, Prompt, Roll, Text
from duelstation.games.story.state import Story
from duelstation.record import Action

_OTHER_SHARE = 0.15  # of draws that allow another answer than a card


def random_answer(prompt: Prompt, chance: random.Random) -> Action:
    answer: object
    match prompt:
        case Choice(options=options):
            answer = _weighted(options, chance)
        case Number(allowed=allowed, usual=usual):
            answer = chance.choice([usual, chance.choice(allowed)])
        case Text(suggestions=suggestions):
            answer = chance.choice(suggestions)
        case Draw(options=options) if options and chance.random() < _OTHER_SHARE:
            answer = _weighted(options, chance)
        case Draw(allowed=allowed, stock=stock):
            answer = chance.choice(stock or allowed)
        case Roll(sides=sides):
            answer = chance.randint(1, sides)
    return Action.of(prompt.verb, answer)


def _weighted(options: tuple[Option, ...], chance: random.Random) -> str:
    return chance.choices(options, [option.weight for option in options])[0].word


def play_at_random(story: Story, chance: random.Random) -> Iterator[tuple[Action, Story]]:
    """Legal actions to the end of the game, each with the state after it."""
    while story.prompt:
        action = random_answer(story.prompt, chance)
        story = story.apply(action)
        yield action, story
