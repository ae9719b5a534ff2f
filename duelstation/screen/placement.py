"""Where the upright picture lies on the screen, once it is turned, enlarged and given a margin."""

from typing import NamedTuple

import pygame

Pair = tuple[int, int]
_ENOUGH_LINES = 1080


class Placement(NamedTuple):
    """`rotation` is in degrees clockwise, and `margin` is a percentage of each edge."""

    screen_size: Pair
    rotation: int = 0
    margin: int = 0

    @property
    def zoom(self) -> int:
        """How much a large desktop's picture is enlarged. Only a whole factor is cheap to do."""
        return max(1, round(min(self.screen_size) / _ENOUGH_LINES))

    @property
    def is_whole_screen(self) -> bool:
        return self.rotation == 0 and self.margin == 0 and self.zoom == 1

    @property
    def picture_size(self) -> Pair:
        width, height = self._turned_size
        return (height, width) if self.rotation in (90, 270) else (width, height)

    def on_screen(self, part: pygame.Rect) -> pygame.Rect:
        """Where a part of the picture is shown."""
        left, top = self._corner
        zoom = self.zoom
        x, y, width, height = _turned(part, self.picture_size, self.rotation)
        return pygame.Rect(left + x * zoom, top + y * zoom, width * zoom, height * zoom)

    def in_picture(self, point: Pair) -> Pair:
        """The point of the picture that is shown at this point of the screen."""
        left, top = self._corner
        x, y = point
        pixel = pygame.Rect((x - left) // self.zoom, (y - top) // self.zoom, 1, 1)
        return _turned(pixel, self._turned_size, -self.rotation % 360).topleft

    def paint(self, screen: pygame.Surface, picture: pygame.Surface, part: pygame.Rect) -> None:
        """Copies a part of the picture to its place on the screen."""
        piece = picture.subsurface(part)
        target = self.on_screen(part)
        if self.rotation:
            piece = pygame.transform.rotate(piece, -self.rotation)
        if self.zoom == 1:
            screen.blit(piece, target)
        elif screen.get_rect().contains(target):  # not so while a window is being shrunk
            pygame.transform.scale(piece, target.size, screen.subsurface(target))

    @property
    def _corner(self) -> Pair:
        width, height = self.screen_size
        return round(width * self.margin / 100), round(height * self.margin / 100)

    @property
    def _turned_size(self) -> Pair:
        width, height = self.screen_size
        left, top = self._corner
        return (width - 2 * left) // self.zoom, (height - 2 * top) // self.zoom


def _turned(part: pygame.Rect, whole: Pair, degrees: int) -> pygame.Rect:
    """Where a part ends up when the whole is turned clockwise."""
    width, height = whole
    for _ in range(degrees // 90):
        part = pygame.Rect(height - part.bottom, part.left, part.h, part.w)
        width, height = height, width
    return part
