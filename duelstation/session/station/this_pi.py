"""The menu for what belongs to the Pi itself: its Wi-Fi, its speaker and its power key."""

from collections.abc import Callable, Sequence
from functools import partial

from duelstation.session.core import Core
from duelstation.session.core.jobs import Job
from duelstation.session.modes import Callback, Confirm, Controls, Menu, NameEntry, Pick, Row
from duelstation.session.settings_menu import on_or_off
from duelstation.session.station.phone_pages import PhonePages
from duelstation.system import pi_choices
from duelstation.system.pi_choices import Choices

_TITLE = "This Pi"
_AUTOMATIC = "Automatic"
_LONGEST_WIFI_NAME = 32
_LONGEST_PASSWORD = 63


def this_pi_row(core: Core) -> Row:
    def show(choices: Choices) -> None:
        core.modes.open(ThisPi(core, choices))

    def look() -> None:
        core.modes.open(_Waiting(_TITLE, pi_choices.choices, show))

    return Row(_TITLE, look, note="The hotspot or a router, the speaker and the power key.")


class _Waiting(Job[Choices]):
    words = "One moment. The Wi-Fi can take a minute."

    def controls(self) -> Controls:
        return {}


class ThisPi(Menu):
    title = _TITLE

    def __init__(self, core: Core, choices: Choices) -> None:
        self._core = core
        self._choices = choices

    def rows(self) -> Sequence[Row]:
        return [*self._wifi_rows(), self._speaker_row(), self._power_key_row()]

    def _wifi_rows(self) -> list[Row]:
        wifi = self._choices.wifi
        is_router = wifi is not None and wifi.is_router
        is_hotspot = wifi is not None and not wifi.is_router
        hotspot = "The Pi makes a Wi-Fi for phones, and leaves yours. It asks for the country."
        router = "Shows a router's Wi-Fi code. Type on a keyboard, or on the organiser's Remote."
        countries = self.opener(_Countries, self._choices, partial(self._change_wifi, "hotspot"))
        name = self.opener(NameEntry, self._ask_password, "", "Its Wi-Fi name", _LONGEST_WIFI_NAME)
        rows = [
            Row("Hotspot", countries, on_or_off(is_hotspot), hotspot),
            Row("Router", name, on_or_off(is_router), router),
        ]
        if is_hotspot:
            question = "Turn every phone off the hotspot? Each must then scan the new code."
            renew = partial(self._change_wifi, "new-password")
            note = "Empties a full hotspot, so that the organisers can join first."
            rows.append(self._asking("New password", question, renew, note))
        if wifi:
            stop = partial(self._change, "no-wifi")
            note = "The Pi goes back to your own Wi-Fi, if that is in reach."
            rows.append(self._asking("Stop the phones' Wi-Fi", "Stop it now?", stop, note))
        return rows

    def _asking(self, label: str, question: str, action: Callback, note: str) -> Row:
        return Row(label, self.opener(Confirm, label, question, action), note=note)

    def _ask_password(self, name: str) -> None:
        accept = partial(self._change_wifi, "router", name)
        self.stack.open(NameEntry(accept, "", "Its password", _LONGEST_PASSWORD))

    def _speaker_row(self) -> Row:
        names = {"": _AUTOMATIC, **self._choices.speakers}
        rows = [Row(name, partial(self._change, "speaker", card)) for card, name in names.items()]
        note = "Automatic tries a USB speaker, then the screen, then the jack."
        chosen = names.get(self._choices.speaker, "unplugged")
        return Row("Speaker", self.opener(Pick, "Speaker", rows), chosen, note)

    def _power_key_row(self) -> Row:
        is_on = self._choices.has_power_key
        switch = partial(self._change, "no-power-key" if is_on else "power-key")
        note = "A button from GPIO 3 to ground stops and starts a Pi 4. From the next start."
        return Row("Power key", switch, on_or_off(is_on), note)

    def _change(self, *request: str) -> None:
        self._wait_for(request, self._keep)

    def _change_wifi(self, *request: str) -> None:
        self._wait_for(request, self._show_codes)

    def _wait_for(self, request: Sequence[str], then: Callable[[Choices], None]) -> None:
        self.stack.open(_Waiting(_TITLE, partial(pi_choices.change, *request), then))

    def _keep(self, choices: Choices) -> None:
        self._choices = choices

    def _show_codes(self, choices: Choices) -> None:
        self._keep(choices)
        self.stack.open(PhonePages(self._core))


class _Countries(Pick):
    """Each country allows its own channels, so the radio stays off until it has one."""

    def __init__(self, choices: Choices, accept: Callable[[str], object]) -> None:
        codes = list(choices.countries)
        rows = [Row(choices.countries[code], partial(accept, code), code) for code in codes]
        super().__init__("Which country are you in?", rows)
        self._first = codes.index(choices.country) if choices.country in codes else 0

    def on_open(self) -> None:
        super().on_open()
        self.list.place = self._first

    def controls(self) -> Controls:
        return super().controls() | self.list.leaps()
