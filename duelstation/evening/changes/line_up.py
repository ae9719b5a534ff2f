"""Changes to who fights next: the queue, the showdown and a new evening."""

import random

from duelstation.errors import RuleError
from duelstation.evening.adventure import MAX_TITLE
from duelstation.evening.changes.change import Change, Done, DraftEvening
from duelstation.evening.changes.people import as_on_roster
from duelstation.evening.evening_fact import EveningFact
from duelstation.evening.player_details import checked_text
from duelstation.games.huckster import FIGHT
from duelstation.record import Action


class AddChallenge(Change):
    left: str
    right: str

    def make(self, draft: DraftEvening) -> Done:
        names, doubts = _entrants(draft, [self.left, self.right])
        left, right = names
        challenge = draft.queue.add(left, right)
        notes = [f"{name} is not on the roster." for name in names if not draft.roster.find(name)]
        return Done(f"{left} v {right} is in the queue.", [challenge], notes, doubts)


class AddFight(Change):
    foe: str  # its id in the adventure
    names: list[str]

    def make(self, draft: DraftEvening) -> Done:
        party, doubts = _entrants(draft, self.names)
        challenge = draft.queue.find(draft.queue.add_fight(party, self.foe))
        return Done(f"{challenge.title} is in the queue.", [challenge.id], doubts=doubts)


class MoveChallenge(Change):
    challenge: str
    place: int  # counted from 0

    def make(self, draft: DraftEvening) -> Done:
        title = draft.queue.find(self.challenge).title
        draft.queue.move(self.challenge, self.place)
        place = min(self.place + 1, len(draft.queue.waiting))
        return Done(f"{title} is number {place} in the queue.")


class Withdraw(Change):
    challenge: str

    def make(self, draft: DraftEvening) -> Done:
        title = draft.queue.find(self.challenge).title
        draft.queue.withdraw(self.challenge)
        return Done(f"{title} is withdrawn.", [self.challenge])


class WalkOver(Change):
    """Stores a duel in which the other player yields before the first throw."""

    challenge: str
    winner: str

    def make(self, draft: DraftEvening) -> Done:
        challenge = draft.queue.find(self.challenge)
        pair = challenge.left, challenge.right
        if challenge.foe:
            raise RuleError("A fight with a foe has no walkover; withdraw it instead.")
        if self.winner not in pair:
            raise RuleError(f"{self.winner} is not in that challenge.")
        (loser,) = set(pair) - {self.winner}
        fighters = [Action.of("fighter", name, 52) for name in pair]
        draft.add_game(FIGHT.name, [*fighters, Action.of("yield", loser)], challenge.id)
        is_final = challenge.stage == "Final"
        return Done(f"{self.winner} beats {loser} by a walkover.", [challenge.id], crowns=is_final)


class BothAbsent(Change):
    """Settles a bout without sending either player on."""

    challenge: str

    def make(self, draft: DraftEvening) -> Done:
        bout = draft.queue.find(self.challenge)
        if not bout.stage:
            raise RuleError("That is not a showdown's bout; withdraw it instead.")
        draft.queue.showdowns.withdraw(draft.queue.showdowns.places_of([bout.left, bout.right]))
        return Done(f"{bout.left} and {bout.right} are out of the showdown.", [bout.id])


class BringBack(Change):
    showdown: str
    seat: int

    def make(self, draft: DraftEvening) -> Done:
        theirs = [bout.id for _, bout in draft.queue.showdowns.bouts() if self.seat in bout.seats]
        name = draft.queue.showdowns.bring_back(self.showdown, self.seat)
        if draft.roster.was_removed(name):
            raise RuleError(f"{name} was taken off the roster; add them to it first.")
        return Done(f"{name} is back in the showdown.", theirs[-1:])


class DrawShowdown(Change):
    names: list[str]

    def make(self, draft: DraftEvening) -> Done:
        seeds, doubts = _entrants(draft, self.names)
        random.shuffle(seeds)
        draft.queue.draw_showdown(seeds)
        return Done(f"The showdown is drawn, for {len(seeds)} players.", doubts=doubts)


class EndShowdown(Change):
    showdown: str

    def make(self, draft: DraftEvening) -> Done:
        if not draft.queue.showdown or draft.queue.showdown.id != self.showdown:
            raise RuleError("That showdown has already been ended.")
        draft.queue.showdowns.end()
        return Done("The showdown is ended.", [self.showdown])


class ReopenShowdown(Change):
    showdown: str

    def make(self, draft: DraftEvening) -> Done:
        reopen(draft, self.showdown)
        return Done("The showdown is on again.")


class NewEvening(Change):
    after: int  # the evening that the organiser was looking at

    def make(self, draft: DraftEvening) -> Done:
        if self.after != draft.number:
            raise RuleError(f"It is already evening {draft.number}.")
        draft.begin_next()
        return Done(f"Evening {draft.number} has begun.")


class NameEvening(Change):
    title: str
    date: str

    def make(self, draft: DraftEvening) -> Done:
        title = checked_text(self.title, "The title", MAX_TITLE)
        date = checked_text(self.date, "The date", MAX_TITLE)
        EveningFact(draft.store, draft.number).save(title=title or None, date=date or None)
        billing = ", ".join(filter(None, [title, date])) or "untitled"
        return Done(f"Evening {draft.number} is {billing}.")


def _entrants(draft: DraftEvening, typed: list[str]) -> tuple[list[str], list[str]]:
    """Today's names, and any doubts: the organiser's list may be from before someone's change."""
    names = as_on_roster(draft, map(draft.roster.todays_name, typed))
    gone = [name for name in names if draft.roster.was_removed(name, draft.number)]
    return names, [f"{name} was taken off the roster." for name in gone]


def reopen(draft: DraftEvening, showdown_id: str) -> None:
    """Whoever has been taken off the roster meanwhile stays out."""
    draft.queue.showdowns.reopen(showdown_id)
    assert draft.queue.showdown is not None
    names = [name for bout in draft.queue.showdown.rounds[0] for name in bout.sides if name]
    draft.queue.showdowns.remove([name for name in names if draft.roster.was_removed(name)])
