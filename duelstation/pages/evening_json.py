"""The queue, the showdowns and the standings, as the pages' JSON."""

from collections.abc import Sequence

from duelstation.evening import Bout, Bracket, Challenge, Showdown, Standing
from duelstation.session import EveningView

_MOST_STANDINGS = 100


def queue_json(queue: Sequence[Challenge]) -> object:
    return [challenge._asdict() | {"sides": challenge.sides} for challenge in queue]


def showdown_json(showdown: Bracket | None) -> object:
    if showdown is None:
        return None
    rounds = [
        {"name": showdown.round_name(place), "bouts": [*map(_bout_json, bouts)]}
        for place, bouts in enumerate(showdown.rounds)
    ]
    absent = [{"seat": seat, "name": name} for seat, name in showdown.absentees]
    return {"id": showdown.id, "champion": showdown.champion, "rounds": rounds, "absent": absent}


def past_showdown_json(showdown: Showdown, tonight: int) -> object:
    bouts = [
        {"round": showdown.bracket.round_name(place), "sides": bout.sides, "outcome": bout.outcome}
        for place, bout in showdown.bracket.bouts()
    ]
    return {
        "id": showdown.bracket.id,
        "evening": showdown.evening,
        "number": showdown.number,
        "verdict": showdown.verdict,
        "can_reopen": showdown.can_reopen(tonight),
        "bouts": bouts,
    }


def _bout_json(bout: Bout) -> object:
    return {name: getattr(bout, name) for name in ("sides", "winner", "is_bye", "absent")}


def standings_json(evening: EveningView, table: Sequence[Standing]) -> object:
    rows = [standing_json(place, row) for place, row in enumerate(table[:_MOST_STANDINGS], 1)]
    return {
        "evening": evening.number,
        "rows": rows,
        "total": len(table),
        **evening.billing._asdict(),
    }


def standing_json(place: int, row: Standing) -> object:
    return {
        "place": place,
        "name": row.name,
        "wins": row.wins,
        "losses": row.losses,
        "hit_percent": None if row.hit_rate is None else round(100 * row.hit_rate),
        "best": None if row.best is None else row.best.label,
    }
