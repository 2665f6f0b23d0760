"""Cuts a page into strips, each with one line of text laid flat, which is what a recogniser reads."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np
from PIL import Image

from viewer.ocr.preparing import StraightPage
from viewer.ocr.regions import Indexes, Mask, regions_of

STRIP_HEIGHT = 48  # pixels
_LETTERS_OF_A_CURVE = 12  # a shorter line is taken to be straight
_LETTERS_OF_A_SLOPE = 5
_PIXELS_A_FACET = 32  # of a strip; each such piece of a curved line is mapped on its own
_WIDEST_STRIP = 4000
_THINNEST_CORE = 0.2  # of a letter's height
_SHORT_CORES = 1.0  # a core is the thicker, the fewer of its own heights it is long
_MARGIN = 0.55  # of a strip's height, at each end
_MOST_STRIPS = 3000  # a newspaper's page has several hundred


class Letter(NamedTuple):
    """One letter that was read in a strip. Its rivals may be empty, or be itself and one more."""

    text: str
    middle: float  # in the strip's pixels
    probability: float
    rivals: tuple[tuple[str, float], ...] = ()  # each with its cost, which is -ln of its share of that probability


class Strip(NamedTuple):
    """The picture of one line, and the curve on the page that its middle follows."""

    picture: Image.Image
    left: float
    scale: float  # the page's pixels for each of its own
    curve: np.poly1d

    def on_the_page(self, left: float, right: float) -> tuple[float, float, float, float]:
        """Return the box of the page that a stretch of the strip shows."""
        left, right = (self.left + edge * self.scale for edge in (left, right))
        middle = float(self.curve((left + right) / 2))
        half = STRIP_HEIGHT * self.scale / 2
        return left, middle - half, right, middle + half


class LineCores(NamedTuple):
    """A mask in which the middle of each line of text is one region."""

    mask: Mask
    growth: float  # the height of a strip for that of its core


class Recogniser(Protocol):
    """A reader of printed text: PP-OCR or Tesseract."""

    name: str  # under which its pages are cached

    def line_cores(self, page: StraightPage) -> LineCores:
        """Return where the lines of a page are."""

    def read(self, strips: list[Image.Image]) -> list[list[Letter]]:
        """Return the letters and spaces of each strip."""


def strips_of(page: StraightPage, cores: LineCores) -> list[Strip]:
    """Return a strip for each line of a page."""
    scale = page.picture.width / cores.mask.shape[1]
    lines = [core for region in regions_of(cores.mask).pixels() for core in _cores_in(*region)]
    lines = [core for core in lines if core.height * scale >= _THINNEST_CORE * page.letter_height]
    lines = sorted(lines, key=lambda core: -len(core.columns))[:_MOST_STRIPS]
    # A few letters give a rough core, so one of nearly the usual height is given that height.
    usual = np.median([core.height for core in lines[: len(lines) // 2 + 1]]) if lines else 0
    strips = []
    for core in lines:
        height = core.height * len(core.columns) / (len(core.columns) + _SHORT_CORES * core.height)
        height = usual if 0.6 * usual < height < 1.4 * usual else height
        strips.append(_strip(page, core, scale, float(height * scale * cores.growth)))
    return [strip for strip in strips if strip.picture.width <= _WIDEST_STRIP]


class _Core(NamedTuple):
    """The middle of one line: its columns, its centre in each, and its height."""

    columns: np.ndarray
    centres: np.ndarray
    height: float


def _cores_in(columns: Indexes, rows: Indexes) -> Iterator[_Core]:
    """Yield the core of a region, or of each line in it if several have run together."""
    left = columns.min()
    top = rows.min()
    counts = np.bincount(columns - left)
    in_rows = np.bincount(rows - top)
    valley = np.minimum(np.maximum.accumulate(in_rows), np.maximum.accumulate(in_rows[::-1])[::-1]) / in_rows
    if valley.max() > 2 and in_rows.max() > 2 * len(in_rows) / 3:
        cut = top + valley.argmax()
        for side in (rows < cut, rows > cut):
            yield from _cores_in(columns[side], rows[side])
        return
    is_filled = counts > 0
    centres = np.bincount(columns - left, rows + 0.5)[is_filled] / counts[is_filled]
    yield _Core(left + 0.5 + np.flatnonzero(is_filled), centres, float(np.median(counts[is_filled])))


def _strip(page: StraightPage, core: _Core, scale: float, height: float) -> Strip:
    """Return the strip of this height along a core, whose mask has one pixel for `scale` of the page's."""
    x = core.columns * scale
    letters = (x[-1] - x[0]) / height * 2
    degree = 0 if letters < _LETTERS_OF_A_SLOPE else 1 if letters < _LETTERS_OF_A_CURVE else 3
    curve = np.poly1d(np.polyfit(x, core.centres * scale, degree))
    step = height / STRIP_HEIGHT
    left = x[0] - _MARGIN * height
    width = min(_WIDEST_STRIP + 1, round((x[-1] - x[0] + 2 * _MARGIN * height) / step))
    fineness = min(4, max(1, round(step)))  # large letters are mapped at their own size, and then averaged
    facets = []
    for start in range(0, width, _PIXELS_A_FACET):
        near, far = left + start * step, left + (start + _PIXELS_A_FACET) * step
        near_y, far_y = curve(np.clip([near, far], x[0], x[-1]))
        half = height / 2
        corners = (near, near_y - half, near, near_y + half, far, far_y + half, far, far_y - half)
        facets.append(((start * fineness, 0, (start + _PIXELS_A_FACET) * fineness, STRIP_HEIGHT * fineness), corners))
    size = (width * fineness, STRIP_HEIGHT * fineness)
    picture = page.picture.transform(size, Image.Transform.MESH, facets, Image.Resampling.BICUBIC, fillcolor=255)
    return Strip(picture.reduce(fineness), left, step, curve)
