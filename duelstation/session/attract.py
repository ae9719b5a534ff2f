"""The attract loop: what the crowd is shown while the lane is empty."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache

from duelstation.devices.buttons import Button
from duelstation.evening import Challenge, Standing
from duelstation.poker import Hand
from duelstation.session.core import Core
from duelstation.session.directions import Directions
from duelstation.session.evening.queue import short_title
from duelstation.session.modes import Control, Controls, Mode
from duelstation.session.view import Slide

SLIDE_SECONDS = 8.0
_MOST_STANDINGS = 6
_HOW_TO_PLAY = (
    "Draw five cards, and show them.",
    "Throw one. A hit burns the other deck.",
    "Run out of cards, and you lose.",
)
_HANDS_ON_THE_CHART = (
    Hand.HIGH_CARD,
    Hand.PAIR,
    Hand.TWO_PAIRS,
    Hand.THREE_OF_A_KIND,
    Hand.FULL_HOUSE,
)


def _slides(core: Core) -> Iterator[Slide]:
    """Those that have something to show now."""
    evening = core.evening_view()
    if any(evening.billing):
        name, date = evening.billing
        yield Slide("title", "Duelstation", (name or date,), footnote=date if name else "")
    elif not evening.queue:
        yield Slide("title", "Duelstation", ("The lane is open",), footnote="Who will step up?")
    if evening.queue:
        yield _next_up(evening.queue)
    if table := core.standings.named():
        rows = tuple((row.name, f"{row.wins}–{row.losses}") for row in table[:_MOST_STANDINGS])
        yield Slide("standings", "Tonight's standings", rows=rows)
    if showdown := evening.showdown:
        title = f"{showdown.champion} is the champion" if showdown.champion else "The showdown"
        yield Slide("bracket", title)
    yield from _best_hand(core.standings.everyone() or ())
    rules = core.settings.house_rules
    chart = tuple((hand.label, str(rules.damage_of(hand))) for hand in _HANDS_ON_THE_CHART)
    yield Slide("how_to_play", "How to play", _HOW_TO_PLAY, chart, "A Royal Flush takes it all.")
    directions = core.directions.latest()
    if directions and (directions.room is None or directions.room.for_audience):
        yield _pages(directions)


def _next_up(queue: Sequence[Challenge]) -> Slide:
    first = queue[0]
    title = f"Next up: {first.stage}" if first.stage else "Next up"
    then = f"Then {short_title(queue[1])}" if len(queue) > 1 else ""
    return Slide("next_up", title, first.sides, footnote=then, round=first.stage)


def _pages(directions: Directions) -> Slide:
    title = "Watch on your phone"
    if directions.room:
        title += f": room for {directions.room.for_audience} more"
    return Slide("pages", title, footnote=directions.advice, directions=directions)


def _best_hand(table: Sequence[Standing]) -> Iterator[Slide]:
    best = max((row.best for row in table if row.best is not None), default=None)
    if best is not None:
        holders = [row.name for row in table if row.best == best]
        whose = " and ".join(holders) if len(holders) < 3 else f"{len(holders)} players"
        yield Slide("best_hand", "The night's best hand", (best.label,), footnote=whose)


class Attract(Mode):
    """Shows each slide in turn. Any button leaves it, and does nothing else."""

    is_quiet = True
    slide: Slide

    def __init__(self, core: Core) -> None:
        self._core = core
        self._slides_after = lru_cache(1)(lambda *_news: list(_slides(core)))
        self.slide = self.slides[0]
        self.shown_at = core.clock()

    @property
    def slides(self) -> list[Slide]:
        core = self._core
        is_counted = core.standings.everyone() is not None
        return self._slides_after(core.evening_view().changes, is_counted, core.directions.latest())

    def controls(self) -> Controls:
        return dict.fromkeys(Button, Control("wake", self.close))

    def open_menu(self) -> None:
        self.close()

    def tick(self) -> Hashable:
        slides = self.slides
        kinds = [slide.kind for slide in slides]
        place = kinds.index(self.slide.kind) if self.slide.kind in kinds else 0
        if self.stack.clock() - self.shown_at >= SLIDE_SECONDS:
            place = (place + 1) % len(kinds)
            self.shown_at = self.stack.clock()
        self.slide = slides[place]
        return self.slide
