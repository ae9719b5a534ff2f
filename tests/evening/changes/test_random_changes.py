"""Random changes from two writers, among games and showdowns.

One writer is a phone, which may be looking at an old picture of the evening. The other is the
command line, with the station running or stopped.
"""

import random
from collections import Counter
from contextlib import ExitStack, closing, suppress
from functools import partial

import pytest

from duelstation.commands.make_change import make_change
from duelstation.errors import DuelstationError
from duelstation.evening import Evening, Player, changes, export
from duelstation.evening.changes import ChangeLog, Redo, Undo
from duelstation.journal import read_offline
from duelstation.record import UNDO, VOID, Action
from duelstation.session import Unconfirmed
from duelstation.settings import Settings
from duelstation.system import folder, inbox
from tests.evening.conftest import Lane

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
SENDABLE = (
    changes.ImportSheet,
    changes.EditPlayer,
    changes.MergePlayers,
    changes.RemovePlayers,
    Undo,
)


class Barn(Lane):
    """A lane that has claimed its folder, takes commands and saves its settings."""

    def _open(self):
        self._parts = ExitStack()
        self._parts.enter_context(folder.claim(self.data))
        super()._open(Settings(self.data / "settings.toml"))
        self._parts.callback(self.journal.close)
        self._parts.callback(self.settings.close)
        answer = partial(changes.answer_request, do=self.organiser.do)
        self._parts.callback(inbox.Inbox(self.data, answer).close)

    def close(self):
        self._parts.close()

    def command(self, change, is_stopped):
        if not is_stopped:
            return make_change(change, self.data)
        self.close()
        try:
            return make_change(change, self.data)
        finally:
            self._open()


def random_change(evening, chance):
    """A change that made sense when the evening was like this. Raises IndexError if none does."""
    pick = chance.choice
    roster = [player.name for player in evening.roster.players]
    bracket, waiting = evening.queue.showdown, evening.queue.waiting
    game = evening.history.entry(pick(evening.history.ids()[-6:]))
    showdown = bracket.id if bracket else ""
    sheet = [Player(name, deck=pick([30, None])) for name in NAMES]
    entrants = chance.sample(roster, min(len(roster), chance.randint(2, 5)))
    choices = [
        (2, lambda: changes.AddPlayer({"name": pick(NAMES)})),
        (2, lambda: changes.EditPlayer(pick(roster), {"name": pick(NAMES) + pick("aeiou")})),
        (1, lambda: changes.EditPlayer(pick(roster), {"deck": str(chance.randint(20, 60))})),
        (1, lambda: changes.MergePlayers(pick(roster), pick(roster))),
        (2, lambda: changes.RemovePlayers([pick(roster)])),
        (1, lambda: changes.ImportSheet("a.csv", sheet)),
        (2, lambda: changes.AddChallenge(pick(roster), pick(roster))),
        (1, lambda: changes.MoveChallenge(pick(waiting).id, chance.randrange(3))),
        (1, lambda: changes.Withdraw(pick(waiting).id)),
        (2, lambda: changes.WalkOver(*pick(waiting)[:2])),
        (1, lambda: changes.BothAbsent(pick(waiting).id)),
        (2, lambda: changes.BringBack(showdown, pick(bracket.absentees if bracket else [])[0])),
        (4, lambda: changes.DrawShowdown(entrants)),
        (1, lambda: changes.EndShowdown(showdown)),
        (1, lambda: changes.ReopenShowdown(pick(evening.showdowns()).bracket.id)),
        (0.5, lambda: changes.NewEvening(evening.number)),
        (4, lambda: (changes.Restore if game.result.can_restore else changes.Void)(game.kept.id)),
        (2, lambda: changes.Credit(game.kept.id, list(game.players[::-1]))),
        (2, lambda: changes.Credit(game.kept.id, [pick(game.players), pick(roster)])),
        (1, lambda: changes.CountAsBout(game.kept.id)),
        (0.5, lambda: changes.Heal([pick(roster)])),
        (1, lambda: changes.SetRule("deck", pick(["off", "uno", "tarot"]))),
        (3, Undo),
        (1, Redo),
    ]  # fmt: skip
    weights, makers = zip(*choices, strict=True)
    return chance.choices(makers, weights)[0]()


def play(barn, chance):
    """A duel, which may be left unfinished, abandoned, or reopened. Returns whether it was that."""
    games, roll = barn.games, chance.random()
    if games.last_finished and roll < 0.05:
        games.reopen_last().act(UNDO)
        return True
    if not games.waiting or roll > 0.9:
        pairs = [one[1:3] for one in barn.queue.waiting] or [chance.sample(NAMES, 2)]
        barn.begin(*chance.sample(chance.choice(pairs), 2), rules=["rule wounds carry"])
    if chance.random() < 0.85:
        match = chance.choice(games.waiting)
        if roll < 0.15:
            match.act(VOID)
        while not match.latest.state.over:
            with suppress(DuelstationError):  # too few cards are left for it
                match.act(Action.of("hand", chance.choice(["flush", "royal_flush"])))
            match.act(Action("hit"))
        games.close(match)
    return False


