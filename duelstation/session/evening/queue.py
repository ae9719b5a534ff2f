"""The queue at the lane."""

from collections.abc import Hashable, Sequence
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.errors import counted
from duelstation.evening import MAX_CHALLENGES, Challenge, Player
from duelstation.evening.changes import AddChallenge, BothAbsent, MoveChallenge, WalkOver, Withdraw
from duelstation.games.huckster import shortened
from duelstation.games.spoken import FreeText, Speech
from duelstation.session.core import Core, CoreMenu, Request
from duelstation.session.huckster.paces import Paces
from duelstation.session.modes import Control, Controls, LazyRows, Pick, Row
from duelstation.session.player_lists import PlayerPick


def short_title(challenge: Challenge) -> str:
    """Both sides, of which neither can push the other off the line."""
    left, right = challenge.sides
    return f"{shortened(left)} v {shortened(right)}"


def say_challenge(challenge: Challenge) -> Speech:
    left = FreeText(challenge.left, "Left side,", challenge.left)
    right = FreeText(challenge.right, "Right side,", "" if challenge.foe else challenge.right)
    return "The party," if len(challenge.party) > 1 else left, "against", right


def challenge_note(challenge: Challenge) -> str:
    return f"{challenge.stage}\n{challenge.left} against {challenge.right}".strip()


def requests_in_words(core: Core) -> str:
    return counted(len(core.requests.pending), "request") if core.requests.pending else ""


class QueueMenu(CoreMenu):
    title = "Queue"
    _keys: Sequence[str] = ()  # what each row was for, when last looked at

    def rows(self) -> Sequence[Row]:
        pick = self.opener(PlayerPick, self.core, "Who challenges?", self._pick_opponent)
        add = Row("Add a challenge", pick, note="Pick two players.")
        requests = [*map(self._request_row, self.core.requests.pending)]
        return LazyRows([add], self.core.evening.queue.waiting, self._row, requests)

    def tick(self) -> Hashable:
        """Keeps the cursor on its own row while phones change the list."""
        waiting = self.core.evening_view().queue
        requests = self.core.requests.pending
        keys = ["add", *(one.id for one in waiting), *(f"from {one.left}" for one in requests)]
        if keys != self._keys and self.list.place < len(self._keys):
            key = self._keys[self.list.place]
            self.list.place = keys.index(key) if key in keys else min(self.list.place, len(waiting))
        self._keys = keys
        return requests

    def controls(self) -> Controls:
        controls = super().controls()
        pending = self.core.requests.pending
        from_the_end = max(1, len(self.rows()) - self.list.place)
        if from_the_end <= len(pending):
            decline = partial(self.core.requests.decline, pending[-from_the_end].left)
            controls[Button.DODGE] = Control("decline", decline)
            controls[Button.NEXT] = controls[Button.NEXT]._replace(label="accept")
        return controls

    def _request_row(self, request: Request) -> Row:
        accept = partial(self.core.organiser.ask, AddChallenge(request.left, request.right))
        challenge = Challenge("", request.left, request.right)
        note = f"{request.left} asks for a duel with {request.right}."
        speech = "A request.", *say_challenge(challenge)
        return Row(short_title(challenge), accept, "asks", note, speech)

    def _row(self, challenge: Challenge) -> Row:
        wait = f"in {challenge.wait_minutes} min" if challenge.wait_minutes else "next up"
        choices = self.opener(self._choices, challenge)
        speech = say_challenge(challenge)
        return Row(short_title(challenge), choices, wait, challenge_note(challenge), speech)

    def _pick_opponent(self, left: Player) -> None:
        def add(right: Player) -> None:
            self.core.organiser.ask(AddChallenge(left.name, right.name))

        self.stack.open(PlayerPick(self.core, f"{left.name} against…", add, (), [left.name]))

    def _choices(self, challenge: Challenge) -> Pick:
        ask = self.core.organiser.ask
        rows = [
            Row(
                "Fight now" if challenge.foe else "Duel now",
                self.opener(Paces.for_duel, self.core, challenge),
            ),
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
