from pathlib import Path

import pytest
from PIL import Image

from tests.formats.makers import opened, png
from tests.pictures.drawing import ITALIAN, board, encoded
from viewer.game.problems import Unreadable
from viewer.pictures.decoding import PictureFault, page_at, page_count, pages_of
from viewer.reading.inputs.registry import is_binary

HEIC = Path(__file__).with_name("turned.heic").read_bytes()  # as `marked()`, with the orientation 6


def marked(size=(128, 64), mode="RGB"):
    picture = Image.new(mode, size, "white")
    picture.paste("black", (0, 0, size[0] // 4, size[1] // 2))
    return picture


def turned(format):
    exif = Image.Exif()
    exif[0x112] = 6
    return encoded(marked(), format, exif=exif)


@pytest.mark.parametrize("data", [HEIC, *map(turned, ["JPEG", "AVIF", "TIFF", "PNG", "WEBP"])], ids=len)
def test_a_photograph_is_turned_upright_once(data):
    (page,) = pages_of(data)
    grey = page.convert("L")
    assert is_binary("photo", data)
    assert (page.size, grey.getpixel((55, 9)) < 60, grey.getpixel((9, 9)) > 200) == ((64, 128), True, True)


@pytest.mark.parametrize("data", [HEIC[:-30], HEIC[:60], turned("AVIF")[:-30]], ids=len)
def test_one_that_is_cut_off_says_so(data):
    with pytest.raises(Unreadable) as raised:
        list(pages_of(data))
    assert raised.value.kind is PictureFault.DAMAGED


@pytest.mark.parametrize(("format", "how"), [("AVIF", {}), ("TIFF", {"big_tiff": True})])
def test_the_newer_formats_open(format, how):
    assert opened(encoded(board(), format, **how))[1][0].board().board_fen() == ITALIAN


@pytest.mark.parametrize(
    ("dpi", "size"), [((204, 98), (128, 133)), ((100, 200), (256, 64)), ((300, 300), (128, 64)), ((1, 72), (128, 64))]
)
def test_a_fax_gets_square_dots(dpi, size):
    assert next(pages_of(encoded(marked(mode="1"), "TIFF", compression="group3", dpi=dpi))).size == size


@pytest.mark.parametrize(("size", "format"), [((9280, 6944), "PNG"), ((12000, 9000), "JPEG")])
def test_the_largest_photographs_are_halved(size, format):
    assert next(pages_of(encoded(marked(size, "L"), format))).size == (size[0] // 2, size[1] // 2)


def test_what_cannot_be_reduced_while_it_is_decoded_has_the_lower_limit():
    with pytest.raises(Unreadable) as raised:
        next(pages_of(png(stated=(12000, 9000))))
    assert raised.value.message == PictureFault.TOO_LARGE(millions=70)


def test_one_page_of_a_tiff_can_be_had_alone():
    data = encoded(marked(), "TIFF", save_all=True, append_images=[marked((40, 80))])
    assert (page_count(data), page_at(data, 1).size, page_at(data, 0).size) == (2, (40, 80), (128, 64))
