"""Bytes to grey pixels, with Pillow."""

import io
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageOps, ImageSequence

from viewer.base import limits
from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop
from viewer.game.problems import Unreadable

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")  # some of Pillow's others run outside programs


class PictureFault(MessageKind):
    """Why a picture gives nothing."""

    TOO_LARGE = tr_noop("{name} is larger than the limit of {millions} million pixels.")
    TOO_MANY_PAGES = tr_noop("{name} has more than the limit of {pages:,} pages.")
    DAMAGED = tr_noop("{name} is a picture that is cut off or damaged.")


def pages_of(data: bytes) -> Iterator[Image.Image]:
    """Yield a picture's pages upright and on white, or raise Unreadable. Only a TIFF has several."""
    too_large = PictureFault.TOO_LARGE(millions=limits.PICTURE_PIXELS // 10**6)
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as picture:
            if picture.format == "TIFF" and _has_page(picture, limits.PDF_PAGES):
                raise Unreadable(PictureFault.TOO_MANY_PAGES(pages=limits.PDF_PAGES))
            for frame in ImageSequence.Iterator(picture) if picture.format == "TIFF" else [picture]:
                if frame.width * frame.height > limits.PICTURE_PIXELS:
                    raise Unreadable(too_large)
                yield _on_white(ImageOps.exif_transpose(frame))
    except Image.DecompressionBombError:
        raise Unreadable(too_large) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, LookupError):
        raise Unreadable(PictureFault.DAMAGED()) from None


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
