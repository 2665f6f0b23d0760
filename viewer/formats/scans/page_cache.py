"""Keeps each page that has been recognised, so that a long scan can be left and read on later."""

import json
import zlib
from typing import Any

from viewer import __version__
from viewer.base.cache import cached, keep
from viewer.formats.pdf.drawn_page import DrawnCell, DrawnFigure, DrawnPage, Recognised, TextRun
from viewer.formats.text import RivalLetter
from viewer.ocr.engines import recogniser_name


def _name(identity: str, number: int) -> str:
    return f"{identity}-{__version__}-{recogniser_name()}-{number}.page"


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
    runs = [TextRun._make((*run[:-1], _recognised(*run[-1]))) for run in page.runs]  # type: ignore[misc]
    cells = [DrawnCell(text, ply, frames, tuple(box), turns) for text, ply, frames, box, turns in page.cells]
    return page._replace(runs=runs, figures=figures, cells=cells)


def _recognised(row: int, box: Any, turns: int, rivals: list[Any], sign: Any) -> Recognised:
    return Recognised(row, tuple(box), turns, tuple(map(RivalLetter._make, rivals)), sign and tuple(sign))
