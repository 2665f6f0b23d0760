"""Finds on the picture of a page what a PDF would otherwise tell: its diagrams, and its words."""

from base64 import b64encode

from PIL import Image, ImageDraw

from viewer.formats.faults import PartFault
from viewer.formats.pdf.drawn_page import DrawnFigure, DrawnPage, TextRun
from viewer.pictures.decoding import as_png
from viewer.pictures.finder import find_boards
from viewer.pictures.ocr import Word, tesseract, words_on

_MARGIN = 0.1  # of a board's side, for its coordinates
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


def with_words(drawn: DrawnPage, page: Image.Image, points_a_pixel: float) -> DrawnPage:
    """Return the page with the words around its boards, if Tesseract is there to read them."""
    if not tesseract():
        return drawn
    page = page.convert("L")
    paper = max(range(256), key=page.histogram().__getitem__)
    for figure in drawn.figures:
        ImageDraw.Draw(page).rectangle([edge / points_a_pixel for edge in figure[:4]], paper)
    try:
        return drawn._replace(runs=[_text_run(word, points_a_pixel) for word in words_on(page)])
    except OSError:
        return drawn._replace(fault=PartFault.OCR_FAILED.name)


def _text_run(word: Word, points_a_pixel: float) -> TextRun:
    """Turn a recognised word into a text run measured in points."""
    measures = (length * points_a_pixel for length in (word.size, word.left, word.right, word.baseline))
    return TextRun(word.text, "", False, False, *measures)
