"""A skill check's draw, and whether it passed."""

from functools import partial

from duelstation._look import theme
from duelstation._session.cameras import Source
from duelstation._session.match import Step
from duelstation._ui import card_art
from duelstation._ui.canvas import Canvas
from duelstation._ui.entry import CardEntry
from duelstation._ui.huckster.narration import terms
from duelstation._ui.match_screen import MatchScreen
from duelstation._ui.preview import draw_preview
from duelstation._ui.screen import Control, Controls
from duelstation.devices.buttons import Button
from duelstation.games.huckster import LEVELS, Check
from duelstation.poker import Hand
from duelstation.record import Action
from duelstation.vision import Wanted


def _check(step: Step) -> Check:
    assert isinstance(step.state, Check)
    return step.state


class CheckScreen(MatchScreen):
    @property
    def check(self) -> Check:
        return _check(self.match.latest)

    def source(self) -> Source | None:
        return None if self.check.rules.has("deck") else self.desk.feed()

    def _cards_due(self) -> Wanted:
        # The top card matters only against a High Card difficulty.
        by_rank = self.check.difficulty is not None and self.check.difficulty.hand == Hand.HIGH_CARD
        return Wanted(self.check.cards_due, jokers=self.check.jokers, by_rank=by_rank)

    def wanted(self) -> Wanted | None:
        return None if self.check.over else self._cards_due()

    def controls(self) -> Controls:
        entry = partial(
            CardEntry,
            self.desk,
            "Key the draw",
            self._cards_due(),
            self.check.rules.value("deck"),
            self.take_keyed,
        )
        controls = {
            Button.PLUS: Control("better hand", partial(self._step, 1)),
            Button.MINUS: Control("worse hand", partial(self._step, -1)),
        }
        if self.check.over:
            return controls | {
                Button.NEXT: Control("finish", self.finish),
                Button.BACK: self.back("undo", self.undo),
            }
        return controls | {
            Button.NEXT: Control("key the cards", lambda: self.desk.open(entry())),
            Button.BACK: self.back("cancel", self.abandon),
        }

    def _step(self, step: int) -> None:
        result, by_rank = self.check.result, self._cards_due().by_rank
        levels = [level for level in LEVELS if by_rank or not level.top]
        beyond = [
            one
            for one in levels[::step]
            if result and one != result and (one > result) == (step > 0)
        ]
        if beyond or not result:
            self.act(Action.of("hand", (beyond or levels)[0].word))

    def lights_lamp(self) -> bool:
        return _check(self.match.shown).result is not None

    def announce(self, step: Step) -> None:
        check, sound = _check(step), self.desk.sound
        if step.undone or not check.result:
            sound.tone("undo")
            sound.say([])
        elif check.cards:
            sound.tone("win" if check.passed else "hit")
            sound.say([check.result.hand.word, "passed" if check.passed else "failed"])
        else:
            # The referee may still be stepping towards the hand, so no verdict is spoken.
            sound.say([check.result.hand.word])

    def draw(self, canvas: Canvas) -> None:
        check, body, sight = _check(self.match.shown), self.body(canvas), self.sight()
        canvas.title(f"{check.player or 'Skill check'}: {terms(check)}")
        cards = check.cards or [None] * check.cards_due
        places = card_art.draw_cards(
            canvas, cards, body.strip(8, 132), check.rules.value("deck"), check.unsure
        )
        picture, box = body.strip(164, 154).split(270, 12)
        draw_preview(
            canvas, picture, sight, "" if self.source() else "Key the cards, or step to the hand."
        )
        canvas.panel(box, lit=check.over)
        if check.result is None:
            hint = sight.hint if sight else ""
            canvas.paragraph(
                f"Shuffle, draw {check.cards_due} cards and show them.\n{hint}",
                box.inset(20, 10),
                26,
            )
            return
        best = list(check.best_cards)
        for card, place in zip(check.cards, places, strict=False):
            if check.specialty and card in best:
                best.remove(card)
                canvas.fill(place.inset(8).strip(place.h + 6, 7), theme.BRASS, 3)
        verdict, colour = ("Passed", theme.SAGE) if check.passed else ("Failed", theme.EMBER)
        canvas.text(verdict, box.inset(14).strip(14, 82), 76, colour, theme.POSTER)
        canvas.text(f"with {check.result.label}", box.inset(14).strip(100, 40), 30)
