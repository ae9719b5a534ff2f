"""Pins what stored stories mean, and leaves their wording free.

To pin a release, run this file with that release installed, and name a new folder. It gets:

- Random games of each edition, as records. The comment on a line lists every answer that its
  question took. It is left out where the list is the same as at that verb's last line.
- `ends.jsonl`: what each of those games, and each in story-cases/, replays to.
"""

import json
import random
import shlex
import sys
import zlib
from itertools import pairwise
from pathlib import Path

from duelstation.cards import DECK
from duelstation.errors import DuelstationError
from duelstation.games import SPECS, Play
from duelstation.games.story import Choice, Draw, Number, Roll, random_answer
from duelstation.record import UNDO, VOID, Action, parse_line

CASES = Path(__file__).with_name("story-cases")
STORIES = "quietus", "end-of-days", "yarn", "supers"
TAKES = "  # takes "
SEEDS = range(300)
MOST_LINES = 1100  # for each edition


def games_in(path):
    """Each game in a file of records: a title, the game's name, and its other lines."""
    games = []
    for line in path.read_text("utf-8").splitlines():
        action = parse_line(line)
        if action and action.verb == "game":
            games.append((f"{path.stem} game {len(games) + 1}", action.args[0], []))
        elif action:
            games[-1][-1].append(line)
    return games


def answers_to(prompt):
    """Every answer that a question takes. One that asks for a name takes any, and lists none."""
    words = [option.word for option in getattr(prompt, "options", ())]
    match prompt:
        case Draw(allowed=cards) if set(cards) >= set(DECK):
            return ["deck", *(str(card) for card in cards if card.is_joker), *words]
        case Draw(allowed=cards):
            return [*map(str, cards), *words]
        case Number(allowed=numbers):
            return [f"{numbers[0]}..{numbers[-1]}"]
        case Roll(sides=sides):
            return [f"1..{sides}"]
    return words


def facts_of(story):
    """The report, without the words of Yarn's tree."""
    report = story.report()
    if "tree" in report:
        report["tree"] = [f"{depth} {card or ''}".strip() for depth, card, _ in report["tree"]]
    return report


def end_of(game, lines, fields=None):
    """A record's last report, legacy and refused lines, and a checksum of all its reports.

    Given `fields`, it reads only those of a report, so that a later release may add others.
    """
    play = Play(game)
    checksum = 0
    refused = []
    for line in lines:
        try:
            play.apply(parse_line(line))
        except DuelstationError:
            refused.append(line)
        report = facts_of(play.state)
        report = {field: report[field] for field in fields or report}
        checksum = zlib.crc32(json.dumps(report, sort_keys=True).encode(), checksum)
    legacy = [str(line) for line in SPECS[game].legacy(play.state) or ()]
    return {"report": report, "legacy": legacy, "refused": refused, "checksum": checksum}


def random_game(game, opening, chance):
    """Each action with the question that it answers, or None, and the state at the end."""
    play = Play(game)
    steps = [(action, None) for action in opening]
    for action in opening:
        play.apply(action)
    while prompt := play.state.prompt:
        step = random_answer(prompt, chance), prompt
        luck = chance.random()
        if luck < 0.01 and len(steps) > len(opening) + 20:
            step = UNDO, None
        elif luck < 0.015 and play.state.edition > 1:
            step = Action.of("note", "And then"), None
        elif luck > 0.9995:
            step = VOID, None
        play.apply(step[0])
        steps.append(step)
    return steps, play.state


def random_games(game, edition):
    """Games with and without a legacy, each as a list of its steps."""
    spec = SPECS[game]
    legacy = []
    for seed in SEEDS:
        if edition == 1:
            opening = [line for line in legacy if line.verb == "character"]
        else:
            opening = spec.opening(legacy)
        steps, story = random_game(game, opening, random.Random(seed))
        legacy = [] if legacy else spec.legacy(story) or []
        yield steps


def turns_in(steps):
    """The ways that a game went: each question, its answer if a keyword, and the next question."""
    asked = [step for step in steps if step[1]]
    turns = {action.verb for action, _ in steps}
    for (action, prompt), (following, _) in pairwise(asked):
        is_keyword = isinstance(prompt, Choice) and action.args[0].islower()
        turns.add((action.verb, action.args[0] if is_keyword else "", following.verb))
    return turns


def most_varied(games):
    """As many games as there is room for, each the one with most that is new for its length."""
    left = [(steps, turns_in(steps)) for steps in games]
    room = MOST_LINES
    while left := [(steps, new) for steps, new in left if new and len(steps) <= room]:
        best, seen = max(left, key=lambda one: len(one[1]) / (len(one[0]) + 60))
        yield best
        room -= len(best)
        left = [(steps, new - seen) for steps, new in left]


def record_of(game, steps):
    yield f"game {game}"
    listed = {}
    for action, prompt in steps:
        answers = answers_to(prompt)
        if answers and answers != listed.get(action.verb):
            listed[action.verb] = answers
            yield f"{action}{TAKES}{shlex.join(answers)}"
        else:
            yield str(action)
    yield ""


def pin(folder):
    folder.mkdir()
    for game in STORIES:
        for edition in 1, 2:
            games = most_varied(random_games(game, edition))
            lines = [line for steps in games for line in record_of(game, steps)]
            (folder / f"{game}-{edition}.txt").write_text("\n".join(lines), "utf-8")
    with open(folder / "ends.jsonl", "w", encoding="utf-8") as ends:
        for path in sorted([*folder.glob("*.txt"), *CASES.glob("*.txt")]):
            for title, game, lines in games_in(path):
                print(json.dumps({"title": title} | end_of(game, lines)), file=ends)


if __name__ == "__main__":
    pin(Path(sys.argv[1]))
