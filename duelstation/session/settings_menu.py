"""The everyday settings."""

from collections.abc import Hashable, Sequence
from functools import partial

from duelstation.devices.feed import SECOND
from duelstation.devices.lamp import RIGHT_LAMP_PIN
from duelstation.games.events import Event, EventKind
from duelstation.session.core import Core, CoreMenu
from duelstation.session.modes import NumberEntry, Row
from duelstation.settings import SETTINGS, Settings


def on_or_off(value: object) -> str:
    return "on" if value else "off"


def settings_row(core: Core) -> Row:
    """The way in, from the Station menu or a paused game."""
    open_menu = partial(core.modes.open, SettingsMenu(core))
    return Row("Settings", open_menu, note="Sound, screen, odds and video.")


class SettingsMenu(CoreMenu):
    title = "Settings"

    def rows(self) -> Sequence[Row]:
        effects = "How loud, under the voice. At 0 there are plain tones."
        talk = "Brief leaves out the menus and the patter."
        motion = "Gentle: nothing shakes, spins or rains down.\nOff: nothing moves."
        attract = "Seconds of quiet before it starts. At 0 it never does."
        lamp = f"Its GPIO: {RIGHT_LAMP_PIN} as in the diagram, or 0 for none. From the next start."
        mains = "Against the flicker of lamps: 60 in North America, 50 in Europe, 0 for daylight."
        odds = "Shows each side's chance of winning during a fight."
        hit_rate = "How many throws in a hundred the odds assume will hit."
        rotation = "Turns the picture clockwise, a quarter turn with each press."
        touch = "Turn it off if the screen presses things by itself. The buttons still work."
        video = (
            "Keeps the last seconds of each hand that was corrected or never read, "
            "for the USB stick. Ask the players first."
        )
        limit = "The most that kept video may take. The oldest goes first."
        more = f"Pins, the window and named cameras are set in the file\n{self.core.settings.path}"
        return [
            self._row("Volume", "sound.volume", "From 0, which is silent, to 10."),
            self._row("Voice", "sound.voice", "Says whose throw it is, the hand and the call."),
            self._row("Talk", "sound.talk", talk),
            self._row("Effects", "sound.effects", effects),
            self._row("Motion", "screen.motion", motion),
            self._row("Attract loop", "screen.attract_seconds", attract),
            self._row("Rotation", "screen.rotation", rotation),
            self._margin(),
            self._row("Touch", "screen.touch", touch),
            self._row("Odds bar", "duel.odds_bar", odds),
            self._row("Hit rate for odds, %", "duel.hit_rate", hit_rate),
            self._row("Mains, Hz", "camera.mains_hz", mains),
            self._second_camera(),
            self._row("Right stand's lamp", "lamp.right_pin", lamp),
            self._row("Keep video", "video.keep", video),
            self._row("Video limit, MB", "video.limit_mb", limit),
            Row("More settings", lambda: None, note=more),
        ]

    def _set(self, key: str, value: object) -> None:
        self.core.settings[key] = value
        if key.startswith("sound."):
            self.stack.announce(Event(EventKind.SAMPLED))

    def _row(self, label: str, key: str, note: str) -> Row:
        """A number is entered. Any other setting steps to its next value."""
        value = self.core.settings[key]
        values = SETTINGS[key].kind.values
        if isinstance(values, range):
            entry = self.opener(NumberEntry, label, value, values, partial(self._set, key), note)
            return Row(label, entry, str(value), note)
        following = values[(values.index(value) + 1) % len(values)]
        shown = on_or_off(value) if isinstance(value, bool) else str(value)
        return Row(label, partial(self._set, key, following), shown, note)

    def _second_camera(self) -> Row:
        source = self.core.settings["camera.right_source"]
        if source not in ("", SECOND):
            return Row("Second camera", lambda: None, source, "It is named in the settings file.")
        switch = partial(self._set, "camera.right_source", "" if source else SECOND)
        note = "On: a second camera, if there is one, serves the right side. From the next start."
        return Row("Second camera", switch, on_or_off(source), note)

    def _margin(self) -> Row:
        note = "For a TV that cuts off the edges of the picture."
        entry = self.opener(MarginEntry, self.core.settings)
        return Row("Margin, %", entry, str(self.core.settings["screen.margin"]), note)


class MarginEntry(NumberEntry):
    """Each step takes effect at once. Leaving without accepting puts the old margin back."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._before = settings["screen.margin"]
        note = "Press PLUS until the bright frame shows on all four sides."
        super().__init__("Margin, %", self._before, range(11), self._set, note)

    def tick(self) -> Hashable:
        self._set(self.value)
        return self.value

    def on_close(self) -> None:
        self._set(self._before)

    def _set(self, margin: int) -> None:
        if margin != self._settings["screen.margin"]:
            self._settings["screen.margin"] = margin
