"""Choosing a story game, and whether to resume it, carry a campaign on, or begin afresh."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

from duelstation.evening import Entry
from duelstation.games import SPECS
from duelstation.games.spec import GameSpec
from duelstation.record import Action
from duelstation.session.core import Core, CoreMenu
from duelstation.session.modes import Pick, Row


class StoryMenu(CoreMenu):
    """It takes on the look of the game under the cursor."""

    title = "Story games"
    allows_attract = True

    def on_open(self) -> None:
        super().on_open()
        self._entries = {spec: entry for spec in SPECS.values() if (entry := spec.menu_entry())}
        names = [spec.name for spec in self._entries]
        if last := next(self.core.games.newest_first(names), None):
            self.list.place = names.index(last.kept.game)

    def tick(self) -> Hashable:
        self.look = [*self._entries][self.list.place].look
        return self.look

    def rows(self) -> Sequence[Row]:
        playing = {match.spec for match in self.core.games.waiting if not match.latest.state.over}
        rows = []
        for spec, (title, blurb) in self._entries.items():
            value = "unfinished" if spec in playing else ""
            rows.append(Row(title, partial(self._begin, spec, title), value, blurb))
        return rows

    def _begin(self, spec: GameSpec[Any], title: str) -> None:
        ways = _ways_to_start(self.core, spec)
        if len(ways) == 1:
            ways[0].action()
        else:
            pick = Pick(title, ways)
            pick.look = spec.look
            self.stack.open(pick)


def _ways_to_start(core: Core, spec: GameSpec[Any]) -> list[Row]:
    """A campaign with an unended evening can only be resumed, so that it never forks."""
    games = core.games

    def begin(last: Entry | None, campaign: int = 0) -> None:
        legacy = spec.new_campaign(campaign) if campaign else _legacy_of(last)
        core.begin(spec.name, spec.opening(legacy))

    rows = []
    numbers = set[int]()
    for match in reversed(games.waiting):
        if match.spec is spec and not match.latest.state.over and (view := match.latest.view):
            campaign = spec.result(match.latest.state).campaign if spec.is_campaign else None
            label = f"Resume {campaign.name if campaign else view.title}"
            note = view.summary or "It is being set up."
            rows.append(Row(label, partial(core.play, match), note=note))
            numbers |= {campaign.number} if campaign else set()
    finished = (one for one in games.newest_first([spec.name]) if one.result.status == "finished")
    if not spec.is_campaign:
        note = "The unfinished one waits, to be resumed later."
        return [*rows, Row("A new game", lambda: begin(next(finished, None)), note=note)]
    for entry in finished:
        campaign = entry.result.campaign
        if campaign and campaign.number not in numbers:
            numbers.add(campaign.number)
            note = f"Last played on evening {entry.evening}.\n{', '.join(entry.result.names)}"
            rows.append(Row(f"Go on with {campaign.name}", partial(begin, entry), note=note))
    # A voided evening may yet be brought back, so its campaign keeps its number.
    results = (entry.result for entry in games.newest_first([spec.name]))
    numbers |= {one.campaign.number for one in results if one.campaign and one.can_restore}
    fresh = partial(begin, None, max(numbers, default=0) + 1)
    return [*rows, Row("A new campaign", fresh, note="New heroes, on day 1. The others are kept.")]


def _legacy_of(last: Entry | None) -> Sequence[Action]:
    if last is None:
        return ()
    return last.spec.legacy(last.standing_moves()[-1].after) or ()
