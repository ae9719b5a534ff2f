"""The help pages, and the summary of house rules for a briefing."""

import tomllib
from pathlib import Path

from duelstation.games.huckster import HouseRules
from duelstation.games.huckster.house_rules import OPTIONS, STANDARD_DAMAGE
from duelstation.poker import Hand
from duelstation.session.modes import Page, TextPages

OUR_DESIGN = "our own design"
_TEXT_PAGES = tomllib.loads(Path(__file__).with_name("help.toml").read_text("utf-8"))


def help_pages(rules: HouseRules) -> TextPages:
    damages = {hand.label: rules.damage_of(hand) for hand in Hand}
    chart = [(hand, "wins" if damage is None else str(damage)) for hand, damage in damages.items()]
    return TextPages([Page("Damage", chart), *map(Page._make, _TEXT_PAGES.items())])


def rules_in_force(rules: HouseRules, deck_sizes: tuple[int, int] = (52, 52)) -> TextPages:
    lines = []
    chosen = [option for option in OPTIONS if rules.value(option.name) in option.values[1:]]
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
    return TextPages([Page("Rules in force", text)])
