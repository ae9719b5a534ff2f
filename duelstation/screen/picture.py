"""A small picture of the station's screen, for the spare remote."""

import base64
from collections.abc import Callable
from functools import partial

import cv2
import numpy as np
import pygame

_LEAST_WIDTH = 640
_QUALITY = 70
_BLUE_FIRST = (0xFF0000, 0xFF00, 0xFF, 0)


def take_picture(screen: pygame.Surface) -> Callable[[], str]:
    """Copies the picture. What it returns makes a data URL of the copy, on any thread."""
    if screen.get_bytesize() != 4 or screen.get_masks()[:3] != _BLUE_FIRST[:3]:
        original = screen
        screen = pygame.Surface(screen.get_size(), 0, 32, _BLUE_FIRST)
        screen.blit(original, (0, 0))
    return partial(_data_url, screen.get_buffer().raw, screen.get_size())


def _data_url(pixels: bytes, size: tuple[int, int]) -> str:
    width, height = size
    image = np.frombuffer(pixels, np.uint8).reshape(height, -1, 4)[:, :width]
    if (step := width // _LEAST_WIDTH) > 1:  # a whole factor is much the fastest to shrink by
        image = cv2.resize(image, (width // step, height // step), interpolation=cv2.INTER_AREA)
    _, jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg.tobytes()).decode()}"
