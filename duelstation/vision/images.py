"""Opens pictures however people saved them, and refuses the rest in one sentence."""

import warnings
from pathlib import Path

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


def load_image(path: str | Path) -> Array:
    """The picture upright, as 8-bit BGR."""
    path = Path(path)
    formats = _formats()
    too_many_pixels = ImageError(f"{path} is larger than the limit of {MAX_MEGAPIXELS} megapixels.")
    damaged = ImageError(f"{path} is cut short or damaged.")
    try:
        if path.is_dir():
            raise ImageError(f"{path} is a folder, not a picture.")
        size = path.stat().st_size
        if size == 0:
            raise ImageError(f"{path} is empty.")
        if size > MAX_MEGABYTES * 10**6:
            raise ImageError(f"{path} is larger than the limit of {MAX_MEGABYTES} MB.")
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=formats) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise too_many_pixels
            return _decode(image)
    except ImageError:
        raise
    except FileNotFoundError:
        raise ImageError(f"{path} does not exist.") from None
    except PermissionError:
        raise ImageError(f"{path} cannot be read: permission denied.") from None
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except UnidentifiedImageError:
        if "AVIF" in formats and _begins_as_avif(path):
            raise damaged from None
        names = f"{', '.join(formats[:-1])} or {formats[-1]}"
        raise ImageError(f"{path} is not a {names} picture.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):  # AVIF raises the last
        raise damaged from None


def _begins_as_avif(path: Path) -> bool:
    """Pillow does not recognise an AVIF file that is cut short."""
    with path.open("rb") as file:
        return file.read(12).endswith(b"ftypavif")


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
