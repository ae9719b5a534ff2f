"""Number pads and presenters, as the window hears them."""

import pygame
import pytest

from duelstation.devices.buttons import Button
from duelstation.session.huckster.paces import Paces
from duelstation.session.modes import NameEntry, NumberEntry
from duelstation.session.station.key_learning import KeyLearning
from duelstation.settings import Settings

_MODIFIERS = {"shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
_CODES = {f"pad{n}": getattr(pygame, f"K_KP{n}") for n in range(10)} | {
    "padenter": pygame.K_KP_ENTER,
    "padplus": pygame.K_KP_PLUS,
    "padslash": pygame.K_KP_DIVIDE,
    "pad.": pygame.K_KP_PERIOD,
    "padstar": pygame.K_KP_MULTIPLY,
}
# In the order that they are asked for: NEXT, BACK, HIT, DODGE, PLUS, MINUS, and three holds.
PAD = "pad5 pad5 pad7 pad7 pad1 pad1 pad3 pad3 pad9 pad9 pad8 pad8 ^pad7 ^pad3 ^pad5"
FOUR_KEYS = "pagedown pagedown pageup pageup shift+f5 escape b b"


def send(station, keys, pause=0.5):
    """A key after `^` is held. Others go down and up at once, and type what they would."""
    for word in keys.split():
        *modifiers, name = word.lstrip("^").split("+")
        code = _CODES.get(name) or pygame.key.key_code(name)
        fields = {"key": code, "mod": sum(_MODIFIERS[one] for one in modifiers)}
        station.now += pause
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, fields))
        if len(text := name.removeprefix("pad")) == 1:
            text = text.upper() if modifiers else text
            pygame.event.post(pygame.event.Event(pygame.TEXTINPUT, text=text))
        if word.startswith("^"):
            station.station.step()
            station.now += 1
            station.station.step()
        pygame.event.post(pygame.event.Event(pygame.KEYUP, fields))
        station.settle()
    assert station.session.failsafe.faults == 0


def pressed(station, keys, **options):
    presses = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(station.session, "press", presses.append)
        send(station, keys, **options)
    return " ".join(one.button.name.lower() if one.held else one.button.name for one in presses)


def learnt(station):
    return station.session.settings["keys.learnt"]


def test_a_pad_works_before_any_learning(start):
    station = start()
    assert "HIT Pad /" in station.words
    keys = "padslash padstar padenter padplus numlock pad2 numlock pad0 ^pad0 ^padstar"
    assert pressed(station, keys) == "HIT DODGE NEXT PLUS MINUS BACK back dodge"
    station.now += 1
    assert pressed(station, "pad0 pad0 pad0", pause=0.02) == "BACK"  # a "000" key
    station.session.modes.open(entry := NumberEntry("Cards", 1, range(100), print))
    send(station, "pad8 pad0 padplus")
    assert entry.value == 81


@pytest.mark.slow
def test_a_pad_is_learnt_kept_and_forgotten(start):
    station = start()
    send(station, f"pad5 pad5 numlock {PAD}")
    assert "Every button has a key." in station.words and learnt(station) == []
    send(station, "pad5")
    assert station.ear.unrecorded == set()

    station = start()
    assert "HIT Pad 1" in station.words
    assert pressed(station, "pad1 pad8 ^pad7 h return") == "HIT MINUS back HIT NEXT"
    send(station, "pad1 pad5 pad5 ^pad5")
    assert station.screen.title == "Extras"
    station.session.modes.go_home()
    for row in ("Keys", "Forget the keys"):
        station.choose(row)
    station.press("HIT")
    assert pressed(station, "pad1 pad8") == "PLUS" and learnt(station) == []


def test_a_presenters_long_presses_and_alternating_key_are_learnt(start):
    station = start()
    send(station, f"f5 escape f5 {FOUR_KEYS} ^pageup ^pageup ^pagedown ^pagedown")
    send(station, "alt+tab alt+tab tab tab b b pagedown")
    keys = "shift+f5 escape b pageup pagedown ^pageup ^pagedown alt+tab tab"
    assert pressed(station, keys) == "HIT HIT DODGE BACK NEXT PLUS MINUS back dodge"


