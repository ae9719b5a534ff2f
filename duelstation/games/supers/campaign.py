"""The opening lines that carry a campaign's day from one evening to the next."""

from collections.abc import Iterator
from typing import Any

from duelstation.cards import Card
from duelstation.errors import RuleError, quoted
from duelstation.games.base import expect, read_number, read_text
from duelstation.games.results import Campaign
from duelstation.games.story import Pile
from duelstation.games.supers.character import Character, power_slot
from duelstation.games.supers.checks import ACES, SPENT
from duelstation.games.supers.limits import DEFENCES, MOST_POWERS, STATS
from duelstation.record import Action

CHARACTER_VERBS = "today", "holds", "defence", "habit", "absent"
HABITS = "action", "attack", "defence", "target", "power", *map(power_slot, range(MOST_POWERS))
NUMBERS = range(1, 100_000)  # of a campaign or a day


def usual_campaign(text: dict[str, Any], number: int) -> Campaign:
    lap, place = divmod(number - 1, len(text["campaigns"]))
    name = text["campaigns"][place]
    return Campaign(number, f"{name} {lap + 1}" if lap else name)


def campaign_line(campaign: Campaign) -> Action:
    return Action.of("campaign", *campaign)


def read_campaign(action: Action) -> Campaign:
    number, name = expect(action, "NUMBER NAME", 2)
    return Campaign(read_number(number, NUMBERS, "A campaign's number"), read_text(name, "A name"))


def lines_of(character: Character) -> Iterator[Action]:
    """What a `character` line leaves out: all that sleep would renew, and the table's choices."""
    name = character.name
    used = [power.used for power in character.powers]
    yield Action.of("today", name, character.patience, character.agility, *used)
    yield from (Action.of("holds", name, *pair) for pair in character.day_cards.items())
    yield from (Action.of("habit", name, *pair) for pair in character.habits.items())
    if character.set_defence is not None:
        yield Action.of("defence", name, character.set_defence)
    if character.is_absent:
        yield Action.of("absent", name)


def spend_ace(action: Action, pile: Pile) -> None:
    card = Card.parse(expect(action, "ACE", 1)[0])
    if card not in ACES:
        raise RuleError(f"Only an ace can be spent, not {card}.")
    pile.move(card, SPENT)


def take_line(action: Action, cast: list[Character], pile: Pile) -> None:
    """Takes a line with one of the CHARACTER_VERBS."""
    name, *rest = expect(action, "NAME ...", 1, 3 + MOST_POWERS)
    character = next((one for one in cast if one.name == name), None)
    if character is None:
        raise RuleError(f"There is no `character` line for {quoted(name)} before this one.")
    match action.verb:
        case "today":
            powers = len(character.powers)
            expect(action, "NAME PP AGI" + " USED" * powers, 3 + powers)
            numbers = [read_number(word, STATS, "`today`") for word in rest]
            character.patience, character.agility, *used = numbers
            pairs = zip(character.powers, used, strict=True)
            character.powers = [power._replace(used=times) for power, times in pairs]
        case "holds":
            _, slot, word = expect(action, "NAME ATTRIBUTE|'power N' CARD", 3)
            card = Card.parse(word)
            is_free = slot in character.day_slots and slot not in character.day_cards
            if character.is_npc or card.is_joker or not is_free:
                raise RuleError(f"{name} cannot hold {card} as a day card for {quoted(slot)}.")
            character.day_cards[slot] = card
            pile.move(card, character.sheet_place)
        case "defence":
            _, word = expect(action, "NAME NUMBER", 2)
            character.set_defence = read_number(word, DEFENCES, "A defence")
        case "habit":
            _, habit, word = expect(action, "NAME HABIT ANSWER", 3)
            if habit not in HABITS:
                raise RuleError(f"A habit is one of {', '.join(HABITS)}, not {quoted(habit)}.")
            character.habits[habit] = read_text(word, "An answer")
        case _:
            expect(action, "NAME", 1)
            character.is_absent = True
