"""A picture within a document, in a format that can be shown. None is unpacked before its size is known."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from viewer.base import limits
from viewer.base.messages import Message
from viewer.formats.faults import PartFault
from viewer.game.problems import Unreadable

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

_SQUARE_ENOUGH = 1.35  # a board with its coordinates and a caption
_SHOWN_AS_THEY_ARE = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif", "WEBP": "webp"}  # others become PNG
_LONGEST_SIDE = 2000  # pixels, of a picture that is made anew
_STRETCHED = (1.15, 4)  # between these ratios, a picture is given the shape in which the document shows it
# An SVG that may run something or name another file is not shown.
_reaches_out = re.compile(
    rb"""(?i)<(?:\w+:)?(?:script|image|feimage|foreignobject)|<!entity|@import|\bon\w+\s*=|\x00
    |href\s*=\s*(?!["']\#)|url\(\s*(?!["']?\#)""",
    re.VERBOSE,
).search


class Image(NamedTuple):
    """A picture's bytes, format and size. Without data, the picture is missing. A size of 0 is not known."""

    data: bytes = b""
    kind: str = ""
    width: int = 0
    height: int = 0
    fault: Message | None = None

    @property
    def may_be_a_board(self) -> bool:
        return may_be_a_board(self.width, self.height)


def may_be_a_board(width: int, height: int) -> bool:
    return max(width, height) <= _SQUARE_ENOUGH * min(width, height)


class Presentation(NamedTuple):
    """What a document does to a picture before it shows it, in this order."""

    crop: tuple[float, float, float, float] = (0, 0, 0, 0)  # the shares cut off at the left, top, right and bottom
    degrees: float = 0  # clockwise, after any mirroring
    is_mirrored: bool = False
    is_flipped: bool = False
    shape: float = 0  # the width over the height to which it is stretched before it is turned; 0 if not known

    def changes(self, image: Image) -> bool:
        """Tell whether the picture would look otherwise than its file does."""
        is_edited = any(self.crop) or self.degrees % 360 or self.is_mirrored or self.is_flipped
        return bool(is_edited) or self.stretches(image.width, image.height)

    def stretches(self, width: int, height: int) -> bool:
        if not (self.shape > 0 and width and height):
            return False
        ratio = self.shape * height / width
        return _STRETCHED[0] < max(ratio, 1 / ratio) < _STRETCHED[1]


def image_of(data: bytes) -> Image:
    """Return the picture in these bytes, or one without data if it is unknown, unsafe or too large."""
    if not data:
        return Image()
    from PIL.Image import DecompressionBombError  # the window starts without Pillow

    from viewer.pictures.decoding import DAMAGE, opened_picture

    too_large = Image(fault=PartFault.PICTURE_TOO_LARGE(millions=limits.PICTURE_PIXELS // 10**6))
    try:
        with opened_picture(data) as picture:
            image = Image(data, _SHOWN_AS_THEY_ARE.get(picture.format or "", ""), *picture.size)
    except DecompressionBombError:
        return too_large
    except DAMAGE:
        return _svg(data)
    if image.width * image.height > limits.PICTURE_PIXELS:
        return too_large
    return image if image.kind else presented(image, Presentation())


def presented(image: Image, presentation: Presentation) -> Image:
    """Return a picture as a PNG of what the document shows of it, or one without data if it is damaged."""
    from viewer.pictures.decoding import as_png, pages_of

    try:
        picture = next(pages_of(image.data))
    except Unreadable:
        return Image()
    left, top, right, bottom = (max(0, share) for share in presentation.crop)  # less than none adds a margin
    width, height = picture.size
    box = (round(left * width), round(top * height), round((1 - right) * width), round((1 - bottom) * height))
    if box[0] < box[2] and box[1] < box[3]:
        picture = picture.crop(box)
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    if min(presentation.crop) >= 0 and presentation.stretches(*picture.size):
        side = max(picture.size)
        size = (side, side / presentation.shape) if presentation.shape > 1 else (side * presentation.shape, side)
        picture = picture.resize((max(1, round(size[0])), max(1, round(size[1]))))
    picture = _turned(picture, presentation)
    return Image(as_png(picture), "png", *picture.size)


def _turned(picture: Pixels, presentation: Presentation) -> Pixels:
    from PIL import ImageOps
    from PIL.Image import Resampling

    picture = ImageOps.mirror(picture) if presentation.is_mirrored else picture
    picture = ImageOps.flip(picture) if presentation.is_flipped else picture
    return picture.rotate(-presentation.degrees, Resampling.BICUBIC, expand=True, fillcolor="white")


def _svg(data: bytes) -> Image:
    """Return the SVG in these bytes, or a picture without data if they are something else or unsafe."""
    if not re.search(rb"<svg\b", data[:2000]) or _reaches_out(data):
        return Image()
    box = re.search(rb"viewBox=.[\d.-]+[ ,]+[\d.-]+[ ,]+(\d{1,4})[.\d]*[ ,]+(\d{1,4})", data[:4000])
    return Image(data, "svg", int(box[1]), int(box[2])) if box else Image(data, "svg")
