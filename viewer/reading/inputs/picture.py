"""Screenshots, photographs and scans."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from viewer.reading.inputs.definition import InputFormat, Sample, as_document

if TYPE_CHECKING:
    from viewer.formats.document import DocumentFile, TextReading

_MEDIA_TYPES = {
    "image/png": (".png",),
    "image/jpeg": (".jpg", ".jpeg"),
    "image/gif": (".gif",),
    "image/webp": (".webp",),
    "image/bmp": (".bmp",),
    "image/tiff": (".tif", ".tiff"),
}
_SIGNATURES = rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0\0\0\0|II\*\0|MM\0\*"


def _recognises(sample: Sample) -> bool:
    """Tell whether a file begins with the signature of an image format."""
    return bool(re.match(_SIGNATURES, sample.head))


def _read_text(document: DocumentFile) -> TextReading:
    from viewer.formats.picture import picture_text

    return picture_text(document.as_bytes())


PICTURE = InputFormat("picture", _recognises, as_document(_read_text), is_binary=True, media_types=_MEDIA_TYPES)
