"""The show, as the audience page's JSON: what moves in a game, and the attract loop's slides."""

from duelstation.games.huckster import FightView
from duelstation.session import PublicView, Show, Slide
from duelstation.session.view import Cue

_BANNER_FIELDS = "kind", "title", "line", "place"


def show_json(view: PublicView, motion: str) -> dict[str, object]:
    """A page plays a cue's kinds of event once, when its number changes."""
    show = view.show
    common = {"cue": _cue(show.cue), "motion": motion, "is_settled": show.is_settled}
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


def _cue(cue: Cue) -> dict[str, object]:
    return {"number": cue.number, "kinds": sorted(kind.name.lower() for kind in cue.kinds)}


def _fight(fight: FightView, show: Show) -> dict[str, object]:
    call, banner = fight.call, show.banner
    throw = call and {"from": call.thrown_from, "at": call.thrown_at, "lost": call.discarded}
    return {
        "question": show.question,
        "blow": _cue(show.blow) | (throw or {}),
        "banner": banner and {name: getattr(banner, name) for name in _BANNER_FIELDS},
    }
