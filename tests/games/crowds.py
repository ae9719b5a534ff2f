"""Random stories at the largest tables, with names of thirty letters."""

import random
from itertools import count

from duelstation.games.story import Choice, Number, Text, random_answer
from duelstation.record import Action
from tests.screen.fit import LONG_NAMES

NAMES = LONG_NAMES + [f"Sergeant {letter}. Featherstonehaughs" for letter in "ABCDEFGHIJKLMNOP"]
POWERS = "Invisibility", "minor", 10, "is briefly forgotten", "Mind reading", "minor", 10
POWERS += "lets a secret slip", "Stone skin", "major", 20, "cannot feel for an hour"
_MOST_ACTIONS = 400


def crowded_moments(match, seed):
    """Plays the match, and marks each moment that waits for the table, by its verb first.

    An odd seed keys its cards and dice.
    """
    chance = random.Random(seed)
    game = match.spec.name
    for source in ("cards", "dice")[: 1 + (game in ("quietus", "yarn"))] if seed % 2 else ():
        match.act(Action.of("usual", source, "keys"))
    yield "account", "", "", False
    for place, name in enumerate(NAMES[:15] if game == "supers" else ()):
        sheet = ("hero", 14, 12, 12, 14, 3, *POWERS) if place < 7 else ("npc", 12, 12, 12, 12, 0)
        match.act(Action.of("character", name, *sheet))
    for step in count():
        story = match.latest.state
        stage = story.scene.stage
        if not story.answers_itself:
            verb = story.prompt and story.prompt.verb
            yield verb, stage.mood, min(3, len(stage.pieces) // 4), bool(story.scene.hint)
        if story.over:
            return
        match.act(_answer(story.prompt, chance, is_late=step > _MOST_ACTIONS))


def _answer(prompt, chance, is_late):
    match prompt:
        case Text(taken=taken) if prompt.verb in ("name", "own_premise", "title"):
            return Action.of(prompt.verb, next(name for name in NAMES if name not in taken))
        case Number(verb="players" | "townsfolk", allowed=allowed):
            return Action.of(prompt.verb, allowed[-1])
        case Choice(verb="setup"):
            return Action.of("setup", "begin")
        case Choice(verb="do" | "event" | "turn", options=options):
            words = [option.word for option in options if (option.word == "end") == is_late]
            weights = [option.weight for option in options if option.word in words]
            return Action.of(prompt.verb, *chance.choices(words, weights))
    return random_answer(prompt, chance)
