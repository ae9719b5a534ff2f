"""What the evening adds to a fight's ending: the champion, or who is next."""

from duelstation.evening import Evening
from duelstation.games.events import Event, EventKind
from duelstation.games.spoken import FreeText, Patter


def champion_made_by(game_id: str, evening: Evening) -> str | None:
    """The showdown's champion, if this game was its final."""
    showdown = evening.queue.showdown
    if showdown and game_id and evening.history.entry(game_id).challenge == showdown.id:
        return showdown.champion
    return None


def after_victory(game_id: str, evening: Evening) -> list[Event]:
    if champion := champion_made_by(game_id, evening):
        speech = FreeText(champion, "The winner"), "is the champion!"
        return [Event(EventKind.CHAMPION, speech=speech)]
    if queue := evening.queue.waiting:
        pair = "Next up,", FreeText(queue[0].left), "against", FreeText(queue[0].right)
        return [Event(EventKind.TOLD, speech=(Patter(pair),))]
    return []
