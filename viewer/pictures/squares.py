"""Cuts a board into its 64 squares, as the network is to see them."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Points = NDArray[np.float64]
Plane = NDArray[np.float32]
SQUARE, MARGIN = 32, 4  # pixels; a piece may stand off its square's middle
PATCH = SQUARE + 2 * MARGIN
UNIT_CORNERS = np.array([[0, 0], [8, 0], [8, 8], [0, 8]], float)
_DARKEST, _LIGHTEST = 0.3, 98  # percentiles


def homography(sources: Points, targets: Points) -> Points:
    """Return the perspective matrix that takes the sources to the targets, or as near as can be."""
    (x, y) = sources.T
    (u, v) = targets.T
    ones = np.ones(len(sources))
    zeros = np.zeros((3, len(sources)))
    equations = np.hstack(
        [np.vstack([x, y, ones, zeros, -u * x, -u * y]), np.vstack([zeros, x, y, ones, -v * x, -v * y])]
    )
    return np.append(np.linalg.lstsq(equations.T, np.concatenate([u, v]), rcond=None)[0], 1).reshape(3, 3)


def mapped(matrix: Points, points: Points) -> Points:
    """Return the points as a perspective matrix moves them."""
    projected = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(projected[..., :2] / projected[..., 2:])


def straightened(image: Image.Image, corners: Points, square: int, area: tuple[int, int, int, int]) -> Image.Image:
    """Return an area of the board as seen from straight above.

    `area` is left, top, width and height, counted from the first of the clockwise `corners`.
    """
    detail = float(np.linalg.norm(corners[1] - corners[0])) / (8 * square)
    fineness = int(min(4, max(1, np.ceil(detail))))  # or hatching would turn into stripes
    matrix = homography((UNIT_CORNERS * square - area[:2]) * fineness, corners)
    size = (area[2] * fineness, area[3] * fineness)
    method = Image.Transform.PERSPECTIVE
    whole = image.transform(size, method, matrix.flatten()[:8].tolist(), Image.Resampling.BILINEAR, fillcolor="white")
    return whole.reduce(fineness)


def squares_of(grey: Image.Image, corners: Points) -> NDArray[np.uint8]:
    """Return the 64 squares row by row from the top left, with the board's darkest black and its lightest white."""
    side = 8 * SQUARE + 2 * MARGIN
    pixels = np.asarray(straightened(grey, corners, SQUARE, (-MARGIN, -MARGIN, side, side)), np.float32)
    dark, light = np.percentile(pixels[MARGIN:-MARGIN:2, MARGIN:-MARGIN:2], [_DARKEST, _LIGHTEST])
    even = np.clip((pixels - dark) * (255 / max(1, light - dark)), 0, 255).astype(np.uint8)
    patches = np.lib.stride_tricks.sliding_window_view(even, (PATCH, PATCH))[::SQUARE, ::SQUARE]
    return patches.reshape(64, PATCH, PATCH)
