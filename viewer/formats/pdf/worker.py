"""The only kind of process that loads PDFium. It is given a request as a line of JSON, and answers in such lines."""

from __future__ import annotations

import contextlib
import ctypes
import io
import json
import os
import sys
from base64 import b64encode
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from viewer.base import limits
from viewer.formats.faults import FileFault, PartFault
from viewer.formats.pdf.drawn_page import WORKERS, DrawnFigure, DrawnPage, OutlineEntry, worker_for
from viewer.formats.pdf.glyphs import text_runs_of

_SMALLEST_FIGURE = 48  # points
_FIGURE_PIXELS = 560
_PAGE_PIXELS = 4000
_PIXELS_FOR_BOARDS, _PIXELS_FOR_WORDS = 1500, 3200  # along a page's longer side
_SHAPES_OF_A_BOARD, _LETTERS_OF_A_FONTS_BOARD = 32, 56
_SHARE_OF_A_SCAN = 0.6  # that one picture covers, whatever is written on the page
_SHARE_OF_A_STAMPED_SCAN = 0.3  # that all pictures cover, on a page with few letters
_LETTERS_OF_A_STAMP = 300
_SHAPES_OF_OUTLINED_TEXT = 12
_SEGMENTS_OF_A_SHAPE = 100
_MOST_BOOKMARKS = 10_000
_DEEPEST_FORM = 4
_LOCKS = {pdfium.FPDF_ERR_PASSWORD: FileFault.PASSWORD, pdfium.FPDF_ERR_SECURITY: FileFault.PDF_DRM}


def _rendered(page: Any, scale: float, crop: tuple[float, ...] = (0, 0, 0, 0), grayscale: bool = False) -> str:
    """Return a page, or a part of it, as a PNG in Base64."""
    picture = page.render(scale, crop=crop, grayscale=grayscale).to_pil()
    stream = io.BytesIO()
    picture.save(stream, "PNG", compress_level=2)
    return b64encode(stream.getvalue()).decode()


def _shapes(page: Any) -> int:
    """Return how many vector shapes the page has, at least. A form may hold any number."""
    objects = (pdfium.FPDFPage_GetObject(page, at) for at in range(pdfium.FPDFPage_CountObjects(page)))
    count = 0
    for part in objects:
        kind = pdfium.FPDFPageObj_GetType(part)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            count += _SHAPES_OF_A_BOARD
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:  # one path may be a whole line of letters
            count += 1 + pdfium.FPDFPath_CountSegments(part) // _SEGMENTS_OF_A_SHAPE
    return count


def _with_rendered_boards(page: Any, drawn: DrawnPage, has_room: bool) -> DrawnPage:
    """Return the page with the boards that only its picture shows."""
    from viewer.formats.pdf.photographed import boards_on, has_unread_words, is_within  # loads NumPy

    scale = _PIXELS_FOR_BOARDS / max(drawn.width, drawn.height)
    picture = page.render(scale, grayscale=True).to_pil()

    def is_new(board: DrawnFigure) -> bool:
        """Tell whether a board is neither a known figure nor set in a diagram font."""
        letters = sum(len(run.text) for run in drawn.runs if is_within(run, board))
        x = (board.left + board.right) / 2
        y = (board.top + board.bottom) / 2
        is_a_figure = any(figure.left < x < figure.right and figure.top < y < figure.bottom for figure in drawn.figures)
        return not is_a_figure and (drawn.is_a_scan or letters < _LETTERS_OF_A_FONTS_BOARD)

    boards = list(filter(is_new, boards_on(picture, 1 / scale)))
    outside = [run for run in drawn.runs if not any(is_within(run, board) for board in boards)]
    figures = drawn.figures + [board if has_room else board._replace(png="") for board in boards]
    drawn = drawn._replace(runs=outside, figures=figures)
    return drawn._replace(is_pending=drawn.is_a_scan and bool(outside) and has_unread_words(picture, drawn))


def _picture_boxes(page: Any) -> Iterator[list[float]]:
    for index in range(pdfium.FPDFPage_CountObjects(page)):
        part = pdfium.FPDFPage_GetObject(page, index)
        if _is_a_picture(part):
            edges = [ctypes.c_float() for _ in range(4)]
            pdfium.FPDFPageObj_GetBounds(part, *edges)
            yield [edge.value for edge in edges]


def _is_a_picture(part: Any, depth: int = 0) -> bool:
    """Return whether a page object is or holds an image. The picture of a diagram is often wrapped in a form."""
    kind = pdfium.FPDFPageObj_GetType(part)
    if kind != pdfium.FPDF_PAGEOBJ_FORM or depth > _DEEPEST_FORM:
        return bool(kind == pdfium.FPDF_PAGEOBJ_IMAGE)
    inner = (pdfium.FPDFFormObj_GetObject(part, index) for index in range(pdfium.FPDFFormObj_CountObjects(part)))
    return any(_is_a_picture(child, depth + 1) for child in inner)


