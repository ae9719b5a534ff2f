"""What the screens of all games share: acting, undoing, and taking the camera's proposals."""

from collections.abc import Hashable, Sequence

from duelstation._session.cameras import Ask, Source
from duelstation._session.match import Match, Step
from duelstation._ui.screen import Desk, Screen
from duelstation.cards import Card
from duelstation.errors import DuelstationError
from duelstation.games.base import show_action
from duelstation.record import UNDO, Action
from duelstation.vision import Locked, Wanted


class MatchScreen(Screen):
    def __init__(self, desk: Desk, match: Match) -> None:
        super().__init__(desk)
        self.match = match
        self._refusals = 0

    def source(self) -> Source | None:
        return self.desk.feed()

    def wanted(self) -> Wanted | None:
        raise NotImplementedError

    def announce(self, step: Step) -> None:
        """Sound and say a step, as the screen starts to show it."""

    def take(self, locked: Locked) -> None:
        self.act(show_action(*locked))

    def take_keyed(self, cards: Sequence[Card]) -> None:
        self.take(Locked(tuple(cards)))

    def act(self, action: Action) -> None:
        self.match.act(action)

    def undo(self) -> None:
        self.desk.watcher.dismiss()
        self.act(UNDO)

    def finish(self) -> None:
        self.desk.library.close(self.match)
        self.desk.watcher.dismiss()
        self.close()

    def abandon(self) -> None:
        self.act(Action("void"))
        self.finish()

    def ask(self) -> Ask | None:
        source = self.source()
        moment = self.match, self.match.latest.position, self._refusals
        return Ask(source, moment, self.wanted()) if source else None

    def tick(self) -> Hashable:
        sight = self.sight()
        if sight and sight.locked:
            try:
                self.take(sight.locked)
            except DuelstationError as error:
                # Asking afresh drops this proposal, and the cards must leave the view first.
                self._refusals += 1
                self.desk.watcher.dismiss()
                self.desk.tell(str(error))
        for step in self.match.catch_up():
            self.announce(step)
        return self.match.shown.position

    def is_saving(self) -> bool:
        return not (self.match.is_settled or self.match.is_practice)

    def warning(self) -> str:
        is_slow = self.match.is_unsaved and not self.desk.library.is_failing  # or else it is told
        return "UNSAVED: the last actions are not on disk yet." * is_slow
