"""The `pack teach` command."""

import sys
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

import cv2

from duelstation.cards import Card
from duelstation.commands.make_change import make_change
from duelstation.commands.output import Output
from duelstation.errors import CardError, ImageError
from duelstation.evening import Packs, name_key, tidy
from duelstation.evening.changes import TeachPack, some_of
from duelstation.journal import read_offline
from duelstation.vision import SUFFIXES, CardReader, Pack, TaughtCard, load_image, teaching

_MOST_NAMED = 5


def teach(packs: Packs, args: Namespace, output: Output) -> None:
    """Stores every card that can be learnt, in one change."""
    files, others = _pictures_in(args.folder)
    name = packs.check(args.name, [*map(_card_name, files)])
    _refuse_duplicates(files)
    cv2.setNumThreads(1)
    learnt = output.readable_files(files, partial(_learn, CardReader()), "photo")
    cards = _well_shaped(dict(learnt), packs.find(name).for_reader, output)
    if not cards:
        raise ImageError(f"No card was learnt, so {name} is not changed.")
    receipt = make_change(TeachPack(name, [*cards]), args.data)
    stored = Packs(read_offline(args.data)).find(name).for_reader
    lists = {
        "Left out, as no pictures": others,
        "Not in play, since not named like As or 10h": [c.name for c in cards if c.card is None],
    }
    notes = [f"{label}: {some_of(some, _MOST_NAMED)}." for label, some in lists.items() if some]
    for note in notes + (_twins(cards, stored) if stored else []):
        print(note, file=sys.stderr)
    output.result(str(receipt), name=name, cards=receipt.counts["cards"])


def _pictures_in(folder: Path) -> tuple[list[str], list[str]]:
    """Their paths, and the names of whatever else is there and not hidden."""
    if not folder.is_dir():
        raise ImageError(f"There is no folder {folder}.")
    pictures = []
    others = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if path.suffix.lower() in SUFFIXES and not path.is_dir():
            pictures.append(str(path))
        else:
            others.append(path.name)
    if not pictures:
        raise ImageError(f"{folder} has no pictures in it; give each card one, named like As.jpg.")
    return pictures, others


def _card_name(file: str) -> str:
    name = tidy(Path(file).stem)
    with suppress(CardError):
        return str(Card.parse(name))
    return name or Path(file).name


def _refuse_duplicates(files: list[str]) -> None:
    firsts: dict[str, str] = {}
    for file in files:
        name = _card_name(file)
        if (first := firsts.setdefault(name_key(name), file)) != file:
            advice = "name a second joker Jb" if name == "Jk" else "take one away"
            raise ImageError(f"{first} and {file} are both {name}; {advice}.")


def _learn(reader: CardReader, file: str) -> TaughtCard:
    image = load_image(file)
    try:
        return teaching.learn_card(reader, image, _card_name(file))
    except ImageError as error:
        raise ImageError(f"{file} was not learnt: {error}.") from None


def _well_shaped(
    learnt: dict[str, TaughtCard], before: Pack | None, output: Output
) -> list[TaughtCard]:
    """The cards, without any whose outline must have been mistaken."""
    names = {card.name for card in learnt.values()}
    kept = [card for card in before.cards if card.name not in names] if before else []
    pack = Pack("", (*learnt.values(), *kept))
    cards = []
    for file, card in learnt.items():
        if teaching.is_misshapen(card, pack):
            reason = "its shape is not the other cards'; take it from above, on a plain table"
            output.error(f"{file} was not learnt: {reason}.", file=file)
        else:
            cards.append(card)
    return cards


def _twins(cards: list[TaughtCard], pack: Pack) -> list[str]:
    twins = ((card, teaching.twin_of(card, pack)) for card in cards)
    pairs = {" and ".join(sorted([card.name, twin.name])) for card, twin in twins if twin}
    return [f"{pair} cannot be told apart; check their pictures." for pair in sorted(pairs)]