def champions(evening):
    """By their seats, which a new spelling leaves alone."""
    finals = (showdown.bracket.rounds[-1][0] for showdown in evening.showdowns())
    return {bout.id: seat for bout in finals for seat, name in bout.present if name == bout.winner}


def picture(evening):
    """All that a user can see of what is stored."""
    entries, showdowns = evening.history.entries(), evening.showdowns()
    files = [export(kind, entries, evening, showdowns) for kind in ("games", "records")]
    return evening.number, evening.roster.players, evening.queue.waiting, files


def whole_picture(barn):
    return picture(barn.evening), barn.settings.house_rules, barn.games.wounds()


def check_no_bout_counts_twice(evening):
    bouts = [e for e in evening.history.entries() if "-" in (e.challenge or "")]
    counted = Counter((e.challenge, e.duellists) for e in bouts if e.result.status == "finished")
    assert max(counted.values(), default=1) == 1


def by_phone(barn, change, chance):
    before = champions(barn.evening)
    try:
        outcome = barn.organiser.do(change, confirmed=False)
    except Unconfirmed as question:
        assert champions(barn.evening) == before
        outcome = (
            barn.organiser.do(change, seen=question.effects) if chance.random() < 0.8 else None
        )
        assert champions(barn.evening) == before or "the title" in " ".join(question.effects)
        return outcome
    after = champions(barn.evening)
    if isinstance(change, changes.WalkOver):  # which names the winner of a final
        after.pop(change.challenge, None)
    assert after == before
    return outcome


def run_an_evening(barn, chance, steps):
    """Returns the words of each change that was acknowledged, by its number."""
    acknowledged, seen = {}, barn.evening.copy()
    for _ in range(steps):
        if chance.random() < 0.35:
            crowned = champions(barn.evening)
            reopened = play(barn, chance)
            assert reopened or crowned.items() <= champions(barn.evening).items()
        if chance.random() < 0.7:
            seen = barn.evening.copy()
        before, outcome = whole_picture(barn), None
        with suppress(IndexError):
            change = None
            change = random_change(seen, chance)
        try:
            if isinstance(change, SENDABLE) and chance.random() < 0.5:
                outcome = barn.command(change, is_stopped=chance.random() < 0.3)
            elif change:
                outcome = by_phone(barn, change, chance)
        except DuelstationError:
            pass
        check_no_bout_counts_twice(barn.evening)
        if not (outcome and outcome.logged):
            assert whole_picture(barn) == before
            continue
        acknowledged[outcome.logged.number] = outcome.logged
        if chance.random() < 0.3:
            after = whole_picture(barn)
            there_and_back = [Redo(), Undo()] if type(change) is Undo else [Undo(), Redo()]
            for step, expected in zip(there_and_back, (before, after), strict=True):
                barn.organiser.do(step)
                assert whole_picture(barn) == expected
    return acknowledged


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 400))]
)
def test_nothing_is_lost_and_nothing_changes_unasked(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(inbox, "_LOOK_SECONDS", 0.002)
    chance = random.Random(seed)
    random.seed(seed)  # for the draws
    with closing(Barn(tmp_path)) as barn:
        barn.evening.roster.put(map(Player, NAMES[:6]))
        barn.duel("Ed", "Bob")
        barn.queue.draw_showdown(NAMES[:4])
        barn.queue.add("Ed", "Flo")
        first = barn.duel("Ann", "Di")
        barn.restart()  # after which the referee cannot reopen it

        def beginnings():
            facts = barn.journal.contents.facts["evening"]
            draw = {field: value for field, value in facts["1"].items() if value}
            roster, rules = barn.evening.roster.players, barn.settings.house_rules
            return list(facts), draw, roster, rules, barn.entry(first)

        start = beginnings()
        acknowledged = run_an_evening(barn, chance, steps=120)

        assert barn.journal.flush(30)
        stored = Evening(read_offline(tmp_path))
        log = ChangeLog(stored)
        assert picture(stored) == picture(barn.evening)
        assert {number: log.row(number) for number in log.numbers} == acknowledged

        for match in list(barn.games.waiting):
            match.act(VOID)
            barn.games.close(match)
        while ChangeLog(barn.evening).to_undo:
            assert "in another way" not in str(barn.organiser.do(Undo()))
            check_no_bout_counts_twice(barn.evening)
        assert beginnings() == start
        entries = barn.evening.history.entries()
        assert {(e.evening, e.is_walkover, e.credits) for e in entries} == {(1, False, ())}
