"""Finds on the picture of a page the diagrams, which a PDF would otherwise tell."""

from base64 import b64encode
from statistics import median

import numpy as np
from PIL import Image

from viewer.formats.pdf.drawn_page import DrawnFigure, DrawnPage, TextRun
from viewer.ocr.preparing import INK, evenly_lit
from viewer.ocr.regions import regions_of
from viewer.pictures.decoding import as_png
from viewer.pictures.finder import find_boards

_MARGIN = 0.1  # of a board's side, for its coordinates
_LOWEST_LETTER, _TALLEST_LETTER, _NARROWEST_LETTER = 0.4, 1.2, 0.25  # times the size of the type
_LETTERS_OF_A_MOVE = 3
_FRAME = 0.045
_FIGURE_PIXELS = 640


def boards_on(page: Image.Image, points_a_pixel: float) -> list[DrawnFigure]:
    """Return the diagrams on a page's picture.

    Each figure's box is that of the board with its frame; its picture has the coordinates too.
    """
    figures = []
    for corners in find_boards(page.convert("L")):
        low = corners.min(axis=0)
        high = corners.max(axis=0)
        start = (low - _MARGIN * (high - low)).clip(0)
        end = (high + _MARGIN * (high - low)).clip(max=page.size)
        picture = page.crop((round(start[0]), round(start[1]), round(end[0]), round(end[1])))
        picture.thumbnail((_FIGURE_PIXELS, _FIGURE_PIXELS), Image.Resampling.BOX)
        frame = _FRAME * (high - low)
        (left, top), (right, bottom) = ((corner * points_a_pixel).tolist() for corner in (low - frame, high + frame))
        figures.append(DrawnFigure(left, top, right, bottom, b64encode(as_png(picture)).decode()))
    return figures


def is_within(run: TextRun, figure: DrawnFigure) -> bool:
    middle = (run.left + run.right) / 2
    return figure.left < middle < figure.right and figure.top < run.baseline - run.size / 3 < figure.bottom


def has_unread_words(page: Image.Image, drawn: DrawnPage) -> bool:
    """Return whether a scan shows letters where its hidden text has none. OCR often drops a short line of moves."""
    pixels = page.width / drawn.width
    ink = np.asarray(evenly_lit(page.convert("L"))) < INK
    boxes = [(run.left, run.baseline - run.size, run.right, run.baseline + run.size / 3) for run in drawn.runs]
    for box in (*boxes, *(figure[:4] for figure in drawn.figures)):
        left, top, right, bottom = (max(0, round(edge * pixels)) for edge in box)
        ink[top:bottom, left:right] = False
    blots = regions_of(ink).boxes()
    widths, heights = (blots[:, 2:] - blots[:, :2]).T / (median(run.size for run in drawn.runs) * pixels)
    is_a_letter = (heights > _LOWEST_LETTER) & (heights < _TALLEST_LETTER) & (widths > _NARROWEST_LETTER)
    return bool(is_a_letter.sum() >= _LETTERS_OF_A_MOVE)
