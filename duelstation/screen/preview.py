"""The camera's picture, with the cards that were found marked on it."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import pygame

from duelstation.look import theme
from duelstation.screen.canvas import Box, Canvas
from duelstation.session.camera.cameras import Sight
from duelstation.vision import Array, Reading

_DIMMED = 0.8  # the preview is the brightest thing on the screen


def draw_preview(canvas: Canvas, box: Box, sight: Sight | None, otherwise: str) -> None:
    """The camera's picture, with a thick mark on each sure card and a thin one on the rest."""
    canvas.fill(box, theme.NIGHT, 4)
    if sight is None:
        canvas.paragraph(otherwise, box.inset(10, 6), 18, theme.DUST)
    else:
        canvas.preview = Preview(canvas, canvas.pixels(box.inset(2, 2)), sight)
        canvas.preview.update()
    canvas.outline(box, theme.RIM, 1.5, 4)


@dataclass
class Preview:
    """Shows the camera's newest frame, however far behind recognition is with the marks."""

    _canvas: Canvas
    area: pygame.Rect
    _sight: Sight
    _shown: int | None = None

    def update(self) -> bool:
        """Draws the newest frame, and says whether it was one not drawn before."""
        number, frame = self._sight.request.source.latest or (-1, self._sight.frame)
        if number == self._shown:
            return False
        self._shown = number
        image = _marked(self._canvas, _Shot(frame, self._sight.reading), self.area.size)
        self._canvas.surface.blit(image, image.get_rect(center=self.area.center))
        return True


@dataclass(eq=False)
class _Shot:
    """A frame and its marks, which equal others only if they are the very same."""

    frame: Array
    reading: Reading

    def __hash__(self) -> int:
        return id(self.frame)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, _Shot) and other.frame is self.frame and other.reading is self.reading
        )


@lru_cache(maxsize=1)  # a press usually redraws the screen around the frame that it already shows
def _marked(canvas: Canvas, shot: _Shot, room: tuple[int, int]) -> pygame.Surface:
    frame = shot.frame
    height, width = frame.shape[:2]
    scale = min(room[0] / width, room[1] / height)
    size = max(1, int(width * scale)), max(1, int(height * scale))
    # Two cheap halvings look nearly as smooth as one area average, at a fraction of its cost.
    frame = cv2.resize(frame, (size[0] * 2, size[1] * 2)) if scale < 0.4 else frame
    pixels = cv2.convertScaleAbs(cv2.resize(frame, size), alpha=_DIMMED)
    image = pygame.image.frombuffer(pixels.tobytes(), size, "BGR").convert(canvas.surface)
    for seen in shot.reading.seen:
        colour, weight = (theme.SAGE, 2.5) if seen.sure else (theme.EMBER, 1)
        for outline in seen.outlines:
            pygame.draw.polygon(image, colour, (outline * scale).tolist(), canvas.thickness(weight))
    return image
