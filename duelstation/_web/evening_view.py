"""The queue, the showdown and the standings, as anyone may see them."""

from collections.abc import Callable, Iterable, Sequence

from duelstation.evening import Bracket, Challenge, Entry, Evening, Standing, name_key, standings
from duelstation.games.huckster.limits import STAND_IN_NAMES

MOST_STANDINGS = 100


def queue_view(waiting: Sequence[Challenge]) -> object:
    return [challenge._asdict() for challenge in waiting]


def showdown_id(showdown: Bracket) -> str:
    return showdown.rounds[-1][0].id


def showdown_view(showdown: Bracket | None) -> object:
    if showdown is None:
        return None
    rounds = [
        {
            "name": showdown.round_name(place),
            "bouts": [
                {"sides": [bout.left, bout.right], "winner": bout.winner, "is_bye": bout.is_bye}
                for bout in bouts
            ],
        }
        for place, bouts in enumerate(showdown.rounds)
    ]
    return {"id": showdown_id(showdown), "champion": showdown.champion, "rounds": rounds}


def standings_view(evening: int, entries: Iterable[Entry], test: Callable[[str], bool]) -> object:
    table = standings(entries, test)
    rows = [standing_view(place, row) for place, row in enumerate(table[:MOST_STANDINGS], 1)]
    return {"evening": evening, "rows": rows, "total": len(table)}


def standing_view(place: int, row: Standing) -> object:
    return {
        "place": place,
        "name": row.name,
        "wins": row.wins,
        "losses": row.losses,
        "hit_percent": None if row.hit_rate is None else round(100 * row.hit_rate),
        "best": None if row.best is None else row.best.label,
    }


def stand_in_test(evening: Evening) -> Callable[[str], bool]:
    """The roster's test as it is now, for use on another thread."""
    keys = {name_key(name) for name in STAND_IN_NAMES if evening.roster.is_stand_in(name)}
    return lambda name: name_key(name) in keys