def _read_page(page: Any, number: int, room: int) -> DrawnPage:
    """Return the text runs and figures of a page. `room` is the bytes that are left for pictures."""
    left, bottom, right, top = crop = page.get_bbox()
    (width, height) = page.get_size()
    turns = page.get_rotation() // 90
    figures = list[DrawnFigure]()
    if min(width, height, right - left, top - bottom) <= 0:
        return DrawnPage.missing(number, PartFault.PAGE_WITHOUT_SIZE.name)
    with contextlib.closing(page.get_textpage()) as text:
        runs, is_a_scan = text_runs_of(text.raw, crop)
    covered = 0.0
    for x0, y0, x1, y1 in _picture_boxes(page.raw):
        around = [max(0, length) for length in (x0 - left, y0 - bottom, right - x1, top - y1)]
        margins = (*around[turns:], *around[:turns])  # left, below, right and above, as the page is shown
        place = (margins[0], margins[3], width - margins[2], height - margins[1])
        across = place[2] - place[0]
        down = place[3] - place[1]
        share = max(0, across) * max(0, down) / (width * height)
        covered += share
        is_a_figure = share <= _SHARE_OF_A_SCAN and min(across, down) >= _SMALLEST_FIGURE
        if is_a_figure and all(figure[:4] != place for figure in figures):
            is_shown = room > 0 and len(figures) < limits.PDF_PICTURES_A_PAGE
            figures.append(
                DrawnFigure(*place, _rendered(page, _FIGURE_PIXELS / max(across, down), margins) if is_shown else "")
            )
    drawn = DrawnPage(number, width, height, runs, [] if is_a_scan else figures, is_a_scan)
    has_few_letters = sum(len(run.text) for run in runs) < _LETTERS_OF_A_STAMP
    is_a_picture = covered > _SHARE_OF_A_STAMPED_SCAN or (not runs and _shapes(page.raw) >= _SHAPES_OF_OUTLINED_TEXT)
    if is_a_picture and has_few_letters and not runs:
        return drawn._replace(is_a_scan=True, is_pending=True)
    if is_a_scan or _shapes(page.raw) >= _SHAPES_OF_A_BOARD:
        drawn = _with_rendered_boards(page, drawn, room > 0)
    return drawn._replace(is_pending=drawn.is_pending or (is_a_picture and has_few_letters))


def _bookmarks(document: Any) -> Iterator[OutlineEntry]:
    for mark in islice(document.get_toc(), _MOST_BOOKMARKS):
        with contextlib.suppress(ValueError, IndexError, pypdfium2.PdfiumError):  # one bad entry costs only itself
            target = mark.get_dest()
            index = target.get_index() if target else None
            if index is not None and index < len(document):
                mode, place = target.get_view()
                has_height = mode == pdfium.PDFDEST_VIEW_XYZ and any(place[1:2])
                top = document.get_page_size(index)[1] - place[1] if has_height else None
                yield OutlineEntry(" ".join(mark.get_title().split()), mark.level, index + 1, top)


def _answers(request: dict[str, Any]) -> Iterator[object]:
    """Yield the replies to a request: a refusal, a page's picture, or the bookmarks and pages."""
    try:
        document = pypdfium2.PdfDocument(request["path"], password=request.get("password") or None)
    except (pypdfium2.PdfiumError, OSError) as error:
        yield {"refusal": _LOCKS.get(getattr(error, "err_code", None), FileFault.CUT_OFF).name}
        return
    if "scan_of" in request:
        page = document[request["scan_of"] - 1]
        yield {"png": _rendered(page, _PIXELS_FOR_WORDS / max(page.get_size()), grayscale=True)}
        return
    if "picture_of" in request:
        page = document[request["picture_of"] - 1]
        yield {"png": _rendered(page, min(request["pixels"] / page.get_width(), _PAGE_PIXELS / max(page.get_size())))}
        return
    if len(document) > limits.PDF_PAGES:
        yield {"refusal": FileFault.TOO_MANY_PAGES.name, "arguments": {"pages": limits.PDF_PAGES}}
        return
    yield {"pages": len(document), "bookmarks": list(_bookmarks(document))}
    room = limits.PICTURES_BYTES // 2 // WORKERS  # they pass through several copies on their way
    for number in range(request["first"], len(document) + 1):
        if worker_for(number) != worker_for(request["first"]):
            continue
        try:
            with contextlib.closing(document[number - 1]) as page:
                drawn = _read_page(page, number, room)
        except pypdfium2.PdfiumError:
            drawn = DrawnPage.missing(number, PartFault.PAGE_DAMAGED.name)
        room -= sum(len(figure.png) for figure in drawn.figures)
        yield drawn


def main() -> int:
    """Answer one request from standard input with lines of JSON on standard output."""
    if sys.platform == "linux":
        import resource  # Windows has no such module

        with contextlib.suppress(ValueError, OSError):  # a lower limit is already set
            resource.setrlimit(resource.RLIMIT_AS, (limits.PDF_MEMORY, limits.PDF_MEMORY))
    with contextlib.suppress(BrokenPipeError), os.fdopen(0, "rb") as requests, os.fdopen(1, "wb") as answers:
        for answer in _answers(json.loads(requests.readline())):
            answers.write(json.dumps(answer).encode() + b"\n")
            answers.flush()
    return 0


if __name__ == "__main__":
    sys.exit(main())
