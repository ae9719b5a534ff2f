"""What the voice adds to a fight's own events: the champion, who is next, and a cut-off order."""

import math
from collections.abc import Sequence

from duelstation.evening import Evening
from duelstation.games import spoken
from duelstation.games.events import Event, EventKind
from duelstation.games.spoken import FreeText, Patter, Speech

_CALLS = EventKind.HIT, EventKind.SELF_HIT
_ORDERS = *_CALLS, EventKind.KNOCKOUT, EventKind.UNDONE, EventKind.FIGHT_BEGUN
_LEAD_IN_SECONDS = 0.5


class Order:
    """The latest words about the real cards. If a press cuts them short, they are said again."""

    def __init__(self) -> None:
        self._words: Speech = ()
        self._heard_at = -math.inf

    def note(self, events: Sequence[Event], now: float) -> None:
        """Takes the order from a step's events."""
        words: list[str | FreeText] = []
        for event in events:
            if event.kind in _ORDERS:
                # Said twice, "A hit" would sound like two.
                speech = event.speech[1:] if event.kind in _CALLS else event.speech
                words += spoken.phrases(speech, with_patter=False)
        self._words = tuple(words)
        self._heard_at = now + _LEAD_IN_SECONDS + spoken.seconds(("A hit.", *words))

    def unheard(self, now: float) -> Speech:
        """What is still to be said, since it had not ended by now."""
        if now >= self._heard_at:
            return ()
        self._heard_at = now + spoken.seconds(self._words)
        return self._words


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
