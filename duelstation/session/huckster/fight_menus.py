"""Menus that open over a fight, perhaps by mistake, and so keep the fight's buttons working."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.games.huckster import FightPrompt
from duelstation.games.spec import Offer
from duelstation.record import VOID, Action
from duelstation.session.camera.cameras import CameraRequest
from duelstation.session.huckster.check_setup import whose_check
from duelstation.session.huckster.help import help_pages, rules_in_force
from duelstation.session.modes import Controls, Menu, NumberEntry, Row
from duelstation.session.modes.menus import Confirm
from duelstation.session.play.game_mode import GameMode
from duelstation.session.settings_menu import settings_row


class FightMenu(Menu):
    """A menu whose first row leads back to the fight, and where HIT and DODGE still make calls.

    Until its cursor moves, PLUS still steps the hand and the camera still reads one.
    """

    def __init__(self, game: GameMode[FightPrompt]) -> None:
        self.game = game

    def rows(self) -> Sequence[Row]:
        view = self.game.match.latest.view
        back = Row("Back to the fight", self.close, note=view.summary if view else "")
        return [back, *self.choices()]

    def choices(self) -> list[Row]:
        raise NotImplementedError

    def recount_rows(self) -> list[Row]:
        def correct(action_for: Callable[[int], Action], number: int) -> None:
            self.close()
            self.game.act(action_for(number))

        rows = []
        for one in self.game.prompt.recounts():
            accept = partial(correct, one.action)
            entry = self.opener(
                NumberEntry, one.label, one.start, one.allowed, accept, one.entry_note
            )
            rows.append(Row(one.label, entry, one.cards, one.note, one.speech))
        return rows

    @property
    def _is_untouched(self) -> bool:
        return not self.list.has_moved

    def controls(self) -> Controls:
        controls = super().controls()
        prompt = self.game.prompt
        if prompt.has_begun and not prompt.is_over:
            passed = [Button.HIT, Button.DODGE, *([Button.PLUS] if self._is_untouched else [])]
            controls |= {button: self.passed_on(self.game.controls()[button]) for button in passed}
        return controls

    def open_menu(self) -> None:
        self.close()

    def camera_request(self) -> CameraRequest | None:
        return self.game.camera_request() if self._is_untouched else None

    def tick(self) -> Hashable:
        sight = self.game.sight()
        if self._is_untouched and sight and sight.locked:
            self.close()
        return None


class Extras(FightMenu):
    """This throw's rarer choices."""

    title = "Extras"
    lapse_seconds = 10.0

    def __init__(self, game: GameMode[FightPrompt], make_call: Callable[[Action], object]) -> None:
        super().__init__(game)
        self._make_call = make_call

    def choices(self) -> list[Row]:
        def row(offer: Offer, do: Callable[[Action], object]) -> Row:
            return Row(offer.label, partial(do, offer.action), "", offer.note, offer.speech)

        game = self.game
        note = "Enter the hand card by card."
        rows = [row(offer, game.act) for offer in game.prompt.extras()]
        rows += [row(offer, self._make_call) for offer in game.prompt.calls()]
        rows.append(Row("Key the cards", partial(game.key_cards, "Key the cards"), note=note))
        return [*map(self.closing, rows), *self.recount_rows()]


class PauseMenu(FightMenu):
    """What a held BACK opens."""

    title = "Paused"

    def choices(self) -> list[Row]:
        prompt = self.game.prompt
        leaving = "The fight waits there to be resumed."
        if self.game.match.is_practice:
            leaving = "This practice is dropped."
        endings = prompt.yields()
        if not prompt.is_void:
            endings.append(Offer("Void the fight", VOID, "It ends with no result."))
        check = self.opener(whose_check, self.game.core)
        rules = self.opener(rules_in_force, prompt.rules)
        return [
            Row("Main menu", self.stack.go_home, note=leaving),
            *self.recount_rows(),
            self.closing(Row("Skill check", check, note="The fight is left as it is.")),
            *map(self._ending, endings),
            Row("Rules in force", rules, note="This fight's house rules."),
            Row("Help", self.opener(help_pages, prompt.rules), note="Damage, conduct and safety."),
            settings_row(self.game.core),
        ]

    def _ending(self, offer: Offer) -> Row:
        def confirmed() -> None:
            self.close()
            self.game.act(offer.action)

        question = f"{offer.label}? {offer.note}"
        speech = offer.speech or (offer.label,)
        confirm = self.opener(Confirm, "Are you sure?", question, confirmed, speech)
        return Row(offer.label, confirm, note=offer.note, speech=speech)
