"""Keeps each page that has been recognised, so that a long scan can be left and read on later."""

import json
import zlib
from functools import cache
from pathlib import Path
from typing import Any

from viewer import __version__
from viewer.base.cache import cached, keep
from viewer.base.resources import data_file
from viewer.formats.pdf.drawn_page import DrawnCell, DrawnFigure, DrawnPage, Recognised, TextRun
from viewer.formats.text import RivalLetter
from viewer.ocr.engines import recogniser_name


@cache
def _handwriting_checksum() -> str:
    return f"{zlib.crc32(Path(data_file('resources/handwriting.onnx')).read_bytes()):08x}"


def readers_name() -> str:
    """Return a name for the text recogniser and the handwriting network, on which a recognised page depends."""
    return f"{recogniser_name()}-{_handwriting_checksum()}"


def _name(identity: str, number: int) -> str:
    return f"{identity}-{__version__}-{readers_name()}-{number}.page"


def keep_page(identity: str, page: DrawnPage) -> None:
    """Store a page of the document with this identity, unless it has a fault."""
    if not page.fault:
        keep(_name(identity, page.number), zlib.compress(json.dumps(page).encode()))


def cached_page(identity: str, number: int) -> DrawnPage | None:
    """Return a page of the document with this identity, if it has been recognised before."""
    try:
        page = DrawnPage._make(json.loads(zlib.decompress(cached(_name(identity, number)))))
    except zlib.error:
        return None
    figures = [DrawnFigure._make((*figure[:-1], figure[-1] and tuple(figure[-1]))) for figure in page.figures]
    runs = list(map(_run, page.runs))
    cells = [DrawnCell._make((text, ply, frames, tuple(box), turns)) for text, ply, frames, box, turns in page.cells]
    return page._replace(runs=runs, figures=figures, cells=cells)


def _run(fields: Any) -> TextRun:
    return TextRun._make((*fields[:-1], _recognised(*fields[-1])))


def _recognised(row: int, box: Any, turns: int, rivals: list[Any], sign: Any) -> Recognised:
    return Recognised(row, tuple(box), turns, tuple(map(RivalLetter._make, rivals)), sign and tuple(sign))
