"""Learns the keys of a number pad or a presenter, by asking for each button and each hold."""

from collections.abc import Collection, Hashable, Sequence

from duelstation.devices.buttons import Button, Press
from duelstation.devices.keymap import HOLD, KEYBOARD, PAD, LearntKeys, as_lines, in_menus, name_of
from duelstation.errors import in_a_row
from duelstation.games.events import Event, EventKind
from duelstation.games.spoken import Speech
from duelstation.session.core import CoreMenu
from duelstation.session.modes import Confirm, Control, Controls, Mode, Row
from duelstation.settings import Settings

# What each is for. The most needed come first, since a presenter may run out of keys.
MEANINGS = {
    Press(Button.NEXT): "choose, go on",
    Press(Button.BACK): "undo, go back",
    Press(Button.HIT): "the card hit",
    Press(Button.DODGE): "it missed",
    Press(Button.PLUS): "up, a better hand",
    Press(Button.MINUS): "down, a worse hand",
    Press(Button.BACK, held=True): "the pause menu",
    Press(Button.DODGE, held=True): "a self-hit",
    Press(Button.NEXT, held=True): "the extras",
}
_PATIENCE_SECONDS = 30
_TAKEN = "That key is taken. Try another, or repeat it to skip."


class KeysMenu(CoreMenu):
    title = "Keys"

    def rows(self) -> Sequence[Row]:
        settings = self.core.settings
        learn = "The station asks for each button in turn, on any number pad or clicker."
        rows = [Row("Learn keys", self.opener(KeyLearning, settings), note=learn)]
        if lines := settings["keys.learnt"]:
            question = "Forget the learnt keys? A keyboard and a number pad will still work."
            forget = self.opener(Confirm, "Are you sure?", question, self._forget)
            rows.append(Row("Forget the keys", forget, note="\n".join(lines)))
        return rows

    def _forget(self) -> None:
        self.core.settings["keys.learnt"] = []
        self.stack.tell("The learnt keys are forgotten.")


class KeyLearning(Mode):
    """While it is on top, every key comes to `take`. Nothing is stored until the last answer.

    Each key is asked for twice, because a presenter's button may send two keys by turns.
    """

    title = "Learn keys"
    is_by_ear = True

    def __init__(self, settings: Settings, was_offered: bool = False) -> None:
        self._settings = settings
        self._was_offered = was_offered
        self._keys = LearntKeys()
        self._to_ask = list(MEANINGS)
        self._first_key = ""  # of the two for what is being asked
        self._refused: Press | None = None  # the meaning of a key that was just pressed in vain

    def on_open(self) -> None:
        self._note_activity()

    def on_press(self) -> None:
        self._note_activity()

    @property
    def asked(self) -> Press | None:
        return self._to_ask[0] if self._to_ask else None

    def keys_for(self, meaning: Press) -> list[str]:
        keys = [key for key in self._keys if self._keys[key] == meaning]
        return [self._first_key] if self._first_key and meaning == self.asked else keys

    def is_skipped(self, meaning: Press) -> bool:
        return meaning not in (*self._to_ask, *self._keys.values())

    @property
    def seconds_left(self) -> int:
        return round(self._lapses_at - self.stack.clock())

    def gives_way_to(self, key: str) -> bool:
        """A stray key may have opened it, and then Enter and a pad's 0 must do what they do."""
        is_untouched = not (self._keys or self._first_key)
        return self._was_offered and is_untouched and key in ("enter", "pad 0")

    def take(self, key: str) -> None:
        self._note_activity()
        meaning = self.asked
        if meaning is None:
            self._answer_summary(key)
        elif key in self._keys:
            self._refuse_or_skip(key)
            return
        elif key == self._first_key == "escape":
            self._give_up()
        elif self._is_own_hold(key, meaning):
            self._learn(key)
        elif self._first_key and not _differ_only_in_length(key, self._first_key):
            self._learn(self._first_key, key)
        else:
            self._first_key = key
        self._refused = None
        self.stack.announce(Event(EventKind.PRESSED))

    def controls(self) -> Controls:
        """For wired buttons, the screen and a phone."""
        go_on = Control("skip", self._learn) if self._to_ask else Control("keep them", self._keep)
        return {Button.NEXT: go_on, Button.BACK: self.back("cancel", self._give_up)}

    def tick(self) -> Hashable:
        if self.seconds_left <= 0:
            self._give_up()
        return self.seconds_left

    @property
    def question(self) -> str:
        meaning = self.asked
        if meaning is None:
            return "Press NEXT's key to keep these, or BACK's to drop them."
        if meaning.held and self._refused == Press(meaning.button):
            return "That came as a short press. Try another key, or repeat it to skip."
        if self._refused:
            return f"That key is {name_of(self._refused)}. Try another, or repeat it to skip."
        if self._first_key:
            return "Press the same button again, in the same way."
        if meaning.held:
            return f"Hold the key for {meaning.button.name}, or press a spare key."
        return f"Press the key for {meaning.button.name}."

    @property
    def advice(self) -> str:
        if self._to_ask:
            return "Short of keys? A long press counts as another. To skip, press a used key twice."
        if not (missing := self._missing()):
            return "Every button has a key."
        rest = "Use a keyboard, the screen or a phone for the rest."
        if in_menus(self._keys) != self._keys:
            rest = "Let the camera read the hands. DODGE's key will move down a menu."
        return f"Too few keys: none for {in_a_row(map(name_of, missing))}. {rest}"

    def spoken_title(self) -> Speech:
        return ()

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        meaning = self.asked
        if meaning is None:
            verdict = "The screen says what to check." if self._missing() else "All is well."
            return verdict, "Press next to go on."
        if self._refused:
            return (_TAKEN,)
        if self._first_key:
            return ("Again.",)
        ask = "Hold the key for" if meaning.held else "Press the key for"
        return ask, f"{meaning.button.name.capitalize()}."

    def _missing(self) -> list[Press]:
        return list(filter(self.is_skipped, MEANINGS))

    def _is_own_hold(self, key: str, meaning: Press) -> bool:
        return meaning.held and self._keys.get(key.removeprefix(HOLD)) == Press(meaning.button)

    def _refuse_or_skip(self, key: str) -> None:
        if self._refused == self._keys[key]:
            self._learn()
            self.stack.announce(Event(EventKind.PRESSED))
        else:
            self._refused = self._keys[key]
            self._first_key = ""
            self.stack.announce(Event(EventKind.REFUSED))

    def _learn(self, *keys: str) -> None:
        self._keys |= dict.fromkeys(keys, self._to_ask.pop(0))
        self._first_key = ""
        self._refused = None

    def _answer_summary(self, key: str) -> None:
        meaning = self._keys.get(key)
        button = meaning.button if meaning else (KEYBOARD | PAD).get(key)
        if button is Button.NEXT:
            self._keep()
        elif button is Button.BACK or (key == "escape" and not meaning):
            self._give_up()

    def _keep(self) -> None:
        if not self._keys:
            self._give_up()
            return
        self._settings["keys.learnt"] = as_lines(self._keys)
        self.close()
        self.stack.tell("The keys are learnt. The foot of the screen names them.")

    def _give_up(self) -> None:
        self.close()
        self.stack.tell("No keys were changed.")

    def _note_activity(self) -> None:
        self._lapses_at = self.stack.clock() + _PATIENCE_SECONDS
        self.stack.tell("")


def _differ_only_in_length(key: str, other: str) -> bool:
    return key != other and key.removeprefix(HOLD) == other.removeprefix(HOLD)
