"""AVIF, which only newer Pillows read, and HEIC, which none does."""

import io

import numpy as np
import pytest
from PIL import Image, features

from duelstation.devices.recorded import FolderCamera
from duelstation.errors import CameraError, ImageError
from duelstation.vision import load_image

needs_avif = pytest.mark.skipif(
    "avif" not in features.get_supported_modules(), reason="this Pillow cannot read AVIF"
)
HAND = "Ks 9h 6d Tc 6s"


def first_box(brand):
    """How a HEIC or AVIF file begins."""
    return b"\0\0\0\x18ftyp" + brand + b"\0\0\0\0mif1heic" + bytes(100)


def as_avif(bgr):
    file = io.BytesIO()
    Image.fromarray(bgr[..., ::-1]).save(file, "AVIF", speed=10)
    return file.getvalue()


@needs_avif
def test_read_and_the_folder_camera_take_avif(cli, fan, tmp_path):
    picture = fan(HAND)
    (tmp_path / "hand.AVIF").write_bytes(as_avif(picture))
    assert HAND in cli("read", tmp_path / "hand.AVIF").out
    assert np.abs(FolderCamera(tmp_path).read().astype(int) - picture).mean() < 3


@needs_avif
def test_a_broken_avif_is_called_damaged(tmp_path):
    whole = as_avif(np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8))
    pixels_start = whole.index(b"mdat") + 4
    for broken in whole[: len(whole) // 2], whole[:pixels_start].ljust(len(whole), b"\xff"):
        (tmp_path / "broken.avif").write_bytes(broken)
        with pytest.raises(ImageError, match="cut short or damaged"):
            load_image(tmp_path / "broken.avif")


def test_a_pillow_without_avif_names_the_other_formats(tmp_path, monkeypatch):
    monkeypatch.delitem(features.modules, "avif", raising=False)
    (tmp_path / "hand.avif").write_bytes(first_box(b"avif"))
    with pytest.raises(ImageError, match="is not a JPEG, PNG, WebP, TIFF, BMP, GIF or PPM picture"):
        load_image(tmp_path / "hand.avif")


@pytest.mark.parametrize("brand", [b"heic", b"mif1"])
def test_a_phones_heic_is_told_the_formats(tmp_path, brand):
    (tmp_path / "IMG_0001.HEIC").write_bytes(first_box(brand))
    with pytest.raises(ImageError, match="is not a JPEG, PNG"):
        load_image(tmp_path / "IMG_0001.HEIC")
    with pytest.raises(CameraError, match="is not a JPEG, PNG"):
        FolderCamera(tmp_path)
