"""The Other fights menu: all of the huckster game but the plain duel."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial

from duelstation.session.core import CoreMenu
from duelstation.session.huckster.adventure import AdventureMenu
from duelstation.session.huckster.check_setup import whose_check
from duelstation.session.huckster.draft import Draft
from duelstation.session.huckster.foe_setup import FoeSetup
from duelstation.session.huckster.guide.start import Welcome
from duelstation.session.huckster.paces import Paces
from duelstation.session.huckster.rules_menu import RulesMenu
from duelstation.session.modes import Pick, Row


class OtherFightsMenu(CoreMenu):
    title = "Other fights"
    allows_attract = True

    def rows(self) -> Sequence[Row]:
        monster = self.opener(self._foe, "Monster", Draft.monster)
        boss = self.opener(self._foe, "Boss fight", Draft.boss)
        practice = self.opener(Paces, self.core, Draft.practice())
        dealt = "The station deals, draws each hand and reads the picture. It is not kept."
        rules = "Optional rules, and a summary for the briefing."
        guide = "Three minutes that teach a new referee, and check the camera, sound and buttons."
        rows = [
            Row("Skill check", self.to(whose_check), note="Draw against a difficulty."),
            Row("Monster", monster, note="A duel with something unnamed."),
            Row("Boss fight", boss, note="Up to eight against one."),
            Row("The adventure", self.to(AdventureMenu), note="The GM's own foes and checks."),
            Row("Practice duel", practice, note=dealt),
            Row("Huckster house rules", self.to(RulesMenu), note=rules),
            Row("Guided duel", self.to(Welcome), note=guide),
        ]
        if self._on_phones():
            pick = self.opener(lambda: Pick("Take over which?", self._on_phones()))
            rows.append(Row("Games on phones", pick, note="Take one over, here at the lane."))
        return rows

    def tick(self) -> Hashable:
        return self.core.evening_view().changes

    def _on_phones(self) -> list[Row]:
        return [
            Row(match.latest.view.summary, partial(self.core.play, match))
            for match in self.core.games.waiting
            if match.is_away and match.latest.view
        ]

    def _foe(self, title: str, draft: Callable[[], Draft]) -> Pick:
        """Asks first whether the count is a secret, so that a secret one is never on the screen."""
        shown = self.opener(FoeSetup, self.core, draft())
        secret = self.opener(FoeSetup, self.core, replace(draft(), hide_count=True))
        rows = [
            Row("Its count is shown", shown, note="Everyone sees its deck drain."),
            Row("Its count is a secret", secret, note="Until its last cards."),
        ]
        return Pick(title, rows)
