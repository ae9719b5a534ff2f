"""The queue at the lane."""

from collections.abc import Hashable, Sequence
from functools import partial

from duelstation._ui.evening.players import PlayerPick
from duelstation._ui.huckster.draft import Draft
from duelstation._ui.huckster.narration import short
from duelstation._ui.huckster.paces import PacesScreen
from duelstation._ui.screen import Desk
from duelstation._ui.widgets import Confirm, LazyRows, Menu, Pick, Row
from duelstation.evening import MAX_CHALLENGES, Challenge, Player


def start_challenge(desk: Desk, challenge: Challenge) -> None:
    draft = Draft.answering(challenge, desk.library.evening.roster, desk.settings)
    desk.open(PacesScreen(desk, draft))


def short_title(challenge: Challenge) -> str:
    """One long name must not push the other off the line."""
    return f"{short(challenge.left, 17)} v {short(challenge.right, 17)}"


def challenge_note(challenge: Challenge) -> str:
    return f"{challenge.stage}\n{challenge.left} against {challenge.right}".strip()


class QueueMenu(Menu):
    title = "Queue"

    def tick(self) -> Hashable:
        return self.desk.library.evening.revision

    def rows(self) -> Sequence[Row]:
        add = Row("Add a challenge", self._pick_challenger, note="Pick two players.")
        return LazyRows([add], self.desk.library.evening.queue.waiting, self._row)

    def _row(self, challenge: Challenge) -> Row:
        wait = f"in {challenge.wait_minutes} min" if challenge.wait_minutes else "next up"
        return Row(
            short_title(challenge), partial(self._open, challenge), wait, challenge_note(challenge)
        )

    def _pick_challenger(self) -> None:
        self.desk.open(PlayerPick(self.desk, "Who challenges?", self._pick_opponent))

    def _pick_opponent(self, left: Player) -> None:
        def add(right: Player) -> None:
            self.desk.library.evening.queue.add(left.name, right.name)
            self.desk.tell(f"{left.name} and {right.name} are in the queue.")

        self.desk.open(PlayerPick(self.desk, f"{left.name} against…", add, without=[left.name]))

    def _open(self, challenge: Challenge) -> None:
        desk, queue = self.desk, self.desk.library.evening.queue
        rows = [
            Row("Duel now", partial(start_challenge, desk, challenge)),
            Row("Move to the front", partial(queue.move, challenge.id, 0)),
            Row("Move to the back", partial(queue.move, challenge.id, 2 * MAX_CHALLENGES)),
        ]
        if not challenge.stage:
            rows.append(Row("Withdraw", partial(queue.withdraw, challenge.id)))
        for name in (challenge.left, challenge.right) if challenge.stage else ():
            question = f"{name} goes through without a duel?"
            walk_over = partial(desk.library.walk_over, challenge.id, name)
            confirm = Confirm(desk, "Walkover", question, walk_over)
            rows.append(Row(f"Walkover for {name}", partial(desk.open, confirm)))
        desk.open(Pick(desk, short_title(challenge), rows))
