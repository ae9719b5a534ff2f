"""The ways to start a story game: resume one, carry a campaign on, or begin afresh."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from duelstation.evening import Entry
from duelstation.games.spec import GameSpec
from duelstation.record import Action
from duelstation.session.core.match import Match
from duelstation.session.core.stored_games import StoredGames
from duelstation.session.modes.menus import Row


def ways_to_start(
    spec: GameSpec[Any], games: StoredGames, play: Callable[[Match], object]
) -> list[Row]:
    """A campaign with an unended evening can only be resumed, so that it never forks."""

    def begin(last: Entry | None, campaign: int = 0) -> None:
        legacy = spec.new_campaign(campaign) if campaign else _legacy_of(last)
        play(games.begin(spec.name, spec.opening(legacy)))

    rows, numbers = [], set[int]()
    for match in reversed(games.waiting):
        if match.spec is spec and not match.latest.state.over and (view := match.latest.view):
            campaign = spec.result(match.latest.state, ()).campaign if spec.is_campaign else None
            label = f"Resume {campaign.name if campaign else view.title}"
            note = view.summary or "It is being set up."
            rows.append(Row(label, partial(play, match), note=note))
            numbers |= {campaign.number} if campaign else set()
    finished = games.finished(spec.name)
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
