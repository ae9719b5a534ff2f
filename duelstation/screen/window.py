"""The pygame window, whose keys, clicks and touches stand in for the buttons."""

import re
from collections.abc import Callable, Hashable, Iterator

import pygame

from duelstation.devices.buttons import Button, ButtonBox
from duelstation.devices.sound import Sound
from duelstation.devices.window import open_window
from duelstation.screen.canvas import Canvas
from duelstation.screen.placement import Placement
from duelstation.screen.screen_keeper import ScreenKeeper
from duelstation.session import Keyboard, Session

_MODIFIERS = {
    "ctrl": pygame.KMOD_CTRL,
    "alt": pygame.KMOD_ALT,
    "meta": pygame.KMOD_GUI,
    "shift": pygame.KMOD_SHIFT,
}
# These are no keys by themselves. Some number pads send Num Lock around every digit.
_NO_KEYS = re.compile(r"(left|right) \w+|numlock|capslock|modeswitch")
_FULL_SCREEN_KEYS = "f11", "ctrl+meta+f"  # the second is a Mac's
_POINTER_EVENTS = (
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.MOUSEMOTION,
    pygame.FINGERDOWN,
    pygame.FINGERUP,
)
_MOUSE = "mouse"
_UNSEEN = Placement((800, 480))  # with no screen, the remote still shows the picture
_LEAST_SIDE = 100
Actions = Iterator[Callable[[], object]]


class Window:
    """`canvas` is always upright and always there, even with no screen. `show` presents it."""

    def __init__(self, size: tuple[int, int], fullscreen: bool) -> None:
        self._screen = ScreenKeeper(size, fullscreen)
        self._size = size
        self._is_full = fullscreen
        self._rotation = self._margin = 0
        self._held: dict[Hashable, Button] = {}  # by the mouse, or by a finger
        self._held_on = self._screen.surface
        self._make_canvas(self._wanted_placement())

    @property
    def has_screen(self) -> bool:
        return self._screen.surface is not None

    def keep_open(self, now: float) -> bool:
        """Follows screens that come and go, and says whether one has just been opened."""
        is_new = self._screen.keep_open(now)
        self._refit()
        return is_new

    def place(self, rotation: int, margin: int) -> None:
        """Turns the picture and gives it a margin. A change makes a new, empty `canvas`."""
        self._rotation = rotation
        self._margin = margin
        self._refit()

    def show(self, part: pygame.Rect | None = None) -> None:
        """Puts the canvas on the screen, or just a part of it."""
        screen = self._screen.surface
        picture = self.canvas.surface
        if screen is None:
            return
        changed = picture.get_rect().clip(part or picture.get_rect())
        if picture is not screen:
            self._placement.paint(screen, picture, changed)
        try:
            if part:
                pygame.display.update(self._placement.on_screen(changed))
            else:
                pygame.display.flip()
        except pygame.error as error:
            self._screen.note_loss(f"The screen has failed: {str(error).rstrip('.')}.")

    def events(self, session: Session, keyboard: Keyboard, sound: Sound) -> Actions:
        """Reports button edges to the box, and yields whatever else the user asked for."""
        box = session.machine.box
        if self._held_on is not self._screen.surface:  # their release went with the old screen
            self._held_on = self._screen.surface
            for pointer in list(self._held):
                self._release(pointer, box)
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                yield session.quit
            elif event.type == pygame.TEXTINPUT:
                yield from keyboard.text(event.text)
            elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
                yield from self._strike(event, keyboard)
            elif event.type in _POINTER_EVENTS and self.has_screen:
                yield from self._point(event, box, session.settings["screen.touch"])
            elif event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
                yield self._refit
            elif event.type == pygame.AUDIODEVICEREMOVED and event.which and not event.iscapture:
                sound.reopen()  # `which` is 0 for a device that was not in use
        yield from keyboard.holds()

    def close(self) -> None:
        self._screen.close()

    def _strike(self, event: pygame.event.Event, keyboard: Keyboard) -> Actions:
        key = _name_of(event)
        held = getattr(event, "mod", 0)
        chord = "".join(f"{name}+" for name, mask in _MODIFIERS.items() if held & mask) + key
        if _NO_KEYS.fullmatch(key):
            return
        if event.type == pygame.KEYUP:
            yield from keyboard.up(key)
        elif chord in _FULL_SCREEN_KEYS and not keyboard.wants(chord):
            yield self._switch_full_screen
        else:
            yield from keyboard.down(key, chord)

    def _switch_full_screen(self) -> None:
        if self.has_screen and pygame.display.get_driver().lower() != "kmsdrm":
            self._screen.surface = open_window(self._size, not self._is_full)
            self._is_full = not self._is_full
            self._make_canvas(self._wanted_placement())

    def _point(self, event: pygame.event.Event, box: ButtonBox, takes_touch: bool) -> Actions:
        # SDL makes mouse events from touches on a desktop, but none on a Pi's console.
        if getattr(event, "touch", False):
            return
        if event.type == pygame.MOUSEMOTION:
            pygame.mouse.set_visible(True)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            yield from self._click(_MOUSE, event.pos, box)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._release(_MOUSE, box)
        elif event.type == pygame.FINGERDOWN and takes_touch:
            width, height = self._placement.screen_size
            point = int(event.x * width), int(event.y * height)
            yield from self._click(event.finger_id, point, box)
        elif event.type == pygame.FINGERUP:
            self._release(event.finger_id, box)

    def _click(self, pointer: Hashable, on_screen: tuple[int, int], box: ButtonBox) -> Actions:
        self._release(pointer, box)
        point = self._placement.in_picture(on_screen)
        under = (what for area, what in self.canvas.hotspots if area.collidepoint(point))
        target = next(under, None)
        if isinstance(target, Button):
            self._held[pointer] = target
            box.edge(target, True)
        elif callable(target):
            self.canvas.hotspots = []  # they belong to a picture that this click outdates
            yield target

    def _release(self, pointer: Hashable, box: ButtonBox) -> None:
        if pointer in self._held:
            box.edge(self._held.pop(pointer), False)

    def _wanted_placement(self) -> Placement:
        if self._screen.surface is None:
            return _UNSEEN
        return Placement(self._screen.surface.get_size(), self._rotation, self._margin)

    def _refit(self) -> None:
        wanted = self._wanted_placement()
        is_changed = wanted != self._placement and min(wanted.screen_size) > _LEAST_SIDE
        if is_changed or self._screen.surface is not self._shown_on:
            self._make_canvas(wanted)

    def _make_canvas(self, placement: Placement) -> None:
        screen = self._screen.surface
        self._placement = placement
        self._shown_on = screen
        if screen is None:
            surface = pygame.Surface(placement.picture_size, 0, 32)
        elif placement.is_whole_screen:
            surface = screen  # the usual case, in which nothing is copied
        else:
            screen.fill("black")
            surface = pygame.Surface(placement.picture_size, 0, screen)
        self.canvas = Canvas(surface)


def _name_of(event: pygame.event.Event) -> str:
    """A key's name, as in devices/keymap.py."""
    name = pygame.key.name(event.key, use_compat=False).lower()
    name = name.replace("keypad", "pad").replace("return", "enter")
    return name or f"key {getattr(event, 'scancode', 0)}"
