"""Makes the picture of a page fit for reading: evenly lit, straight, and with letters of a known size."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from viewer.ocr.regions import Mask, regions_of

INK = 160  # grey levels below this are ink, once the light is even
_LONGEST_SIDE = 4200  # pixels; a larger picture is reduced first
_SIDE_FOR_MEASURING = 2400
_PAPER_CELLS = 70  # along the longer side; the lightest pixel in each is taken for paper
_SMALLEST_CELL = 12
_LEAST_CONTRAST = 0.35  # of the paper's lightness; a fainter page is not darkened further
_DARKEST_SHARE = 12  # per cent of the ink, which is made black
_STEEPEST_TILT = 25  # degrees
_SMALLEST_TILT = 0.15
_MOST_POINTS = 40_000
_SIDEWAYS = 1.3  # how much sharper the columns of ink must be than its rows
_SMALLEST_LETTER = 4  # pixels


class StraightPage(NamedTuple):
    """A grey page whose lines are level, with the way back to the picture that it was made from."""

    picture: Image.Image
    letter_height: float  # of a usual letter, in pixels
    angle: float  # in degrees, by which it was turned to the left
    original_size: tuple[int, int]  # after any reduction

    @property
    def turns(self) -> int:
        """The quarters by which it was turned to the left."""
        return round(self.angle / 90) % 4

    def turned(self, quarters: int) -> StraightPage:
        """Return the page turned further to the left."""
        if not quarters:
            return self
        return self._replace(picture=self.picture.rotate(90 * quarters, expand=True), angle=self.angle + 90 * quarters)

    def straight_box(self, left: float, top: float, right: float, bottom: float) -> tuple[float, float, float, float]:
        """Return where a box of the original picture, in shares of its sides, lies on this page."""
        width, height = self.original_size
        corners = np.array(
            [complex((x - 0.5) * width, (y - 0.5) * height) for x in (left, right) for y in (top, bottom)]
        )
        turned = corners * np.exp(-1j * math.radians(self.angle)) + complex(*self.picture.size) / 2
        return float(turned.real.min()), float(turned.imag.min()), float(turned.real.max()), float(turned.imag.max())

    def original_box(self, left: float, top: float, right: float, bottom: float) -> tuple[float, float, float, float]:
        """Return where a box of this page lies in the original picture, as shares of its sides."""
        corners = np.array([complex(x, y) for x in (left, right) for y in (top, bottom)])
        centred = (corners - complex(*self.picture.size) / 2) * np.exp(1j * math.radians(self.angle))
        across = (centred.real / self.original_size[0] + 0.5).clip(0, 1).round(4)
        down = (centred.imag / self.original_size[1] + 0.5).clip(0, 1).round(4)
        return float(across.min()), float(down.min()), float(across.max()), float(down.max())


def straight_page(picture: Image.Image) -> StraightPage:
    """Return a picture as a straight page. It may still be upside down, which only reading it shows."""
    grey = picture.convert("L")
    grey.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.BOX)
    grey = evenly_lit(grey)
    small = grey.reduce(math.ceil(max(grey.size) / _SIDE_FOR_MEASURING))
    boxes = _letter_boxes(np.asarray(small) < INK)
    if not len(boxes):
        return StraightPage(grey, _SMALLEST_LETTER, 0, grey.size)
    angle = _angle_of_lines(np.asarray(small) < INK, boxes)
    sides = boxes[:, 2:] - boxes[:, :2]
    heights = sides[:, 0] if abs(angle) > 45 else sides[:, 1]
    letter_height = _usual_height(heights) * grey.width / small.width
    straight = grey.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    return StraightPage(straight, letter_height, angle, grey.size)


def evenly_lit(grey: Image.Image) -> Image.Image:
    """Return a grey picture with its paper white and its ink black, whatever shadow lay on it."""
    pixels = np.asarray(grey)
    if np.median(pixels[::4, ::4]) < min(INK / 2, pixels[::4, ::4].mean()):  # light letters on a dark ground
        pixels = 255 - pixels
    cell = max(_SMALLEST_CELL, max(grey.size) // _PAPER_CELLS)
    smooth = np.asarray(Image.fromarray(pixels).filter(ImageFilter.BoxBlur(1)))
    padded = np.pad(smooth, [(0, -side % cell) for side in smooth.shape], mode="edge")
    lightest = padded.reshape(padded.shape[0] // cell, cell, -1, cell).max(axis=(1, 3))
    paper = Image.fromarray(lightest).filter(ImageFilter.MaxFilter(3)).filter(ImageFilter.MinFilter(3))
    paper = paper.resize(grey.size, Image.Resampling.BILINEAR, box=(0, 0, grey.width / cell, grey.height / cell))
    darkness = 1 - pixels / np.asarray(paper, np.float32).clip(1)
    sample = darkness[::3, ::3]
    grain = float(np.median(sample))
    ink = sample[sample > grain + _LEAST_CONTRAST / 2]
    contrast = max(_LEAST_CONTRAST, float(np.percentile(ink, 100 - _DARKEST_SHARE)) - grain if ink.size else 1)
    return Image.fromarray((255 - 255 * (darkness - grain) / contrast).clip(0, 255).astype(np.uint8))


def _letter_boxes(ink: Mask) -> np.ndarray:
    """Return the boxes of those regions of ink that are neither specks nor rules nor pictures."""
    boxes = regions_of(ink).boxes()
    sides = boxes[:, 2:] - boxes[:, :2]
    is_a_letter = (sides.max(axis=1) >= _SMALLEST_LETTER) & (sides.min(axis=1) >= 2)
    return np.asarray(boxes[is_a_letter & (sides.max(axis=1) < max(ink.shape) / 6)])


def _usual_height(heights: np.ndarray) -> float:
    """Return the median height, with each letter counted by its height, so that specks and hatching count little."""
    heights = np.sort(heights)
    weights = np.cumsum(np.minimum(heights, 3 * np.median(heights)))
    return float(heights[np.searchsorted(weights, weights[-1] / 2)])


def _angle_of_lines(ink: Mask, boxes: np.ndarray) -> float:
    """Return the angle by which a page must be turned to the left for its letters to stand in level rows."""
    in_letters = np.zeros_like(ink)
    for left, top, right, bottom in boxes:
        in_letters[top:bottom, left:right] = True
    rows, columns = np.nonzero(in_letters)
    step = len(rows) // _MOST_POINTS + 1
    jitter = np.random.default_rng(0).random((2, len(rows[::step])))  # or the grid of pixels would be the sharpest
    x = columns[::step] + jitter[0]
    y = rows[::step] + jitter[1]
    band = max(1.0, _usual_height((boxes[:, 2:] - boxes[:, :2]).max(axis=1)) / 3)

    def sharpness(angle: float) -> float:
        heights = (y * math.cos(math.radians(angle)) - x * math.sin(math.radians(angle))) / band
        counts = np.pad(np.bincount((heights - heights.min()).astype(np.intp)), 2)
        return float(((counts[2:] - counts[:-2]) ** 2).sum())

    tilts = np.arange(-_STEEPEST_TILT, _STEEPEST_TILT + 0.1, 0.5)
    level = max(tilts, key=sharpness)
    sideways = max(tilts + 90, key=sharpness)
    rough = sideways if sharpness(sideways) > _SIDEWAYS * sharpness(level) else level
    angle = float(max(rough + np.arange(-0.4, 0.41, 0.05), key=sharpness))
    square = 90.0 * round(angle / 90)
    return square if abs(angle - square) < _SMALLEST_TILT else angle
