"""The attract loop: what the crowd is shown while the lane is empty."""

from collections.abc import Callable, Hashable, Iterator, Sequence

from duelstation.devices.buttons import Button
from duelstation.evening import Challenge, Standing
from duelstation.poker import Hand
from duelstation.session.core.standings import Tonight
from duelstation.session.directions import DirectionFinder, Directions
from duelstation.session.modes.mode import Control, Controls, Mode
from duelstation.session.view import EveningView, Slide
from duelstation.settings import Settings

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


class Slides:
    """Makes the slides that have something to show now."""

    def __init__(
        self,
        evening: Callable[[], EveningView],
        tonight: Tonight,
        directions: DirectionFinder,
        settings: Settings,
    ) -> None:
        self._evening, self._tonight = evening, tonight
        self._directions, self._settings = directions, settings

    def news(self) -> Hashable:
        """Changes whenever the slides would."""
        changes = self._evening().changes
        return changes, self._tonight.everyone(changes) is None, self._directions.latest()

    def __iter__(self) -> Iterator[Slide]:
        evening = self._evening()
        yield _next_up(evening.queue)
        if table := self._tonight.named(evening.changes)[:_MOST_STANDINGS]:
            rows = tuple((row.name, f"{row.wins}–{row.losses}") for row in table)
            yield Slide("standings", "Tonight's standings", rows=rows)
        if showdown := evening.showdown:
            title = f"{showdown.champion} is the champion" if showdown.champion else "The showdown"
            yield Slide("bracket", title)
        yield from _best_hand(self._tonight.everyone(evening.changes) or ())
        rules = self._settings.house_rules
        chart = tuple((hand.label, str(rules.damage_of(hand))) for hand in _HANDS_ON_THE_CHART)
        yield Slide(
            "how_to_play", "How to play", _HOW_TO_PLAY, chart, "A Royal Flush takes it all."
        )
        if directions := self._directions.latest():
            yield _pages(directions)


def _next_up(queue: Sequence[Challenge]) -> Slide:
    if not queue:
        return Slide("title", "Duelstation", ("The lane is open",), footnote="Who will step up?")
    first = queue[0]
    title = f"Next up: {first.stage}" if first.stage else "Next up"
    then = f"Then {queue[1].title}" if len(queue) > 1 else ""
    return Slide("next_up", title, (first.left, first.right), footnote=then)


def _pages(directions: Directions) -> Slide:
    title = "Watch on your phone"
    if directions.room:
        title += f": room for {directions.room.now}"
    return Slide("pages", title, footnote=directions.advice, directions=directions)


def _best_hand(table: Sequence[Standing]) -> Iterator[Slide]:
    best = max((row.best for row in table if row.best is not None), default=None)
    if best is not None:
        holders = [row.name for row in table if row.best == best]
        whose = " and ".join(holders) if len(holders) < 3 else f"{len(holders)} players"
        yield Slide("best_hand", "The night's best hand", (best.label,), footnote=whose)


class Attract(Mode):
    """Shows each slide in turn. Any button leaves it, and does nothing else."""

    def __init__(self, slides: Slides) -> None:
        self._slides = slides
        self._news: object = None

    def on_open(self) -> None:
        self._all = list(self._slides)
        self.slide, self.shown_at = self._all[0], self.stack.clock()

    def controls(self) -> Controls:
        return dict.fromkeys(Button, Control("wake", self.close))

    def open_menu(self) -> None:
        self.close()

    def tick(self) -> Hashable:
        if (news := self._slides.news()) != self._news:
            self._news, self._all = news, list(self._slides)
        kinds, now = [slide.kind for slide in self._all], self.stack.clock()
        place = kinds.index(self.slide.kind) if self.slide.kind in kinds else 0
        if now - self.shown_at >= SLIDE_SECONDS:
            place, self.shown_at = (place + 1) % len(kinds), now
        self.slide = self._all[place]
        return self.slide
