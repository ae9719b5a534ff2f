"""What the buttons do in a skill check."""

from functools import partial

from duelstation._session.game_mode import GameMode
from duelstation._session.modes import Control, Controls
from duelstation.devices.buttons import Button
from duelstation.games.huckster import CheckPrompt


class CheckMode(GameMode[CheckPrompt]):
    def controls(self) -> Controls:
        if self.prompt.is_over:
            go_on, back = Control("finish", self.finish), self.back("undo", self.undo)
        else:
            go_on = Control("key the cards", partial(self.key_cards, "Key the draw"))
            back = self.back("cancel", self.abandon)
        return self.hand_controls() | {Button.NEXT: go_on, Button.BACK: back}
