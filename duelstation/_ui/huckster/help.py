"""The help pages, and the summary of house rules for a briefing."""

from duelstation._session import Page, Pages
from duelstation.games.huckster import HouseRules
from duelstation.games.huckster.house_rules import OPTIONS, STANDARD_DAMAGE
from duelstation.poker import Hand

OUR_DESIGN = "our own design"
_TEXT_PAGES = [
    Page(
        "Safety and paces",
        "A thrown card can injure an eye, and a hit to the face counts. Wear eye protection, and "
        "keep onlookers out of the lane.\n\n"
        "Each fighter takes two to five paces: two for beginners, five for experts. Paces never "
        "change the damage. A party stands in an arc, twice the paces from its foe.\n\n"
        "Play indoors. A sheet makes sweeping up easier, but it must not slip.",
    ),
    Page(
        "A turn",
        "Draw five cards, or all that you have if that is fewer. Show them, let all but one fall, "
        "and throw that one. They are all spent, hit or miss.\n\n"
        "A hit makes the target discard unseen from the top. A card that curves back hurts its "
        "thrower instead.\n\n"
        "You are out when a hit leaves you with nothing, or when you have nothing to draw.",
    ),
    Page(
        "Calling a throw",
        "Any touch in the air on body, costume or held cards is a hit, and so is a catch. In "
        "doubt, it missed.\n"
        "Only the first touch counts. A card is dead once it meets floor, wall or cover.\n"
        "Keep a foot on your mark. A thrower's fault is a miss and a target's a hit; if both "
        "fault, it missed.\n"
        "A card dropped on your own boot is a miss.\n"
        "The cards decide the hand, whatever was announced.",
    ),
    Page(
        "Mishaps and manners",
        "Too many cards drawn: shuffle them back and draw again.\n"
        "A hand thrown unshown is High Card.\n"
        "Interference: throw again, at no cost.\n"
        "A stray joker is set aside and replaced.\n"
        "Plastic cards fly better, so ask the group first.\n"
        "Never take another player's cards. Bring a spare deck, and ask someone to collect.",
    ),
    Page(
        "Credit",
        "The huckster game is by Bill Philips, Jeffery Rapp and Lawrence Jung, and is a fan game "
        "in the Deadlands setting.\n\n"
        "Where their text is silent the rulings are ours: most of the two pages before this one, "
        "the 52-card deck, short hands, and the order of a boss fight.",
    ),
]


def help_pages(rules: HouseRules) -> Pages:
    damages = {hand.label: rules.damage_of(hand) for hand in Hand}
    chart = [(hand, "wins" if damage is None else str(damage)) for hand, damage in damages.items()]
    return Pages([Page("Damage", chart), *_TEXT_PAGES])


def rules_in_force(rules: HouseRules, deck_sizes: tuple[int, int] = (52, 52)) -> Pages:
    lines, chosen = [], [option for option in OPTIONS if rules.has(option.name)]
    if deck_sizes != (52, 52):
        left, right = deck_sizes
        lines.append(f"Deck size: the left starts on {left} cards and the right on {right}.")
    for option in chosen:
        label = f"{option.label} ({rules.value('deck')})" if option.name == "deck" else option.label
        lines.append(f"{label}{' *' if option.ours else ''}: {option.effect}")
    if rules.damage != STANDARD_DAMAGE:
        lines.append(f"Damage, from High Card up: {', '.join(map(str, rules.damage))}.")
    if any(option.ours for option in chosen):
        lines.append(f"* {OUR_DESIGN.capitalize()}, not the authors'.")
    text = "\n".join(lines) or "None: the game is played as written."
    return Pages([Page("Rules in force", text)])
