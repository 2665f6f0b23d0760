"""Tells a picture's kind and size from its first bytes, so that none is unpacked before its size is known."""

from __future__ import annotations

import re
import struct
from typing import NamedTuple

from viewer.base import limits
from viewer.base.messages import Message
from viewer.formats.faults import PartFault

_SQUARE_ENOUGH = 1.35  # a board with its coordinates and a caption
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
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


def image_of(data: bytes) -> Image:
    """Return the picture in these bytes, or one without data if it is unknown, unsafe or too large."""
    try:
        kind, (width, height) = _header(data)
    except (struct.error, IndexError):
        return Image()
    if width * height > limits.PICTURE_PIXELS:
        return Image(fault=PartFault.PICTURE_TOO_LARGE(millions=limits.PICTURE_PIXELS // 10**6))
    return Image(data, kind, width, height) if kind else Image()


def _header(data: bytes) -> tuple[str, tuple[int, ...]]:
    """Return an image's format and size in pixels, or an empty format if it is unknown."""
    if data.startswith(b"\x89PNG"):
        return "png", struct.unpack_from(">II", data, 16)
    if data.startswith(b"GIF8"):
        return "gif", struct.unpack_from("<HH", data, 6)
    if data.startswith(b"\xff\xd8"):
        at = 2
        while data[at + 1] not in _JPEG_FRAMES:
            at += 1 if data[at + 1] == 0xFF else 2 + struct.unpack_from(">H", data, at + 2)[0]
        return "jpeg", struct.unpack_from(">HH", data, at + 5)[::-1]
    if data[8:15] == b"WEBPVP8":
        return "webp", _webp_size(data)
    if re.search(rb"<svg\b", data[:2000]) and not _reaches_out(data):
        box = re.search(rb"viewBox=.[\d.-]+[ ,]+[\d.-]+[ ,]+(\d{1,4})[.\d]*[ ,]+(\d{1,4})", data[:4000])
        return "svg", (int(box[1]), int(box[2])) if box else (0, 0)
    return "", (0, 0)


def _webp_size(data: bytes) -> tuple[int, int]:
    if data[15:16] == b"X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if data[15:16] == b"L":
        bits = int.from_bytes(data[21:25], "little")
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", data, 26)
    return width & 0x3FFF, height & 0x3FFF
