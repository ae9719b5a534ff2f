"""The show, as the audience page's JSON: what moves in a game, and the attract loop's slides."""

from duelstation.games.huckster import FighterView, FightView
from duelstation.session import PublicView, Show, Slide


def show_json(view: PublicView, motion: str) -> dict[str, object]:
    """A page plays the cue's kinds of event once, when its number changes."""
    show = view.show
    cue = {"number": show.cue.number, "kinds": sorted(kind.name.lower() for kind in show.cue.kinds)}
    common = {"cue": cue, "motion": motion, "is_settled": show.is_settled}
    return common | _fight(view.game, show) if isinstance(view.game, FightView) else common


def slide_json(slide: Slide | None) -> object:
    """It leaves out the hotspot's name and password, which only the station's screen shows."""
    if slide is None:
        return None
    fields = slide._asdict()
    if directions := fields.pop("directions"):
        code = [list(row) for row in directions.page_code]
        fields["link"] = {"address": directions.addresses[0], "code": code}
    return fields


def _fight(fight: FightView, show: Show) -> dict[str, object]:
    call = fight.call
    opening = None
    if fight.cut and show.paces_counted is not None:
        duellists = [] if fight.has_boss else [side[0].name for side in fight.sides]
        records = [dict(show.records).get(name) for name in duellists]
        opening = {"counted": show.paces_counted, "paces": fight.paces, "records": records}
    return {
        "sides": [[_health(fighter) for fighter in side] for side in fight.sides],
        "has_boss": fight.has_boss,
        "question": show.question,
        "opening": opening,
        "throw": call and {"from": call.thrown_from, "at": call.thrown_at, "lost": call.discarded},
        "just_out": fight.just_out,
        "memories": [memory._asdict() for memory in fight.ending.memories] if fight.ending else [],
        "champion": show.champion,
    }


def _health(fighter: FighterView) -> object:
    return {"bar": fighter.bar and fighter.bar._asdict(), "is_last_stand": fighter.is_last_stand}
