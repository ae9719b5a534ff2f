"""The queue at the lane."""

from collections.abc import Callable, Sequence
from functools import partial

from duelstation._session import Confirm, LazyRows, Menu, Mode, Organiser, Pick, Row
from duelstation._ui.evening.players import PlayerPick
from duelstation.evening import MAX_CHALLENGES, Challenge, Evening, Player
from duelstation.games.huckster import shortened

DuelScreen = Callable[[Challenge], Mode]


def short_title(challenge: Challenge) -> str:
    """Both names, cut so that a long one cannot push the other off the line."""
    return f"{shortened(challenge.left, 17)} v {shortened(challenge.right, 17)}"


def challenge_note(challenge: Challenge) -> str:
    return f"{challenge.stage}\n{challenge.left} against {challenge.right}".strip()


class QueueMenu(Menu):
    title = "Queue"

    def __init__(self, evening: Evening, organiser: Organiser, duel: DuelScreen) -> None:
        self._evening, self._organiser, self._duel = evening, organiser, duel

    def rows(self) -> Sequence[Row]:
        pick = self.opener(PlayerPick, self._evening, "Who challenges?", self._pick_opponent)
        add = Row("Add a challenge", pick, note="Pick two players.")
        return LazyRows([add], self._evening.queue.waiting, self._row)

    def _row(self, challenge: Challenge) -> Row:
        wait = f"in {challenge.wait_minutes} min" if challenge.wait_minutes else "next up"
        choices = self.opener(self._choices, challenge)
        return Row(short_title(challenge), choices, wait, challenge_note(challenge))

    def _pick_opponent(self, left: Player) -> None:
        def add(right: Player) -> None:
            self._organiser.add_challenge(left.name, right.name)
            self.stack.tell(f"{left.name} and {right.name} are in the queue.")

        self.stack.open(PlayerPick(self._evening, f"{left.name} against…", add, (), [left.name]))

    def _choices(self, challenge: Challenge) -> Pick:
        move = partial(self._organiser.move_challenge, challenge.id)
        rows = [
            Row("Duel now", self.opener(self._duel, challenge)),
            Row("Move to the front", partial(move, 0)),
            Row("Move to the back", partial(move, 2 * MAX_CHALLENGES)),
        ]
        if challenge.stage:
            rows += [self._walkover(challenge, name) for name in (challenge.left, challenge.right)]
            settle = partial(self._organiser.both_absent, challenge.id)
            question = "Both leave the showdown, and whoever they would have met goes through?"
            rows.append(Row("Both are absent", self.opener(Confirm, "Absent", question, settle)))
        else:
            rows.append(Row("Withdraw", partial(self._organiser.withdraw, challenge.id)))
        return Pick(short_title(challenge), rows)

    def _walkover(self, challenge: Challenge, name: str) -> Row:
        give = partial(self._organiser.walk_over, challenge.id, name)
        confirm = self.opener(Confirm, "Walkover", f"{name} goes through without a duel?", give)
        return Row(f"Walkover for {name}", confirm)
