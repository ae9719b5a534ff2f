"""The real networks, on drawn cards."""

import random
import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from duelstation.cards import DECK, format_cards
from duelstation.errors import ImageError
from duelstation.vision import CardReader
from duelstation.vision.nets.load import WEIGHTS

HAND = "Ks 9h 6d Tc 6s"


@pytest.fixture(scope="module")
def reader():
    return CardReader()


def test_the_weights_fit_in_4_mb():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.iterdir()) <= 4_000_000


def test_reads_a_whole_deck_in_fans(reader, fan):
    deck = random.Random(3).sample(DECK, 52)
    for start in range(0, 52, 7):
        hand = tuple(deck[start : start + 7])
        reading = reader.read(fan(format_cards(hand)))
        assert (reading.cards, reading.sure) == (hand, True)


@pytest.mark.parametrize("degrees", [17, 90, 143, 180, 251])
def test_any_rotation_reads_the_same(reader, fan, degrees):
    turn = cv2.getRotationMatrix2D((480, 270), degrees, 0.9)
    picture = cv2.warpAffine(fan(HAND), turn, (960, 540), borderMode=cv2.BORDER_REPLICATE)
    assert sorted(map(str, reader.read(picture).cards)) == sorted(HAND.split())


@pytest.mark.parametrize("hand", ["Kh Kh 9h 6h 2h", "Kh 9h 6h 2h Kh", "2h 9h 6h Kh Kh", "Kh"])
def test_twins_count_twice_and_two_corners_once(reader, fan, hand):
    assert format_cards(reader.read(fan(hand), decks=2).cards) == hand
    assert sorted(map(str, reader.read(fan(hand)).cards)) == sorted(set(hand.split()))


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 2), (480, 640)])
def test_noise_of_any_shape_is_no_card(reader, shape):
    reading = reader.read(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8))
    assert (reading.cards, reading.sure) == ((), False)


def test_an_array_that_is_not_a_colour_picture_is_refused(reader):
    with pytest.raises(ImageError):
        reader.read(np.zeros((9, 9)))


def test_pictures_as_people_save_them_read_the_same(cli, fan, tmp_path):
    bgr = fan(HAND)
    picture = Image.fromarray(bgr[..., ::-1])
    mirrored = Image.Exif()
    mirrored[0x0112] = 5
    picture.transpose(Image.Transpose.TRANSPOSE).save(tmp_path / "exif.JPG", exif=mirrored)
    picture.save(tmp_path / "größe ♠ 手.webp")
    picture.convert("CMYK").save(tmp_path / "cmyk.jpg")
    picture.quantize().save(tmp_path / "palette.png")
    picture.resize((9216, 5184)).save(tmp_path / "48 megapixels.jpg")
    cv2.imwrite(
        str(tmp_path / "alpha.png"),
        np.dstack([bgr, (bgr != bgr[0, 0]).any(axis=2) * np.uint8(255)]),
    )
    cv2.imwrite(str(tmp_path / "deep.png"), bgr.astype(np.uint16) * 257)
    cv2.imwrite(str(tmp_path / "deep.tif"), bgr.astype(np.uint16) * 257)
    cv2.imwrite(str(tmp_path / "deep grey.png"), bgr[..., 1].astype(np.uint16) * 257)
    files = sorted(tmp_path.iterdir())
    ran = cli("read", "--json", *files)
    assert [(r["file"], " ".join(r["cards"]), r["hand"], r["damage"]) for r in ran.objects] == [
        (str(file), HAND, "pair", 3) for file in files
    ]


def png_claiming(width, height):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(b"0"))


def test_each_bad_picture_gets_one_sentence_and_the_rest_are_read(cli, fan, tmp_path):
    jpeg, png = (cv2.imencode(kind, fan(HAND))[1].tobytes() for kind in (".jpg", ".png"))
    files = {
        "missing.jpg": (None, "does not exist"),
        "empty.jpg": (b"", "is empty"),
        "half.jpg": (jpeg[: len(jpeg) // 2], "cut short"),
        "half.png": (png[: len(png) // 2], "cut short"),
        "words.jpg": (b"hello", "is not a JPEG"),
        "large.png": (png_claiming(12_000, 12_000), "120 megapixels"),
        "huge.png": (png_claiming(90_000, 90_000), "120 megapixels"),
    }
    for name, (content, _) in files.items():
        if content is not None:
            (tmp_path / name).write_bytes(content)
    (tmp_path / "good.jpg").write_bytes(jpeg)
    ran = cli("read", "--json", *(tmp_path / name for name in [*files, "good.jpg"]))
    assert ran.status == 1 and ran.objects[-1]["hand"] == "pair"
    for (name, (_, cause)), line, item in zip(
        files.items(), ran.err.splitlines(), ran.objects[:-1], strict=True
    ):
        assert name in line and cause in line and item["error"] == line


def test_marked_copies_never_replace_a_file(cli, fan, tmp_path):
    cv2.imwrite(str(tmp_path / "hand.jpg"), fan(HAND))
    before = (tmp_path / "hand.jpg").read_bytes()
    assert cli("read", "--draw", tmp_path, tmp_path / "hand.jpg").out.endswith(
        f"{HAND} - Pair, 3 damage\n"
    )
    assert (tmp_path / "hand.jpg").read_bytes() == before != (tmp_path / "hand-2.jpg").read_bytes()


def test_more_than_seven_cards_have_no_hand(cli, fan, tmp_path):
    cv2.imwrite(str(tmp_path / "eight.png"), fan("2c 3d 4h 5s 7c 8d Jh Qs"))
    (result,) = cli("read", "--json", tmp_path / "eight.png").objects
    assert (len(result["cards"]), result["hand"], result["damage"]) == (8, None, None)
