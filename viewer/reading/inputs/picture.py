"""Screenshots, photographs and scans, alone or as the pages of a book."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from viewer.base import limits
from viewer.formats.faults import FileFault
from viewer.formats.picture_sets import MEDIA_TYPES, SIGNATURE, PictureSet
from viewer.game.problems import Unreadable
from viewer.reading.inputs.definition import InputFormat, Sample, as_document

if TYPE_CHECKING:
    from viewer.formats.document import DocumentFile, TextReading

_SIGNATURES = (
    rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0\0\0\0|II[*+]\0|MM\0[*+]"
    rb"|\0\0..ftyp(?:hei[cxms]|hev[cx]|m[is]f1|avi[fs])"
)
_TALLEST_PAGE = 4000  # pixels, as it is shown


def _recognises(sample: Sample) -> bool:
    """Tell whether a file begins with the signature of an image format."""
    return bool(re.match(_SIGNATURES, sample.head))


def _read_one(document: DocumentFile) -> TextReading:
    data = document.as_bytes()
    return _read_pictures(document, {document.content.name: lambda: data})


def _read_several(document: DocumentFile) -> TextReading:
    pictures = document.content.pictures
    if not pictures:
        raise Unreadable(FileFault.DAMAGED())
    _check_length(pictures)
    yield from document.identify_by(list(pictures.values()))
    pages = _page_by_page(pictures) if len(pictures) > 1 else pictures
    _check_length(pages)
    return (yield from _read_pictures(document, pages))


def _check_length(pages: PictureSet) -> None:
    if len(pages) > limits.PDF_PAGES:
        raise Unreadable(FileFault.TOO_MANY_PAGES(pages=limits.PDF_PAGES))


def _page_by_page(pictures: PictureSet) -> PictureSet:
    """Return the pictures with each page of a TIFF as one of its own."""
    from viewer.pictures.decoding import as_png, page_at, page_count

    def page_of(name: str, index: int) -> bytes:
        return as_png(page_at(pictures[name](), index))

    pages: PictureSet = {}
    for name, read in pictures.items():
        count = 1
        if name.lower().endswith(MEDIA_TYPES["image/tiff"]):
            with suppress(Unreadable):  # it is reported when its turn comes
                count = page_count(read())
        if count == 1:
            pages[name] = read
        else:
            pages |= {f"{name} ({index + 1})": partial(page_of, name, index) for index in range(count)}
    return pages


def _read_pictures(document: DocumentFile, pictures: PictureSet) -> TextReading:
    from viewer.formats.picture import PictureFile, page_of_pictures, picture_text
    from viewer.pictures.decoding import as_png

    files = [PictureFile(name, read) for name, read in pictures.items()]

    def draw_page(page: int, pixels: int) -> bytes:
        picture = page_of_pictures(files, page)
        scale = min(pixels / picture.width, _TALLEST_PAGE / max(picture.size))
        return as_png(picture.resize((max(1, round(picture.width * scale)), max(1, round(picture.height * scale)))))

    document.draw_page = draw_page
    return picture_text(document, files)


PICTURE = InputFormat("picture", _recognises, as_document(_read_one), is_binary=True, media_types=MEDIA_TYPES)
PICTURE_SET = InputFormat(
    "picture-set",
    lambda sample: sample.head.startswith(SIGNATURE),
    as_document(_read_several),
    is_binary=True,
    media_types={"application/vnd.comicbook+zip": (".cbz",)},
)
