"""The queue, the showdown and the standings, as the pages' JSON."""

from collections.abc import Sequence

from duelstation.evening import Bracket, Challenge, Standing

_MOST_STANDINGS = 100


def queue_json(waiting: Sequence[Challenge]) -> object:
    return [challenge._asdict() for challenge in waiting]


def showdown_json(showdown: Bracket | None) -> object:
    if showdown is None:
        return None
    rounds = []
    for place, bouts in enumerate(showdown.rounds):
        told = [{"sides": [b.left, b.right], "winner": b.winner, "is_bye": b.is_bye} for b in bouts]
        rounds.append({"name": showdown.round_name(place), "bouts": told})
    return {"id": showdown.id, "champion": showdown.champion, "rounds": rounds}


def standings_json(evening: int, table: Sequence[Standing]) -> object:
    rows = [standing_json(place, row) for place, row in enumerate(table[:_MOST_STANDINGS], 1)]
    return {"evening": evening, "rows": rows, "total": len(table)}


def standing_json(place: int, row: Standing) -> object:
    return {
        "place": place,
        "name": row.name,
        "wins": row.wins,
        "losses": row.losses,
        "hit_percent": None if row.hit_rate is None else round(100 * row.hit_rate),
        "best": None if row.best is None else row.best.label,
    }
