"""The queue at the lane."""

from collections.abc import Sequence
from functools import partial

from duelstation.evening import MAX_CHALLENGES, Challenge, Player
from duelstation.evening.changes import AddChallenge, BothAbsent, MoveChallenge, WalkOver, Withdraw
from duelstation.games.huckster import shortened
from duelstation.session.core import CoreMenu
from duelstation.session.huckster.paces import Paces
from duelstation.session.modes import LazyRows, Pick, Row
from duelstation.session.player_lists import PlayerPick


def short_title(challenge: Challenge) -> str:
    """Both names, cut so that a long one cannot push the other off the line."""
    return f"{shortened(challenge.left, 17)} v {shortened(challenge.right, 17)}"


def challenge_note(challenge: Challenge) -> str:
    return f"{challenge.stage}\n{challenge.left} against {challenge.right}".strip()


class QueueMenu(CoreMenu):
    title = "Queue"

    def rows(self) -> Sequence[Row]:
        pick = self.opener(PlayerPick, self.core, "Who challenges?", self._pick_opponent)
        add = Row("Add a challenge", pick, note="Pick two players.")
        return LazyRows([add], self.core.evening.queue.waiting, self._row)

    def _row(self, challenge: Challenge) -> Row:
        wait = f"in {challenge.wait_minutes} min" if challenge.wait_minutes else "next up"
        choices = self.opener(self._choices, challenge)
        return Row(short_title(challenge), choices, wait, challenge_note(challenge))

    def _pick_opponent(self, left: Player) -> None:
        def add(right: Player) -> None:
            self.core.organiser.ask(AddChallenge(left.name, right.name))

        self.stack.open(PlayerPick(self.core, f"{left.name} against…", add, (), [left.name]))

    def _choices(self, challenge: Challenge) -> Pick:
        ask = self.core.organiser.ask
        rows = [
            Row("Duel now", self.opener(Paces.for_duel, self.core, challenge)),
            Row("Move to the front", partial(ask, MoveChallenge(challenge.id, 0))),
            Row("Move to the back", partial(ask, MoveChallenge(challenge.id, 2 * MAX_CHALLENGES))),
        ]
        if challenge.stage:
            rows += [self._walkover(challenge, name) for name in (challenge.left, challenge.right)]
            question = "Both leave the showdown, and whoever they would have met goes through?"
            rows.append(Row("Both are absent", partial(ask, BothAbsent(challenge.id), question)))
        else:
            rows.append(Row("Withdraw", partial(ask, Withdraw(challenge.id))))
        return Pick(short_title(challenge), rows)

    def _walkover(self, challenge: Challenge, name: str) -> Row:
        question = f"{name} goes through without a duel?"
        give = partial(self.core.organiser.ask, WalkOver(challenge.id, name), question)
        return Row(f"Walkover for {name}", give)
