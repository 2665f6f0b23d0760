"""Lets the text that a PDF has for a scanned page be a second witness to the words that were read from its picture."""

from difflib import SequenceMatcher

from viewer.formats.pdf.drawn_page import DrawnPage, TextRun
from viewer.formats.text import RivalLetter

_COST = 1.5  # of a letter that only the PDF's own text has
_ALIKE = 0.5
_MOST_ADDED = 1.15  # times the letters of a typeset page, up to which its picture shows nothing more
_STRAY_LETTERS = 10  # that may be read into a picture without words


def with_witness(recognised: DrawnPage, own: DrawnPage) -> DrawnPage:
    """Return a recognised page with the letters in which the PDF's own text differs as rivals.

    A typeset page whose pictures turn out to hold no words is returned as it was.
    """
    if not own.runs or recognised.cells:
        return recognised
    if recognised.fault or not recognised.runs:
        may_lack_words = own.is_pending and not own.is_a_scan and not own.figures  # a figure is shown as it is
        return own._replace(is_pending=False, fault=recognised.fault if may_lack_words else "")
    if not own.is_a_scan and _letters(recognised) <= _MOST_ADDED * _letters(own) + _STRAY_LETTERS:
        return own._replace(is_pending=False)
    figures = recognised.figures
    if own.is_a_scan and len(own.figures) == len(figures) and not any(figure.turns for figure in figures):
        # Corrections are stored by the checksums of these pictures.
        figures = [figure._replace(png=other.png) for figure, other in zip(figures, own.figures, strict=True)]
    return recognised._replace(runs=[_with_rivals(run, own) for run in recognised.runs], figures=figures)


def _letters(page: DrawnPage) -> int:
    return sum(len(run.text.replace(" ", "")) for run in page.runs)


def _with_rivals(run: TextRun, own: DrawnPage) -> TextRun:
    """Return a word with each letter that the PDF has otherwise in the same place as one more rival."""
    word = run.recognised
    if not word or not word.rivals:
        return run
    x = (word.box[0] + word.box[2]) / 2 * own.width
    level = (other for other in own.runs if word.box[1] < (other.baseline - other.size / 4) / own.height < word.box[3])
    other = next((other for other in level if other.left <= x <= other.right), None)
    if not other:
        return run
    place = round((x - other.left) / max(1, other.right - other.left) * len(other.text))
    theirs = other.text[other.text.rfind(" ", 0, place) + 1 :].partition(" ")[0]
    matcher = SequenceMatcher(None, run.text, theirs)
    differing = [
        RivalLetter(start + step, theirs[their_start + step], _COST)
        for kind, start, end, their_start, their_end in matcher.get_opcodes()
        if kind == "replace" and end - start == their_end - their_start and matcher.ratio() >= _ALIKE
        for step in range(end - start)
    ]
    return run._replace(recognised=word._replace(rivals=(*word.rivals, *differing)))
