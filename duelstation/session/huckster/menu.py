"""The way in to each kind of huckster fight."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from duelstation.evening import Challenge
from duelstation.session import Draft, Menu, Mode, Pick, Row, Session
from duelstation.session.huckster.check_setup import CheckSetup, whose_check
from duelstation.session.huckster.foe_setup import FoeSetup
from duelstation.session.huckster.paces import PacesScreen
from duelstation.session.huckster.rules_menu import RulesMenu


class Fights:
    """Makes the first screen of each fight's set-up."""

    def __init__(self, session: Session) -> None:
        self._session, self._settings = session, session.settings

    def menu(self) -> Mode:
        return _OtherFights(self)

    def duel(self) -> Mode:
        return self._paces(Draft.duel(self._settings, self._session.evening))

    def challenge(self, challenge: Challenge) -> Mode:
        return self._paces(Draft.answering(challenge, self._session.evening.roster, self._settings))

    def practice(self) -> Mode:
        return self._paces(Draft.practice())

    def skill_check(self) -> Mode:
        session = self._session
        set_up = partial(
            CheckSetup, self._settings.house_rules, session.executor, session.begin_check
        )
        return whose_check(session.evening, set_up)

    def foe(self, title: str, draft: Callable[[], Draft]) -> Mode:
        """Asks first whether the count is a secret, so that a secret one is never on the screen."""
        session = self._session

        def set_up(is_secret: bool) -> None:
            chosen, evening = replace(draft(), hide_count=is_secret), session.evening
            session.modes.open(
                FoeSetup(chosen, session.starter, self._settings, evening, session.executor)
            )

        shown = Row(
            "Its count is shown", partial(set_up, False), note="Everyone sees its deck drain."
        )
        secret = Row("Its count is a secret", partial(set_up, True), note="Until its last cards.")
        return Pick(title, [shown, secret])

    def house_rules(self) -> Mode:
        return RulesMenu(self._settings, self._session.games, self._session.organiser)

    def _paces(self, draft: Draft) -> Mode:
        return PacesScreen(draft, self._session.starter, self._settings, self._session.evening)


class _OtherFights(Menu):
    title, allows_attract = "Other fights", True

    def __init__(self, fights: Fights) -> None:
        self._fights = fights

    def rows(self) -> Sequence[Row]:
        fights, opener = self._fights, self.opener
        monster = opener(fights.foe, "Monster", Draft.monster)
        practice = "The station deals, draws each hand and reads the picture. It is not kept."
        rules = "Optional rules, and a summary for the briefing."
        return [
            Row("Skill check", opener(fights.skill_check), note="Draw against a difficulty."),
            Row("Monster", monster, note="A duel with something unnamed."),
            Row(
                "Boss fight",
                opener(fights.foe, "Boss fight", Draft.boss),
                note="Up to eight against one.",
            ),
            Row("Practice duel", opener(fights.practice), note=practice),
            Row("Huckster house rules", opener(fights.house_rules), note=rules),
        ]
