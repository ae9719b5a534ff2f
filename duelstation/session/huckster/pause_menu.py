"""The menus that open over a game when BACK is held."""

from collections.abc import Callable
from functools import partial

from duelstation.games.spec import Offer
from duelstation.games.story import StoryView
from duelstation.record import VOID
from duelstation.session import Confirm, FightMenu, FightMode, Mode, Pick, Row, StoryMode
from duelstation.session.huckster.help import help_pages, rules_in_force

MakeMode = Callable[[], Mode]


class FightPauseMenu(FightMenu):
    title = "Paused"

    def __init__(self, game: FightMode, skill_check: MakeMode, settings_menu: MakeMode) -> None:
        super().__init__(game)
        self._skill_check, self._settings_menu = skill_check, settings_menu

    def choices(self) -> list[Row]:
        match, prompt = self.game.match, self.game.prompt
        leaving = "The fight waits there to be resumed."
        if match.is_practice:
            leaving = "This practice is dropped."
        endings = prompt.yields()
        if not prompt.is_void:
            endings.append(Offer("Void the fight", VOID, "It ends with no result."))
        check, rules = self.opener(self._skill_check), self.opener(rules_in_force, prompt.rules)
        return [
            Row("Main menu", self.stack.go_home, note=leaving),
            *self.recount_rows(),
            self.closing(Row("Skill check", check, note="The fight is left as it is.")),
            *map(self._ending, endings),
            Row("Rules in force", rules, note="This fight's house rules."),
            Row("Help", self.opener(help_pages, prompt.rules), note="Damage, conduct and safety."),
            Row(
                "Settings", self.opener(self._settings_menu), note="Sound, screen, odds and video."
            ),
        ]

    def _ending(self, offer: Offer) -> Row:
        def confirmed() -> None:
            self.close()
            self.game.act(offer.action)

        question, speech = f"{offer.label}? {offer.note}", offer.speech or (offer.label,)
        confirm = self.opener(Confirm, "Are you sure?", question, confirmed, speech)
        return Row(offer.label, confirm, note=offer.note, speech=speech)


def story_pause_menu(game: StoryMode, settings_menu: MakeMode) -> Pick:
    story, question = game.match.latest.view, "Void this game? Nothing in it will count."
    assert isinstance(story, StoryView)
    void = game.opener(Confirm, "Are you sure?", question, partial(game.act, VOID))
    leaving = "This game waits there, while others are played."
    rows = [
        Row("Back to the game", lambda: None, note=story.blurb),
        Row("Main menu", game.stack.go_home, note=leaving),
        Row("The story so far", game.show_story, note="All that has happened, as prose."),
        Row("How to play", game.show_help, note="The rules in short, and their credit."),
        Row("Void the game", void, note="It ends with no result."),
        Row("Settings", game.opener(settings_menu), note="Sound, screen, odds and video."),
    ]
    return Pick("Paused", rows)
