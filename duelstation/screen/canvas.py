"""Drawing in layout units: 480 high and 800 or a little more wide, whatever the display."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol

import pygame

from duelstation.look import theme
from duelstation.look.lines import cut_to_fit, lines_to_fit, pen_for, wrap
from duelstation.look.looks import LOOKS, SALOON
from duelstation.look.theme import CREAM, PLAIN, Colour
from duelstation.screen.walls import wall

HEIGHT = 480
_NARROWEST = 800
_WIDEST = 880
BODY_BOTTOM = 398  # the status line and the buttons lie below
_LEADING = 1.32
_CLOSE_LEADING = 1.16  # for one line that had to become two
LEAST_SIZE = 11
Align = Literal["left", "centre", "right"]


class Box(NamedTuple):
    """A rectangle in layout units."""

    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, x: float, y: float, w: float, h: float) -> "Box":
        return cls(x - w / 2, y - h / 2, w, h)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    def inset(self, x: float, y: float = 0) -> "Box":
        return Box(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)

    def moved(self, x: float, y: float) -> "Box":
        return Box(self.x + x, self.y + y, self.w, self.h)

    def strip(self, top: float, height: float) -> "Box":
        return Box(self.x, self.y + top, self.w, height)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        width = (self.w - gap * (count - 1)) / count
        return [Box(self.x + n * (width + gap), self.y, width, self.h) for n in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        height = (self.h - gap * (count - 1)) / count
        return [self.strip(n * (height + gap), height) for n in range(count)]

    def mirrored(self, width: float) -> "Box":
        """The same place, counted from the right of something so wide."""
        return self._replace(x=width - self.right)

    def split(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest = Box(self.x + width + gap, self.y, self.w - width - gap, self.h)
        return self._replace(w=width), rest


class Moving(Protocol):
    """A part of the picture that can be brought up to date without drawing the rest."""

    area: pygame.Rect

    def update(self) -> bool: ...


class Line(NamedTuple):
    """Lettering as it was drawn: its size in layout units, and its top left corner in pixels."""

    text: str
    size: float
    is_cut: bool
    image: pygame.Surface
    middle: int  # the height in the image of a capital letter's middle
    corner: tuple[int, int] = 0, 0


class Canvas:
    """What is drawn on. `words` and `lines` note what it says, and `hotspots` what can be clicked.

    Everything is drawn in the theme's colours and fonts. A story's look then changes them all.
    """

    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        self.size = surface.get_size()
        width, height = self.size
        self.scale = min(width / _NARROWEST, height / HEIGHT)
        self.area = Box(0, 0, min(_WIDEST, width / self.scale), HEIGHT)
        self.body = Box(20, 74, self.area.w - 40, BODY_BOTTOM - 74)  # under the title
        self._whole_scale = self.scale
        self._origin = (width - self.area.w * self.scale) / 2, (height - HEIGHT * self.scale) / 2
        # Each wall is as large as the screen, so only the latest few are kept.
        self._wall = lru_cache(maxsize=4)(self._paint_wall)
        self._lettering = lru_cache(maxsize=256)(self._render)
        self._poster = theme.POSTER
        self._tints: dict[Colour, Colour] = {}
        self.preview: Moving | None = None
        self.words: list[str] = []
        self.lines: list[Line] = []
        self.hotspots: list[tuple[pygame.Rect, object]] = []

    def clear(
        self, colour: Colour = theme.WALL, look: str = "", scenery: "Scenery | None" = None
    ) -> None:
        """Any `scenery` is painted on the wall once, and kept with it."""
        self._poster, colours = LOOKS.get(look, SALOON)
        self._tints = {getattr(theme, name): tint for name, tint in colours.items()}
        self.surface.blit(self._wall(self.tint(colour), look, scenery, self.scale), (0, 0))
        self.words = []
        self.lines = []
        self.hotspots = []
        self.preview = None

    def _paint_wall(
        self, colour: Colour, look: str, scenery: "Scenery | None", _scale: float
    ) -> pygame.Surface:
        self.surface.blit(wall(self.size, colour, look), (0, 0))
        if scenery:
            scenery(self, colour)
        return self.surface.copy()

    def tint(self, colour: Colour) -> Colour:
        """What the look makes of one of the theme's colours."""
        return self._tints.get(colour, colour)

    @contextmanager
    def below(self, top: float) -> Iterator[None]:
        """Shrinks a whole screen's title and body, to fit below something that stays on top."""
        whole = self.scale, self.area, self.body, self._origin
        shrink = 1 - top / BODY_BOTTOM
        self._origin = self.point(0, top)
        self.scale *= shrink
        self.area = self.area._replace(w=self.area.w / shrink)
        self.body = self.body._replace(w=self.area.w - 40)
        try:
            yield
        finally:
            self.scale, self.area, self.body, self._origin = whole

    def point(self, x: float, y: float) -> tuple[int, int]:
        return round(self._origin[0] + x * self.scale), round(self._origin[1] + y * self.scale)

    def pixels(self, box: Box) -> pygame.Rect:
        size = round(box.w * self.scale), round(box.h * self.scale)
        return pygame.Rect(self.point(box.x, box.y), size)

    def thickness(self, units: float) -> int:
        return max(1, round(units * self.scale))

    def fill(self, box: Box, colour: Colour, radius: float = 0) -> None:
        corner = round(radius * self.scale)
        pygame.draw.rect(self.surface, self.tint(colour), self.pixels(box), 0, corner)

    def outline(self, box: Box, colour: Colour, width: float = 1, radius: float = 7) -> None:
        corner = round(radius * self.scale)
        rim = self.thickness(width)
        pygame.draw.rect(self.surface, self.tint(colour), self.pixels(box), rim, corner)

    def panel(self, box: Box, lit: bool = False) -> None:
        """A framed box. A lit one has a double rim, so that it never stands out by colour alone."""
        self.fill(box, theme.LIT_PANEL if lit else theme.PANEL, 7)
        self.outline(box, theme.BRASS if lit else theme.RIM, 2.5 if lit else 1)
        if lit and box.h > 70:
            self.outline(box.inset(6, 6), theme.RIM, 1, 4)

    def polygon(self, points: Sequence[tuple[float, float]], colour: Colour) -> None:
        colour = self.tint(colour)
        corners = [self.point(*point) for point in points]
        pygame.draw.polygon(self.surface, colour, corners)
        pygame.draw.aalines(self.surface, colour, True, corners)

    def pointer(
        self, x: float, y: float, size: float, direction: int = 1, colour: Colour = theme.BRASS
    ) -> None:
        """An arrowhead with its tip at (x, y), pointing right (1) or left (-1)."""
        back = x - direction * size
        self.polygon([(x, y), (back, y - size * 0.62), (back, y + size * 0.62)], colour)

    def meter(self, box: Box, share: float, colour: Colour = theme.BRASS) -> None:
        self.fill(box, theme.NIGHT, 3)
        if share > 0.005:
            self.fill(box._replace(w=box.w * min(1, share)), colour, 3)
        self.outline(box, theme.RIM, 1, 3)

    def title(self, text: str) -> None:
        line = self.area.inset(20).strip(8, 46)
        self.text(text, line, 34, theme.BRASS, theme.POSTER)
        middle = self.area.w / 2
        y = 60
        for side in (-1, 1):
            ends = middle + side * 14, middle + side * line.w / 2
            self.polygon([(ends[0], y - 1), (ends[1], y), (ends[0], y + 1)], theme.RIM)
        diamond = [(middle - 8, y), (middle, y - 5), (middle + 8, y), (middle, y + 5)]
        self.polygon(diamond, theme.BRASS)

    def text(
        self,
        text: str,
        box: Box,
        size: float,
        colour: Colour = CREAM,
        face: str = PLAIN,
        align: Align = "centre",
    ) -> None:
        """One line. To stay in its box it shrinks, or becomes two; only past that is it cut."""
        if not text:
            return
        self.words.append(text)
        area = self.pixels(box)
        lines = self.lettering(text, box, size, colour, face)
        step = lines[0].size * self._whole_scale * _CLOSE_LEADING
        for number, line in enumerate(lines):
            spare = area.w - line.image.get_width()
            left = {"left": 0, "centre": spare // 2, "right": spare}[align]
            drop = round(step * (number - (len(lines) - 1) / 2))
            corner = area.x + left, area.centery + drop - line.middle
            self.surface.blit(line.image, corner)
            self.lines.append(line._replace(corner=corner))

    def lettering(self, text: str, box: Box, size: float, colour: Colour, face: str) -> list[Line]:
        """What `text` would draw."""
        face = self._poster if face == theme.POSTER else face
        room = self.pixels(box).size
        return self._lettering(text, round(size * self.scale), room, self.tint(colour), face)

    def _render(
        self, text: str, size: int, room: tuple[int, int], colour: Colour, face: str
    ) -> list[Line]:
        width, height = room
        least = round(LEAST_SIZE * self._whole_scale)
        largest_of_two = int(height / 2 / _CLOSE_LEADING)
        parts, size = lines_to_fit(text[:300], face, max(size, least), width, least, largest_of_two)
        lines = []
        for part in parts:
            pen = pen_for(part, face, size)
            shown = cut_to_fit(part, pen, width)
            image, baseline = pen.draw(shown, colour)
            image.set_alpha(255, pygame.RLEACCEL)  # a blit then skips the clear pixels
            middle = round(baseline - size * 0.37)
            lines.append(Line(part, size / self._whole_scale, shown != part, image, middle))
        return lines

    def wrap(self, text: str, width: float, size: float) -> list[str]:
        return list(wrap(text, round(size * self.scale), width * self.scale))

    def paragraph(
        self, text: str, box: Box, size: float, colour: Colour = CREAM, align: Align = "centre"
    ) -> None:
        """Wrapped text, made smaller until it fits; centred both ways, or set from the top left."""
        lines = self.wrap(text, box.w, size)
        while len(lines) * size * _LEADING > box.h and size > LEAST_SIZE:
            size -= 1
            lines = self.wrap(text, box.w, size)
        step = size * _LEADING
        top = (box.h - step * len(lines)) / 2 if align == "centre" else 0
        for number, line in enumerate(lines):
            self.text(line, box.strip(top + number * step, step), size, colour, align=align)

    def on_click(self, box: Box, action: Callable[[], object]) -> None:
        self.hotspots.append((self.pixels(box), action))


Scenery = Callable[[Canvas, Colour], None]
