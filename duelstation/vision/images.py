"""Opens pictures however people saved them, and refuses the rest in one sentence."""

import os
import warnings
from io import SEEK_END, BytesIO
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError, features

from duelstation.errors import ImageError
from duelstation.vision.seen.pose import Array

MAX_MEGABYTES = 400
MAX_MEGAPIXELS = 120
_WORKING_SIDE = 2000  # larger pictures are reduced, by a whole factor, to no less than this
_FORMATS = ("JPEG", "PNG", "WebP", "TIFF", "BMP", "GIF", "PPM")
# Files that are meant as pictures. One in a format that cannot be read is told so by name.
SUFFIXES = frozenset(
    ".jpg .jpeg .jfif .png .webp .tif .tiff .bmp .gif .ppm .pgm .avif .heic .heif".split()
)


def _formats() -> tuple[str, ...]:
    """The formats that can be read here. Debian 13's Pillow, which the Pi has, lacks AVIF."""
    has_avif = "avif" in features.modules and features.check_module("avif")
    return (*_FORMATS, "AVIF") if has_avif else _FORMATS


def load_image(source: str | Path | BytesIO, name: str = "") -> Array:
    """The picture upright, as 8-bit BGR. A refusal calls it by its `name`, or else its path."""
    name = name or str(source)
    try:
        with source if isinstance(source, BytesIO) else open(source, "rb") as file:
            return _load(file, name)
    except FileNotFoundError:
        raise ImageError(f"{name} does not exist.") from None
    except OSError as error:
        if error.filename and os.path.isdir(error.filename):  # Windows calls it forbidden
            raise ImageError(f"{name} is a folder, not a picture.") from None
        raise ImageError(f"{name} cannot be read: {(error.strerror or '').lower()}.") from None


def _load(file: BinaryIO, name: str) -> Array:
    formats = _formats()
    too_many_pixels = ImageError(f"{name} is larger than the limit of {MAX_MEGAPIXELS} megapixels.")
    damaged = ImageError(f"{name} is cut short or damaged.")
    # Pillow does not recognise an AVIF file that is cut short.
    begins_as_avif = file.read(12).endswith(b"ftypavif")
    size = file.seek(0, SEEK_END)
    if size == 0:
        raise ImageError(f"{name} is empty.")
    if size > MAX_MEGABYTES * 10**6:
        raise ImageError(f"{name} is larger than the limit of {MAX_MEGABYTES} MB.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=formats) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise too_many_pixels
            return _decode(image)
    except ImageError:
        raise
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except UnidentifiedImageError:
        if "AVIF" in formats and begins_as_avif:
            raise damaged from None
        names = f"{', '.join(formats[:-1])} or {formats[-1]}"
        raise ImageError(f"{name} is not a {names} picture.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):  # AVIF raises the last
        raise damaged from None


def _decode(image: Image.Image) -> Array:
    factor = max(1, max(image.size) // _WORKING_SIDE)
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        values = np.asarray(image, np.float32)
        image = Image.fromarray((values.clip(0) * (255 / max(1e-6, values.max()))).astype(np.uint8))
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image = image.reduce(max(1, max(image.size) // _WORKING_SIDE))
    if image.mode == "RGBA":
        # White, because a drawn card may leave its paper transparent.
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return np.ascontiguousarray(np.asarray(image)[..., 2::-1])
