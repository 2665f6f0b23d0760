"""Finds on the picture of one page what a typeset PDF would tell: its words in reading order, and its diagrams."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterator
from statistics import median
from subprocess import TimeoutExpired

from PIL import Image, ImageDraw

from viewer.base.work import Work
from viewer.formats.faults import PartFault
from viewer.formats.pdf.drawn_page import DrawnFigure, DrawnPage, Recognised, TextRun
from viewer.formats.pdf.photographed import boards_on
from viewer.formats.scans.score_sheet import cells_on
from viewer.formats.text import RivalLetter
from viewer.ocr.engines import best_recogniser
from viewer.ocr.layout import Row
from viewer.ocr.page_reading import rows_on, upright
from viewer.ocr.preparing import StraightPage, straight_page
from viewer.ocr.words import ScannedWord

_BODY_SIZE = 10  # points; every page is scaled so that its usual type has this size
_SAME_SIZE = 1.4  # sizes are measured roughly, and one within this factor of the usual is taken for it
_POINTS = 800  # along the longer side of a page without words
_LOWEST_LINE = 8  # pixels; a thinner picture has no room for a legible word
_MOSTLY_BOARDS = 0.28  # of a picture; it is then no page of a book
_MARGIN = 0.07  # of a board's side
_names_lines = re.compile(r".|a?b?c?d?e?f?g?h?").fullmatch
_DEAREST_RIVAL = 7.0
_may_be_a_move = re.compile(r"\d|^.{1,3}$|[A-Z].*[-xA-Z]").search


def recognised_page(number: int, picture: Image.Image, may_be_a_diagram: bool = False) -> Work[DrawnPage]:
    """Read the picture of a page. With `may_be_a_diagram`, one that is mostly boards has no words looked for."""
    scale = _POINTS / max(picture.size)
    boards = boards_on(picture, scale)
    bare = DrawnPage(number, picture.width * scale, picture.height * scale, [], boards, is_a_scan=True)
    area = sum((board.right - board.left) * (board.bottom - board.top) for board in boards)
    if may_be_a_diagram and area >= _MOSTLY_BOARDS * bare.width * bare.height:
        return bare._replace(is_a_scan=False)
    if min(picture.size) < _LOWEST_LINE:
        return bare
    cells = cells_on(picture)
    if cells:
        return bare._replace(figures=[], cells=cells)
    recogniser = best_recogniser()
    if not recogniser:
        return bare._replace(fault=PartFault.PAGE_NEEDS_OCR.name)
    try:
        page, recogniser = upright(straight_page(_without(picture, boards, scale)), recogniser)
        rows = yield from rows_on(page, recogniser)
    except TimeoutExpired:
        return bare._replace(fault=PartFault.OCR_TIMED_OUT.name)
    except OSError:
        return bare._replace(fault=PartFault.OCR_FAILED.name)
    if not rows:
        return bare
    size = median(word.size for row in rows for word in row)
    points = _BODY_SIZE / size
    figures = list(_straight_boards(picture, bare, page, points)) if boards else []
    rows = [[word for word in row if not _is_a_coordinate(word, figures, points)] for row in rows]
    rows = list(filter(None, rows))
    runs = [run for index, row in enumerate(rows) for run in _runs(page, index, row, points)]
    return DrawnPage(number, page.picture.width * points, page.picture.height * points, runs, figures, True)


def _without(picture: Image.Image, boards: list[DrawnFigure], points: float) -> Image.Image:
    """Return a picture in grey with its boards painted over, or their pieces would be read as letters."""
    grey = picture.convert("L")
    for board in boards:
        left, top, right, bottom = (round(edge / points) for edge in board[:4])
        box = (left, top, right, bottom)
        ImageDraw.Draw(grey).rectangle(box, max(grey.crop(box).reduce(4).tobytes()))
    return grey


def _straight_boards(
    picture: Image.Image, unturned: DrawnPage, page: StraightPage, points: float
) -> Iterator[DrawnFigure]:
    """Yield the boards of a picture at their places on its straight page."""
    if page.turns:
        grey = picture.convert("L").resize(page.original_size, Image.Resampling.BOX)
        straight = grey.rotate(page.angle, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
        for board in boards_on(straight, points):
            yield board._replace(turns=page.turns, box=page.original_box(*(edge / points for edge in board[:4])))
        return
    for board in unturned.figures:  # their pictures stay as they are, since corrections are stored by their checksums
        width = unturned.width
        height = unturned.height
        box = (board.left / width, board.top / height, board.right / width, board.bottom / height)
        left, top, right, bottom = (edge * points for edge in page.straight_box(*box))
        yield DrawnFigure(left, top, right, bottom, board.png, box=box)


def _is_a_coordinate(word: ScannedWord, boards: list[DrawnFigure], points: float) -> bool:
    """Return whether a word only names ranks or files at the edge of a board."""
    x = (word.left + word.right) / 2 * points
    y = word.middle * points
    reaches = ((board, _MARGIN * (board.right - board.left)) for board in boards)
    is_near = any(
        board.left - reach < x < board.right + reach and board.top - reach < y < board.bottom + reach
        for board, reach in reaches
    )
    return is_near and bool(_names_lines(word.text))


def _runs(page: StraightPage, index: int, row: Row, points: float) -> Iterator[TextRun]:
    """Yield the words of the row with this index as runs of text."""
    size = median(word.size for word in row) * points
    size = _BODY_SIZE if _BODY_SIZE / _SAME_SIZE < size < _BODY_SIZE * _SAME_SIZE else size
    baseline = median(word.middle for word in row) * points + size / 3
    for word in row:
        box = page.original_box(word.left, word.middle - word.size / 2, word.right, word.middle + word.size / 2)
        rivals = word.rivals if _may_be_a_move(word.text) else ()
        kept = tuple(RivalLetter(*rival) for rival in rivals if rival[2] <= _DEAREST_RIVAL)
        sign = (*word.sign[:2], b64encode(word.sign[2]).decode()) if word.sign else None
        left = round(float(word.left) * points, 1)
        right = round(float(word.right) * points, 1)
        recognised = Recognised(index, box, page.turns, kept, sign)
        yield TextRun(word.text, "", word.is_bold, False, round(size, 1), left, right, round(baseline, 1), recognised)
