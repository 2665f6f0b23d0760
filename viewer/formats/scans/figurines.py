"""Sorts the signs that stand before squares in a scanned book by their shapes.

If they are not read as letters they are figurines. Each shape then gets a stand-in, and the rules of chess tell later
which piece it is, as for a font that is not known.
"""

from base64 import b64decode
from collections import Counter

import numpy as np

from viewer.formats.figurine_fonts import stand_in_for
from viewer.formats.pdf.drawn_page import DrawnPage, TextRun
from viewer.notation.core.languages import languages
from viewer.ocr.words import SHAPE_SIDE

_FEWEST_SIGNS = 3
_READ_AS_LETTERS = 0.55  # of the signs, as the piece letters of one language, in a book without figurines
_SAME_SHAPE, _SIMILAR_SHAPE = 0.88, 0.6  # correlations
_MOST_SHAPES = 16  # five pieces, each in bold too and in its worn forms
_MOST_TRIED = 200
_FIRST_CODE = 0x100


def with_figurines(pages: list[DrawnPage]) -> list[DrawnPage]:
    """Return the pages with a stand-in for each figurine, if the book has figurines."""
    signs = [run for page in pages for run in page.runs if run.recognised and run.recognised.sign]
    read = Counter(map(_read_as, signs))
    as_letters = max(sum(read[letter] for letter in language.read) for language in languages().values())
    if len(signs) < _FEWEST_SIGNS or as_letters > _READ_AS_LETTERS * len(signs):
        return pages
    shapes = _shapes_of(np.array([_features(run) for run in signs]))
    replaced = {id(run): _with_stand_in(run, shape) for run, shape in zip(signs, shapes, strict=True) if shape >= 0}
    return [page._replace(runs=[replaced.get(id(run), run) for run in page.runs]) for page in pages]


def _read_as(run: TextRun) -> str:
    assert run.recognised and run.recognised.sign
    return run.text[slice(*run.recognised.sign[:2])]


def _features(run: TextRun) -> np.ndarray:
    """Return the picture of a run's sign, blurred and scaled so that a product of two is their correlation."""
    assert run.recognised and run.recognised.sign
    pixels = np.frombuffer(b64decode(run.recognised.sign[2]), np.uint8).reshape(SHAPE_SIDE, SHAPE_SIDE)
    distances = np.subtract.outer(np.arange(SHAPE_SIDE), np.arange(SHAPE_SIDE))
    blur = np.exp(-(distances**2) / 1.6)
    blurred = (blur @ (255.0 - pixels) @ blur).ravel()
    blurred -= blurred.mean()
    return np.asarray(blurred / (np.linalg.norm(blurred) + 1e-9), np.float32)


def _shapes_of(features: np.ndarray) -> list[int]:
    """Return the number of each sign's shape, or -1 for a sign that is like no common one."""
    sample = features[:: len(features) // (10 * _MOST_TRIED) + 1]
    centres: list[np.ndarray] = []
    while len(sample) and len(centres) < _MOST_SHAPES:
        is_near = sample[:: len(sample) // _MOST_TRIED + 1] @ sample.T > _SAME_SHAPE
        members = is_near[is_near.sum(axis=1).argmax()]
        centre = sample[members].sum(axis=0)
        centre /= np.linalg.norm(centre) + 1e-9
        is_rare = members.sum() < max(2, len(features) / _MOST_TRIED)
        if not is_rare or all(centre @ other < _SIMILAR_SHAPE + 0.1 for other in centres):
            centres.append(centre)
        sample = sample[~members & (sample @ centre <= _SAME_SHAPE)] if members.any() else sample[:0]
    likeness = features @ np.array(centres).T
    return list(map(int, np.where(likeness.max(axis=1) > _SIMILAR_SHAPE, likeness.argmax(axis=1), -1)))


def _with_stand_in(run: TextRun, shape: int) -> TextRun:
    """Return a run with the stand-in for this shape in the place of its sign."""
    word = run.recognised
    assert word and word.sign
    start, end, _ = word.sign
    before = (rival for rival in word.rivals if rival.place < start)
    after = (rival._replace(place=rival.place + 1 + start - end) for rival in word.rivals if rival.place >= end)
    text = run.text[:start] + stand_in_for(chr(_FIRST_CODE + shape)) + run.text[end:]
    return run._replace(text=text, recognised=word._replace(rivals=(*before, *after)))
