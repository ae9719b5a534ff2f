"""Decodes a webcam's JPEG, however it ends, but only if the whole picture is there.

Pillow decodes, though it is a little slower, because OpenCV would let libjpeg print a line for each
padded frame. It also takes the frames that some webcams send with no Huffman tables.
"""

import io
import re
from itertools import pairwise

import cv2
import numpy as np

from duelstation.vision import Array

_END = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")  # any marker that has no place among the pixels
_RESTART = re.compile(rb"\xff([\xd0-\xd7])")  # these count from 0 to 7, over and over
_READ_AHEAD = bytes(16)  # libjpeg takes a few more bytes than it needs


def decode(jpeg: bytes) -> Array:
    """The BGR picture. Raises OSError if the frame is torn."""
    from PIL import Image

    try:
        file = io.BytesIO(jpeg)
        with Image.open(file, formats=["JPEG"]) as picture:
            # Given an end marker, libjpeg fills whatever is missing with grey. With none, it fails.
            file.write(_pixels(jpeg[file.tell() :]) + _READ_AHEAD)
            file.truncate()
            rgb = np.asarray(picture if picture.mode == "RGB" else picture.convert("RGB"))
    except (ValueError, Image.DecompressionBombError) as error:  # a garbled header
        raise OSError(error) from error
    return cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR)


def _pixels(after_header: bytes) -> bytes:
    """The coded pixels, with no end marker or padding."""
    pixels = _END.split(after_header, maxsplit=1)[0].rstrip(b"\xff").rstrip(b"\x00")
    counts = b"".join(_RESTART.findall(pixels))
    if any((later - earlier) % 8 != 1 for earlier, later in pairwise(counts)):
        raise OSError("a strip of the picture is missing")
    return pixels
