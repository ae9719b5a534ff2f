"""The chronicle: an evening's adventure, duels and stories, as one page that needs no network.

It is for the players to take home, so a hidden name stays hidden. The page is built as a tree of
elements, in which players' words can only ever be text.
"""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from duelstation.errors import counted
from duelstation.evening.brackets import Bout
from duelstation.evening.entry import Entry
from duelstation.evening.evening import Evening
from duelstation.evening.showdowns import Showdown
from duelstation.evening.standing import Standing, standings
from duelstation.games.results import CharacterSheet, Paragraph, Tale, Tally
from duelstation.look import css, theme
from duelstation.look.looks import LOOKS

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:"
_MOST_ROUNDS_ABREAST = 4  # on a sheet of paper; earlier rounds are listed above them


def chronicle(entries: Iterable[Entry], evening: Evening, showdowns: Sequence[Showdown]) -> str:
    evenings: dict[int, list[Entry]] = defaultdict(list, {one.evening: [] for one in showdowns})
    for entry in entries:
        if entry.result.status in ("finished", "unfinished"):
            evenings[entry.evening].append(entry)
    body = _el("body")
    for number, games in sorted(evenings.items()):
        brackets = [one for one in showdowns if one.evening == number]
        body.extend(_evening(evening, number, games, brackets))
    if not evenings:
        body.append(_el("p", "Nothing was played to tell of."))
    body.append(_el("footer", "Told by Duelstation"))
    looks = {element.get("data-look", "") for element in body.iter("article")}
    head = _el(
        "head",
        Element("meta", charset="utf-8"),
        Element("meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY}),
        Element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _el("title", "The chronicle"),
        _el("style", _style(sorted(looks & LOOKS.keys()))),
    )
    page = _el("html", head, body, lang="en")
    return f"<!doctype html>\n{tostring(page, 'unicode', method='html')}\n"


def _el(selector: str, *children: Element | str, **attributes: str) -> Element:
    """Like `_el("p.note", "words")`. Any text comes before the elements."""
    tag, *classes = selector.split(".")
    element = Element(tag, attributes | ({"class": " ".join(classes)} if classes else {}))
    element.text = "".join(child for child in children if isinstance(child, str))
    element.extend(child for child in children if isinstance(child, Element))
    element.tail = "" if tag in ("bdi", "span") else "\n"
    return element


def _style(looks: Iterable[str]) -> str:
    def embedded(face: str) -> str:
        font = b64encode((theme.FONT_FOLDER / face).read_bytes()).decode()
        return f"data:font/{face.rpartition('.')[2]};base64,{font}"

    poster = f'@font-face {{ font-family: Rye; src: url("{embedded(theme.POSTER)}"); }}\n'
    own = (css.look_rules(name, embedded(LOOKS[name].face)) for name in looks)
    layout = Path(__file__).with_name("chronicle.css").read_text("utf-8")
    return "".join([layout, css.theme_rule(), poster, *own])


def _evening(
    evening: Evening, number: int, games: list[Entry], showdowns: list[Showdown]
) -> Iterator[Element]:
    fights = [entry for entry in games if entry.spec.has_standings]
    tales = [(entry, tale) for entry in games if (tale := entry.tale())]
    tales = [(entry, tale) for entry, tale in tales if len(tale.paragraphs) > 1]
    counts = [counted(len(fights), "fight")] if fights or not tales else []
    counts += [counted(len(tales), "tale")] if tales else []
    title, date = evening.billing(number)
    subtitle = f"{date or f'Evening {number}'}: {' and '.join(counts)}"
    yield _el("header", _el("h1", title or "The chronicle"), _el("p", subtitle))
    yield from _adventures(games)
    yield from map(_showdown, showdowns)
    if table := standings(games, evening.roster.is_stand_in):
        yield _standings(table)
    if duels := [entry for entry in fights if not entry.result.episode]:
        yield _el("section", _el("h2", "The duels"), _el("ol.duels", *map(_game, duels)))
    yield from (_story(entry, tale) for entry, tale in tales)


def _adventures(games: list[Entry]) -> Iterator[Element]:
    """Each adventure's fights and checks, in the order that they began."""
    titled = [(episode.adventure, entry) for entry in games if (episode := entry.result.episode)]
    for title, its_games in groupby(titled, itemgetter(0)):
        told = (_game(entry) for _, entry in its_games)
        yield _el("section", _el("h2", title), _el("ol.adventure", *told))


def _showdown(showdown: Showdown) -> Element:
    earlier = []
    abreast = []
    for place, bouts in enumerate(showdown.bracket.rounds):
        name = _el("h3", showdown.bracket.round_name(place))
        if len(showdown.bracket.rounds) - place <= _MOST_ROUNDS_ABREAST:
            abreast.append(_el("div.round", name, _el("div.bouts", *map(_bout, bouts))))
        else:
            paired = [bout for bout in bouts if all(bout.sides)]
            earlier.append(_el("div.round", name, _el("div.bouts", *map(_bout, paired))))
    return _el(
        "section",
        _el("h2", f"Showdown {showdown.number}"),
        _el("p.verdict", showdown.verdict),
        _el("div.earlier", *earlier),
        _el("div.bracket", *abreast),
    )


def _bout(bout: Bout) -> Element:
    sides = []
    for name, is_absent in zip(bout.sides, bout.absent, strict=True):
        blank = "bye" if bout.is_bye else "…"
        words = f"{name} (absent)" if is_absent else name or blank
        sides.append(_el("bdi.won" if name and name == bout.winner else "bdi", words))
    return _el("div.bout", *sides)


def _standings(table: list[Standing]) -> Element:
    headings = (_el("th", word) for word in ("", "Name", "Won", "Lost", "Hits", "Best hand"))
    rows = [_el("thead", _el("tr", *headings))]
    for place, row in enumerate(table, 1):
        hits = "–" if row.hit_rate is None else f"{row.hit_rate:.0%}"
        best = "–" if row.best is None else row.best.label
        cells = str(place), _el("bdi", row.name), str(row.wins), str(row.losses), hits, best
        rows.append(_el("tr", *(_el("td", cell) for cell in cells)))
    return _el("section", _el("h2", "The standings"), _el("table", *rows))


def _game(entry: Entry) -> Element:
    result = entry.result
    throws = result.unmasked and result.unmasked.throws
    verdict = f"{result.verdict} {result.how}".rstrip()
    if throws:
        verdict += f", after {counted(throws, 'throw')}"
    tallies = (_el("p.tally", _tally(tally)) for tally in result.tallies if tally.throws)
    _, opening, ending = result.episode or ("", "", "")
    lines = [("p.told", opening), ("p", f"{verdict}."), ("p.told", ending)]
    paragraphs = (_el(*line) for line in lines if line[1])
    return _el("li", _el("h3", result.title), *paragraphs, *tallies)


def _tally(tally: Tally) -> str:
    best = "" if tally.best is None else f"; best hand, {tally.best.label}"
    return f"{tally.name} hit with {tally.hits} of {tally.throws}{best}."


def _story(entry: Entry, tale: Tale) -> Element:
    prose = map(_paragraph, tale.paragraphs)
    sheets = _el("div.sheets", *map(_sheet, tale.sheets))
    return _el("article", _el("h2", entry.result.title), *prose, sheets, **{"data-look": tale.look})


def _paragraph(paragraph: Paragraph) -> Element:
    tag = "blockquote" if paragraph.is_quote else "p"
    return _el("h3" if paragraph.is_heading else tag, paragraph.text)


def _sheet(sheet: CharacterSheet) -> Element:
    lines = (_el("div", _el("dt", label), _el("dd", value)) for label, value in sheet.lines)
    name = _el("h4", _el("bdi", sheet.name))
    return _el("div.sheet", name, _el("p", sheet.role), _el("dl", *lines))
