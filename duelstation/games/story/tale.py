"""Puts a story's passages together as prose, and its characters as sheets."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from duelstation.cards import Card, rank_name, suit_name
from duelstation.games.results import CharacterSheet, Paragraph
from duelstation.games.story.scene import Seat, Trait

_COURT = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}


class Begins(Enum):
    SENTENCE = auto()
    PARAGRAPH = auto()
    CHAPTER = auto()
    QUOTE = auto()  # a line of the table's own


class Passage(NamedTuple):
    text: str
    begins: Begins = Begins.SENTENCE
    about: str = ""  # a quote's subject


def passages_of(template: str, fields: dict[str, object]) -> list[Passage]:
    """The first line carries on a paragraph, and each other begins one. `# ` marks a heading.

    The lines are found before the fields go in, so that a player's words never act as a mark.
    """
    passages = []
    for place, line in enumerate(template.split("\n")):
        begins = Begins.PARAGRAPH if place else Begins.SENTENCE
        if line.startswith("# "):
            begins = Begins.CHAPTER
        if line:
            passages.append(Passage(line.removeprefix("# ").format(**fields), begins))
    return passages


def paragraphs_of(passages: Iterable[Passage]) -> tuple[Paragraph, ...]:
    """The table's own lines come first, each under its subject or else its chapter.

    Each comes again in its scene, after the paragraph that was being told.
    """
    quotes = []
    chapter = "At the start"
    groups: list[list[Passage]] = []
    for passage in passages:
        is_open = groups and groups[-1][0].begins is not Begins.CHAPTER
        if passage.begins is Begins.QUOTE:
            quotes.append(Paragraph(f"{passage.about or chapter}: “{passage.text}”", is_quote=True))
            if groups:
                groups[-1].append(passage)
        elif is_open and passage.begins is Begins.SENTENCE:
            groups[-1].append(passage)
        else:
            groups.append([passage])
        if passage.begins is Begins.CHAPTER:
            chapter = passage.text
    lead = [Paragraph("In the table’s own words", is_heading=True), *quotes] if quotes else []
    return *lead, *(paragraph for group in groups for paragraph in _prose_then_quotes(group))


def _prose_then_quotes(group: list[Passage]) -> Iterator[Paragraph]:
    prose = " ".join(part.text for part in group if part.begins is not Begins.QUOTE)
    yield Paragraph(prose, group[0].begins is Begins.CHAPTER)
    for text, begins, about in group:
        if begins is Begins.QUOTE:
            yield Paragraph(f"{about}: “{text}”" if about else f"“{text}”", is_quote=True)


def card_in_words(card: Card) -> str:
    """Like "queen of hearts"."""
    if card.is_joker:
        return "joker"
    rank = rank_name(card.rank)
    return f"{_COURT.get(rank, rank)} of {suit_name(card.suit).lower()}"


def sheet_of(seat: Seat) -> CharacterSheet:
    lines = []
    if seat.health:
        lines.append(("Health", "{} of {}".format(*seat.health)))
    if seat.tokens is not None:
        lines.append(("Tokens", str(seat.tokens)))
    lines += [(trait.label, _in_words(trait)) for trait in (*seat.traits, *seat.bonds)]
    return CharacterSheet(seat.name, seat.role, tuple(lines))


def _in_words(trait: Trait) -> str:
    card = "" if trait.card is None else f"day card: {card_in_words(trait.card)}"
    return "; ".join(filter(None, [trait.note or trait.value, card]))
