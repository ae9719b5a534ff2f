"""The menus that open over a fight: the hand, this throw's extras, and the pause menu."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from duelstation._ui.entry import NumberEntry
from duelstation._ui.huckster.check_setup import begin_check
from duelstation._ui.huckster.help import help_pages, rules_in_force
from duelstation._ui.huckster.narration import count_of, name_of, standing
from duelstation._ui.settings_menu import SettingsMenu
from duelstation._ui.widgets import Confirm, Menu, Pick, Row
from duelstation.games.huckster import Fighter
from duelstation.games.huckster.limits import MAX_CARDS
from duelstation.poker import Hand
from duelstation.record import Action

if TYPE_CHECKING:
    from duelstation._ui.huckster.fight import FightScreen


def hand_menu(screen: "FightScreen", verb: str) -> Pick:
    """A hit with no hand asks for one."""
    fight = screen.fight

    def choose(hand: Hand) -> None:
        screen.act(Action.of("hand", hand.word))
        if screen.fight.throw:  # unless it was a Royal Flush that won on show
            screen.call(verb)

    def damage(hand: Hand) -> str:
        value = fight.damage(hand, fight.thrower if verb == "self" else fight.target)
        return "all" if value is None else str(value)

    rows = [Row(hand.label, partial(choose, hand), damage(hand)) for hand in fight.possible_hands]
    return Pick(screen.desk, "What was the hand?", rows)


def extras_menu(screen: "FightScreen") -> Pick:
    fight = screen.fight
    rows = [
        Row(
            f"Target {name_of(fight, other.name)}",
            partial(screen.act, Action.of("aim", other.name)),
            note="Whoever is struck takes the damage, allies too. Choose, then press HIT.",
        )
        for other in fight.fighters
        if not other.out and other not in (fight.thrower, fight.target)
    ]
    if fight.may_go_all_in:
        note = "Draw every card and score the best five, for double damage."
        rows.append(Row("Go all in", partial(screen.act, Action("all_in")), note=note))
    if fight.rules.has("flourish") and not fight.target.flourished:
        note = f"Once a fight, {name_of(fight, fight.target.name)} may use a cape or hat."
        rows.append(Row("Flourish", partial(screen.call, "flourish"), note=note))
    rows.append(Row("Key the cards", screen.key_cards, note="Enter the hand card by card."))
    return Pick(screen.desk, "This throw", [*rows, *_recount_rows(screen)])


def _recount_rows(screen: "FightScreen") -> list[Row]:
    desk, fight = screen.desk, screen.fight
    note = "What is really left in the deck, not counting a hand that is being shown."

    def accept(fighter: Fighter, cards: int) -> None:
        desk.back_to(screen)
        screen.act(Action.of("recount", fighter.name, cards))

    def row(fighter: Fighter) -> Row:
        title, allowed = (
            f"Recount {name_of(fight, fighter.name)}",
            range(not fight.begun, MAX_CARDS + 1),
        )
        entry = NumberEntry(desk, title, fighter.cards, allowed, partial(accept, fighter), note)
        if fighter.count_hidden:
            entry = NumberEntry(
                desk,
                title,
                0,
                range(-99, 100),
                lambda change: accept(
                    fighter, max(allowed[0], min(MAX_CARDS, fighter.cards + change))
                ),
                "The count is hidden, so give only the change.",
            )
        return Row(title, partial(desk.open, entry), count_of(fighter), note)

    return [row(fighter) for fighter in fight.fighters if not fighter.out and not fight.over]


class PauseMenu(Menu):
    title = "Paused"

    def __init__(self, screen: "FightScreen") -> None:
        super().__init__(screen.desk)
        self._screen = screen

    def rows(self) -> Sequence[Row]:
        desk, fight = self.desk, self._screen.fight
        still_in = [f for f in fight.fighters if not f.out and fight.begun and not fight.over]
        leaving = (
            "This practice is dropped."
            if self._screen.match.is_practice
            else "The fight waits there to be resumed."
        )
        rows = [
            Row("Back to the fight", self.close, note=standing(fight)),
            Row("Main menu", desk.go_home, note=leaving),
            *_recount_rows(self._screen),
            Row(
                "Skill check",
                self._skill_check,
                note="The fight is left as it is.",
            ),
            *(
                self._ending(
                    f"{name_of(fight, f.name)} yields",
                    Action.of("yield", f.name),
                    "That fighter is out.",
                )
                for f in still_in
            ),
        ]
        if not fight.voided:
            rows.append(self._ending("Void the fight", Action("void"), "It ends with no result."))
        return [
            *rows,
            Row(
                "Rules in force",
                lambda: desk.open(rules_in_force(desk, fight.rules)),
                note="This fight's house rules.",
            ),
            Row(
                "Help",
                lambda: desk.open(help_pages(desk, fight.rules)),
                note="Damage, conduct and safety.",
            ),
            Row("Settings", lambda: desk.open(SettingsMenu(desk)), note="Sound, turns and odds."),
        ]

    def _skill_check(self) -> None:
        self.close()
        self.desk.open(begin_check(self.desk))

    def _ending(self, label: str, action: Action, note: str) -> Row:
        def confirmed() -> None:
            self.close()
            self._screen.act(action)

        return Row(
            label,
            partial(
                self.desk.open, Confirm(self.desk, "Are you sure?", f"{label}? {note}", confirmed)
            ),
            note=note,
        )
