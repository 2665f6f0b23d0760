"""Tells from the numbers of the ranks, if a board has them, from which side it is seen."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from viewer.pictures.squares import Plane, Points, straightened

_SQUARE, _MARGIN = 48, 40
_GLYPH = (8, 12)
_FAR = 8 * _SQUARE
# Where the numbers stand, as left, right, top and bottom within a rank: beside the board, or in its squares' corners.
_PLACES = (
    (-_MARGIN, -2, 4, _SQUARE - 4),
    (_FAR + 2, _FAR + _MARGIN, 4, _SQUARE - 4),
    (1, 12, 1, 17),
    (_FAR - 11, _FAR - 1, 1, 16),
)
_FAINTEST, _SHORTEST = 22, 4  # grey levels, and pixels
_FEWEST, _LIKENESS, _LEAD = 5, 0.45, 0.2


def _glyph(ink: Plane) -> Plane | None:
    """Return the ink cut to its box, in a form that can be correlated."""
    solid = ink > max(_FAINTEST, ink.max() / 2)
    rows = np.flatnonzero(solid.any(axis=1))
    columns = np.flatnonzero(solid.any(axis=0))
    if len(rows) < _SHORTEST:
        return None
    middle = (columns[0] + columns[-1] + 1) / 2
    half = max((rows[-1] + 1 - rows[0]) * 0.3, (columns[-1] + 1 - columns[0]) / 2)
    box = Image.fromarray(ink).transform(
        (4 * _GLYPH[0], 4 * _GLYPH[1]), Image.Transform.EXTENT, (middle - half, rows[0], middle + half, rows[-1] + 1),
        Image.Resampling.BILINEAR,
    )  # fmt: skip
    values = np.array(box.reduce(4), np.float32).flatten()
    values -= values.mean()
    return np.asarray(values / (np.linalg.norm(values) + 1e-6), np.float32)


@cache
def _digits() -> Plane:
    """Return templates of the rank digits from 8 down to 1."""

    def drawn(digit: int) -> Plane:
        """Return the pixels of a digit in the default font."""
        image = Image.new("L", (40, 48))
        ImageDraw.Draw(image).text((8, 2), str(digit), 255, font, stroke_width=1)
        return np.asarray(image, np.float32)

    font = ImageFont.load_default(32)
    return np.array([_glyph(drawn(digit)) for digit in range(8, 0, -1)])


def is_from_blacks_side(grey: Image.Image, corners: Points) -> bool | None:
    """Return whether the rank numbers show the board from Black's side, or None if there are none to read."""
    best = _LIKENESS
    verdict = None
    for left, right, top, bottom in _PLACES:
        pixels = np.asarray(straightened(grey, corners, _SQUARE, (left, 0, right - left, _FAR)), np.float32)
        strip = pixels.reshape(8, _SQUARE, -1)[:, top:bottom]
        is_beside = not 0 < left < _FAR  # there a frame may run through, so each column has its own ground
        inks = np.abs(strip - np.median(strip, axis=(0, 1) if is_beside else (1, 2), keepdims=True))
        glyphs = [(rank, glyph) for rank, glyph in enumerate(map(_glyph, inks)) if glyph is not None]
        if len(glyphs) < _FEWEST:
            continue
        usual, turned = (
            float(np.mean([glyph @ digits[rank] for rank, glyph in glyphs])) for digits in (_digits(), _digits()[::-1])
        )
        if abs(usual - turned) > _LEAD and max(usual, turned) > best:
            best = max(usual, turned)
            verdict = turned > usual
    return verdict