def test_a_used_key_is_refused_and_too_few_keys_still_referee_a_duel(start):
    station = start()
    send(station, f"b b {FOUR_KEYS} pageup")
    assert "That key is BACK." in station.words and "taken" in station.ear.last
    send(station, "pageup " + "shift+f5 escape " * 4)
    assert "Too few keys: none for PLUS, MINUS, hold BACK," in station.words
    assert "what to check" in station.ear.last and station.ear.unrecorded == set()
    send(station, "pagedown b")
    assert station.screen.list.current.label == "Other fights" and "MINUS B" in station.words
    send(station, "escape pagedown pagedown b")
    assert station.fight.throws == 1


@pytest.mark.parametrize("way_out", ["escape escape", ""])
def test_a_half_finished_learning_changes_nothing(start, way_out):
    station = start('[keys]\nlearnt = ["x: HIT"]')
    send(station, f"b b pagedown pagedown {way_out}")
    station.now += 0 if way_out else 30
    station.settle()
    assert len(station.session.modes) == 1 and learnt(station) == ["x: HIT"]


@pytest.mark.parametrize("strays", ["q", "q q", "alt+tab alt+tab"])
def test_stray_keys_do_not_break_enter(start, strays):
    station = start()
    send(station, f"{strays} return")
    assert isinstance(station.screen, Paces)
    send(station, "return q q return")
    assert station.fight.begun and len(station.journal.contents.games) == 1


def test_an_unknown_key_wakes_the_attract_loop_but_one_burst_starts_no_learning(start):
    station = start()
    station.now += 60
    station.settle()
    send(station, "f5 f5", pause=0.02)
    assert len(station.session.modes) == 1
    send(station, "f5")
    assert isinstance(station.screen, KeyLearning)


def test_a_pad_alone_can_go_back_wherever_its_digits_type(start):
    station = start()
    given = []
    for keys in ("pad0", "^pad0", "pad5 pad0 pad.", "pad5 pad0 padenter"):
        for entry in (NumberEntry("Cards", 52, range(99), given.append), NameEntry(given.append)):
            station.session.modes.open(entry)
            station.settle()
            assert "BACK Pad 0" in station.words
            send(station, keys)
            assert len(station.session.modes) == 1
    assert given == [50, "50"]
    send(station, "pad5 pad5 pad0")
    assert not any(isinstance(mode, KeyLearning) for mode in station.session.modes)


def test_a_name_can_be_typed_and_a_learnt_key_still_leaves_it(start):
    station = start('[keys]\nlearnt = ["pad 5: NEXT", "b: BACK", "backspace: HIT"]')
    names = []
    for keys in ("pad1 pad5", "pad1 b", "shift+b o b b backspace pad5"):
        station.session.modes.open(NameEntry(names.append))
        send(station, keys)
        assert len(station.session.modes) == 1
    assert names == ["1", "Bob"]


@pytest.mark.parametrize("line", ['"b: JUMP"', '"b: HIT", "B: NEXT"', "7"])
def test_a_bad_key_setting_is_named(tmp_path, line):
    (path := tmp_path / "settings.toml").write_text(f"[keys]\nlearnt = [{line}]")
    assert "keys.learnt must be a list like" in Settings(path, read_only=True).problems[0]


@pytest.mark.slow
def test_the_self_test_passes_on_a_pi_with_only_keys(start):
    lines = [f"f{number}: {button.name}" for number, button in enumerate(Button, 1)]
    station = start(f"[keys]\nlearnt = {lines}")
    send(station, "f4 f4 f3" + " f5" * 5 + " f3 f3 f1 f2 f3 f4 f5 ^f2")
    assert "No press came from BACK. Check the device's battery" in station.words
    send(station, "f3 f1 f2 f3 f4 f5 f6 f3")
    assert "Buttons good" in station.words
