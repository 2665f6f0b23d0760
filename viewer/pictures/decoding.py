"""Bytes to grey pixels, with Pillow."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import ExifTags, Image, ImageSequence

from viewer.base import limits
from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop
from viewer.game.problems import Unreadable

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")  # some of Pillow's others run outside programs
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_MOST_PIXELS_KEPT = 40_000_000  # a larger picture is halved, which leaves a book's page more than 300 dots an inch
_UNEQUAL_DOTS = (1.02, 4.1)  # between these ratios of a fax's two resolutions, it is stretched
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}  # by Exif's orientation
_ON_ITS_SIDE = (5, 6, 7, 8)
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, LookupError, RuntimeError)  # what decoders raise
Image.MAX_IMAGE_PIXELS = limits.JPEG_PIXELS  # its own limit is below a phone's, and ours are checked before decoding


class PictureFault(MessageKind):
    """Why a picture gives nothing."""

    TOO_LARGE = tr_noop("{name} is larger than the limit of {millions} million pixels.")
    TOO_MANY_PAGES = tr_noop("{name} has more than the limit of {pages:,} pages.")
    DAMAGED = tr_noop("{name} is a picture that is cut off or damaged.")


def opened_picture(data: bytes) -> Image.Image:
    """Return a picture of which only the header has been read. Raises one of `DAMAGE`, or DecompressionBombError."""
    if data[4:8] == b"ftyp" and data[8:12] in _HEIF_BRANDS and b"avif" not in data[12:40]:
        import pi_heif  # only a phone's photograph needs it

        pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
        return Image.open(io.BytesIO(data), formats=["HEIF"])
    return Image.open(io.BytesIO(data), formats=_FORMATS)


def pages_of(data: bytes) -> Iterator[Image.Image]:
    """Yield a picture's pages upright and on white, or raise Unreadable. Only a TIFF has several."""
    count = page_count(data)
    with _decoding(data) as picture:
        for frame in ImageSequence.Iterator(picture) if count > 1 else [picture]:
            yield _page(frame)


def page_count(data: bytes) -> int:
    """Return how many pages `pages_of` gives, without decoding any. Raises Unreadable."""
    with _decoding(data) as picture:
        count = 1
        while picture.format == "TIFF" and _has_page(picture, count):  # `n_frames` would go on past the limit
            count += 1
            if count > limits.PDF_PAGES:
                raise Unreadable(PictureFault.TOO_MANY_PAGES(pages=limits.PDF_PAGES))
        return count


def page_at(data: bytes, index: int) -> Image.Image:
    """Return one of the pages of `pages_of`, counted from 0, without decoding the others. Raises Unreadable."""
    with _decoding(data) as picture:
        if picture.format == "TIFF":
            picture.seek(index)
        return _page(picture)


@contextmanager
def _decoding(data: bytes) -> Iterator[Image.Image]:
    """Open a picture, and raise Unreadable for whatever goes wrong with it."""
    try:
        with opened_picture(data) as picture:
            yield picture
    except Image.DecompressionBombError:
        raise Unreadable(PictureFault.TOO_LARGE(millions=limits.PICTURE_PIXELS // 10**6)) from None
    except DAMAGE:
        raise Unreadable(PictureFault.DAMAGED()) from None


def _page(frame: Image.Image) -> Image.Image:
    """Decode one page: upright, on white, with square dots, and no larger than reading needs."""
    is_drafted = frame.format in ("JPEG", "MPO") and not frame.info.get("progressive")
    limit = limits.JPEG_PIXELS if is_drafted else limits.PICTURE_PIXELS
    if frame.width * frame.height > limit:
        raise Unreadable(PictureFault.TOO_LARGE(millions=limit // 10**6))
    factor = _reduction(frame)
    frame.draft(None, (max(1, frame.width // factor), max(1, frame.height // factor)))  # only a JPEG can
    tallness = _tallness_of_dots(frame)
    frame.load()  # this turns a TIFF upright, and takes its orientation away
    turn = _TO_UPRIGHT.get(frame.getexif().get(ExifTags.Base.Orientation, 1))
    page = frame if frame.mode in ("L", "LA", "RGB", "RGBA", "CMYK") else _on_white(frame)
    page = _on_white(page.reduce(_reduction(page)))
    page.info = {}
    if tallness != 1:
        size = (round(page.width * max(1, 1 / tallness)), round(page.height * max(1, tallness)))
        page = page.resize(size, Image.Resampling.BILINEAR)
        page = page.reduce(_reduction(page))
    return page if turn is None else page.transpose(turn)


def _reduction(picture: Image.Image) -> int:
    """Return the power of two by which a picture's sides are to be divided."""
    factor = 1
    while picture.width * picture.height > _MOST_PIXELS_KEPT * factor**2:
        factor *= 2
    return factor


def _tallness_of_dots(frame: Image.Image) -> float:
    """Return a dot's height over its width, as the page stands upright. A fax often has 204 by 98 to the inch."""
    if frame.format != "TIFF":
        return 1
    tags = frame.getexif()
    across = float(tags.get(ExifTags.Base.XResolution) or 0)
    down = float(tags.get(ExifTags.Base.YResolution) or 0)
    if not (across > 0 and down > 0 and _UNEQUAL_DOTS[0] < max(across / down, down / across) < _UNEQUAL_DOTS[1]):
        return 1
    return down / across if tags.get(ExifTags.Base.Orientation) in _ON_ITS_SIDE else across / down


def _has_page(picture: Image.Image, index: int) -> bool:
    try:
        picture.seek(index)
    except EOFError:
        return False
    return True


def _on_white(picture: Image.Image) -> Image.Image:
    """Return a picture as 8-bit grey or RGB, with white behind any transparency."""
    if picture.mode.startswith("I;16"):
        return Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture.convert("L" if picture.mode in ("1", "L") else "RGB")


def as_png(picture: Image.Image) -> bytes:
    stream = io.BytesIO()
    picture.save(stream, "PNG", compress_level=2)
    return stream.getvalue()
