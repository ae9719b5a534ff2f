"""What a change does beyond what it names, found by comparing the evening before and after."""

from collections.abc import Collection, Iterator

from duelstation.errors import counted
from duelstation.evening.brackets import Bout, Bracket
from duelstation.evening.changes.change import Done, DraftEvening
from duelstation.evening.evening import Evening
from duelstation.evening.showdowns import Showdown
from duelstation.journal import EVENING, GAME

_MOST_TOLD = 4  # of one kind, so that the question fits on the station's screen


class Effects:
    """Sentences. The `weighty` alter a champion, a bout or a result; the `slight`, the queue."""

    def __init__(
        self, before: Evening, after: DraftEvening, done: Done, corrected: Collection[str]
    ) -> None:
        self._before = before
        self._after = after
        self._done = done
        self._games = [game_id for game_id in corrected if before.history.has(game_id)]
        self.weighty = [*self._showdowns(), *self._given_way(), *self._left_unfinished()]
        self.slight = [*self._challenges()]

    def _evenings(self) -> set[int]:
        """Those whose brackets may differ. A new spelling may touch a season's, but alters none."""
        numbers = {self._before.number, self._after.number}
        history = self._before.history
        if self._done.renamed:
            return numbers
        for kind, key in self._after.store.touched:
            if kind == EVENING:
                numbers.add(int(key))
            elif kind == GAME and history.has(key):
                numbers.add(history.entry(key).evening)
        return numbers

    def _showdowns(self) -> Iterator[str]:
        for number in sorted(self._evenings()):
            now = {one.bracket.id: one for one in self._after.showdowns(number)}
            for old in self._before.showdowns(number):
                yield from self._showdown(old, now.pop(old.bracket.id, None))
            for new in now.values():  # an undo or a redo has brought it back
                if new.bracket.champion:
                    yield f"This gives the title to {new.bracket.champion}."

    def _showdown(self, old: Showdown, new: Showdown | None) -> Iterator[str]:
        if new is None:
            if old.bracket.champion:
                yield f"This takes the title from {old.bracket.champion}."
            if fought := sum(_is_fought(bout) for _, bout in old.bracket.bouts()):
                yield f"The bracket goes, which leaves {counted(fought, 'plain duel')}."
            return
        yield from self._title(old, new)
        is_named = old.bracket.id in self._done.named
        if old.is_on and not (new.is_on or new.bracket.is_over or is_named):
            yield "This ends the showdown, which has no champion yet."
        yield from _first_few(list(self._bouts(old.bracket, new.bracket)), "other bout")

    def _title(self, old: Showdown, new: Showdown) -> Iterator[str]:
        was = old.bracket.champion
        now = new.bracket.champion
        if _winning_seat(old.bracket.rounds[-1][0]) == _winning_seat(new.bracket.rounds[-1][0]):
            return
        title = "the title"
        if old.evening != self._after.number:
            title = f"the title of evening {old.evening}"
        if was and now:
            yield f"This takes {title} from {was}, and gives it to {now}."
        elif was and new.is_on:
            yield f"This takes {title} from {was}, and the final must be fought again."
        elif was:
            yield f"This takes {title} from {was}, and leaves that showdown with no champion."
        elif not self._done.crowns:
            yield f"This gives {title} to {now}."

    def _bouts(self, before: Bracket, after: Bracket) -> Iterator[str]:
        for place, (olds, news) in enumerate(zip(before.rounds, after.rounds, strict=True)):
            for old, new in zip(olds, news, strict=True):
                if old.id not in self._done.named and (words := _bout_in_words(old, new)):
                    yield f"{before.round_name(place)}: {words}."

    def _given_way(self) -> Iterator[str]:
        """Duels that have had to give way."""
        for game_id in sorted(set(self._games) - set(self._done.named)):
            old = self._before.history.entry(game_id)
            new = self._after.history.entry(game_id)
            if (old.result.status, new.result.status) == ("finished", "void"):
                yield f"Game {old.kept.number} ({old.result.title}) becomes void."
            elif not old.kept.closed and old.challenge and not new.challenge:
                yield f"The unfinished duel {old.result.title} no longer decides that bout."

    def _left_unfinished(self) -> Iterator[str]:
        """Fights whose results would miss the new evening's standings."""
        tonight = self._before.number
        if self._after.number > tonight:
            for entry in self._before.history.entries(tonight):
                is_fight = not entry.kept.closed and entry.spec.has_standings
                if is_fight and entry.result.status == "unfinished":
                    yield f"{entry.result.title} is unfinished, and stays in evening {tonight}."

    def _challenges(self) -> Iterator[str]:
        old = _plain_challenges(self._before)
        new = _plain_challenges(self._after)
        named = self._done.named
        gone = [title for key, title in old.items() if key not in new and key not in named]
        back = [title for key, title in new.items() if key not in old and key not in named]
        sentences = [f"The challenge {title} leaves the queue." for title in gone]
        sentences += [f"The challenge {title} is back in the queue." for title in back]
        yield from _first_few(sentences, "other challenge")


def _plain_challenges(evening: Evening) -> dict[str, str]:
    return {one.id: one.title for one in evening.queue.waiting if not one.stage}


def _bout_in_words(old: Bout, new: Bout) -> str:
    """How a bout has changed. One that only gains a side, or falls due, is taking its course."""
    if (old.seats, old.absent, _winning_seat(old)) == (new.seats, new.absent, _winning_seat(new)):
        return ""
    if _is_fought(old):
        if _is_fought(new) and old.seats == new.seats:
            return f"{new.winner} is the winner instead"
        return f"{old.title} no longer counts as that bout"
    if _is_fought(new):
        return f"{new.winner}'s win counts"
    if new.is_bye:
        return f"{new.winner} goes through without a duel" if new.winner else "nobody goes through"
    if old.is_bye and old.winner:
        return f"{old.winner} no longer goes through without a duel"
    if old.is_due:
        return f"{old.title} becomes {new.title}" if new.is_due else f"{old.title} is no longer due"
    sides = zip(new.sides, old.absent, new.absent, strict=True)
    gone = [name for name, was_absent, is_absent in sides if name and is_absent > was_absent]
    return f"{gone[0]} leaves, so the next opponent goes through" if gone else ""


def _is_fought(bout: Bout) -> bool:
    return bout.winner is not None and not bout.is_bye


def _winning_seat(bout: Bout) -> int | None:
    """Seats are compared, and not names, since a new spelling alters no result."""
    return next((seat for seat, name in bout.present if name == bout.winner), None)


def _first_few(sentences: list[str], noun: str) -> list[str]:
    if len(sentences) <= _MOST_TOLD:
        return sentences
    rest = counted(len(sentences) - _MOST_TOLD + 1, noun)
    return [*sentences[: _MOST_TOLD - 1], f"{rest} change too."]
