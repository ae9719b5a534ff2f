"""The camera's picture, with the cards that were found marked on it."""

import cv2
import pygame

from duelstation._ui import theme
from duelstation._ui.canvas import Box, Canvas
from duelstation._watcher import Sight

_DIMMED = 0.8  # the preview is the brightest thing on the screen


def draw_preview(canvas: Canvas, box: Box, sight: Sight | None, otherwise: str) -> None:
    """A sure card has a thick mark and an unsure one a thin mark."""
    canvas.fill(box, theme.NIGHT, 4)
    if sight is None:
        canvas.paragraph(otherwise, box.inset(10, 6), 18, theme.DUST)
    else:
        area = canvas.pixels(box.inset(2, 2))
        # A press redraws the screen, but seldom changes the picture.
        last = canvas.preview
        if last is None or last[0] is not sight or last[1] != area:
            last = canvas.preview = sight, area, _marked(canvas, sight, area)
        canvas.surface.blit(last[2], last[2].get_rect(center=area.center))
    canvas.outline(box, theme.RIM, 1.5, 4)


def _marked(canvas: Canvas, sight: Sight, area: pygame.Rect) -> pygame.Surface:
    height, width = sight.frame.shape[:2]
    scale = min(area.w / width, area.h / height)
    size = max(1, int(width * scale)), max(1, int(height * scale))
    # Two cheap halvings look nearly as smooth as one area average, at a fraction of its cost.
    frame = cv2.resize(sight.frame, (size[0] * 2, size[1] * 2)) if scale < 0.4 else sight.frame
    pixels = cv2.convertScaleAbs(cv2.resize(frame, size), alpha=_DIMMED)
    image = pygame.image.frombuffer(pixels.tobytes(), size, "BGR").convert(canvas.surface)
    for seen in sight.reading.seen:
        colour, weight = (theme.SAGE, 2.5) if seen.sure else (theme.EMBER, 1)
        for outline in seen.outlines:
            pygame.draw.polygon(image, colour, (outline * scale).tolist(), canvas.thickness(weight))
    return image
