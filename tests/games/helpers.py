from duelstation.games import SPECS, Play
from duelstation.games.story import StorySpec
from duelstation.record import parse_line

DUEL = "fighter A 52; fighter B 52; first A"

STORIES = [name for name, spec in SPECS.items() if isinstance(spec, StorySpec)]


def play(lines, game="huckster"):
    """A game after these actions, separated by semicolons."""
    result = Play(game)
    for line in filter(str.strip, lines.split(";")):
        result.apply(parse_line(line))
    return result


def after(lines, game="huckster"):
    return play(lines, game).state


def words_of(state):
    """The answers that a story's choice offers."""
    return [option.word for option in state.prompt.options]


def prose(lines, game):
    tale = play(lines, game).tale()
    return " ".join(paragraph.text for paragraph in tale.paragraphs)
