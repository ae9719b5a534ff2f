"""The menu that opens over a fight when BACK is held."""

from duelstation.games.spec import Offer
from duelstation.record import VOID
from duelstation.session.huckster.check_setup import whose_check
from duelstation.session.huckster.fight_menus import FightMenu
from duelstation.session.huckster.help import help_pages, rules_in_force
from duelstation.session.modes import Confirm, Row
from duelstation.session.settings_menu import settings_row


class PauseMenu(FightMenu):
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
