"""Finds the boards in a picture by the corners where four squares meet, which no piece covers.

At each scale, three by three such corners make a seed. The lattice is then grown from it, and fitted anew at each
step, so that it follows a tilt or a camera's perspective.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from viewer.pictures.squares import UNIT_CORNERS, Plane, Points, homography, mapped

_SMALLEST_SQUARE, _MOST_SQUARES_ACROSS, _SCALE_STEP = 11, 70, 1.17
_SEED_SQUARE, _FINE_SQUARE = 7, 12  # pixels to a square
_CLEAR = 10.0  # grey levels between light and dark, from which a corner counts in full
_SEED_SCORE = 6.3  # of nine corners
_SEEDS_A_SCALE = 12
_FILLS_THE_PICTURE = 0.7
_REACH = 7  # corners on either side of the seed
_GROWTH = (2, 3, 5, 7, 7)
_TILTS, _STRETCHES = np.radians(np.arange(-15, 16, 2.5)), np.linspace(0.9, 1.1, 7)
_FEWEST_CORNERS = 33  # of a board's 49
_IN_PLACE = 0.1  # of a square, between a corner and its point of the lattice
_MOST_BEYOND_AN_EDGE = 4  # of seven; with more it is a larger pattern, such as a board for draughts
_SIGNS = (-1.0) ** np.add.outer(np.arange(2 * _REACH + 1), np.arange(2 * _REACH + 1))
_LATTICE = np.stack(np.meshgrid(*[np.arange(-_REACH, _REACH + 1.0)] * 2), axis=-1)


def find_boards(grey: Image.Image) -> list[Points]:
    """Return the four corners of each, clockwise from its top left; the boards row by row."""
    boards = list[Points]()
    halves = [grey]
    square = min(grey.size) / 7.6
    while square >= max(_SMALLEST_SQUARE, max(grey.size) / _MOST_SQUARES_ACROSS / 1.4):
        source, scale = _reduced(halves, square / _FINE_SQUARE)
        for seed, sign in _seeds(source, square * scale):
            if not any(_holds(board, seed / scale) for board in boards):
                found = _grown(source, seed, square * scale, sign)
                is_new = found is not None and not any(_holds(board, found.mean(axis=0) / scale) for board in boards)
                boards += [found / scale] if found is not None and is_new else []
        if any((np.ptp(board, axis=0) > _FILLS_THE_PICTURE * np.array(grey.size)).all() for board in boards):
            break
        square /= _SCALE_STEP
    return _in_reading_order(boards)


def _reduced(halves: list[Image.Image], factor: float) -> tuple[Image.Image, float]:
    """Return the picture halved as often as the factor allows, and its scale. `halves` keeps the halvings so far."""
    level = max(0, int(np.log2(max(1, factor))))
    while len(halves) <= level:
        halves.append(halves[-1].reduce(2))
    return halves[level], 0.5**level


def _holds(board: Points, point: Points) -> bool:
    """Return whether the point lies within the board's bounding box."""
    return bool((board.min(axis=0) < point).all() and (point < board.max(axis=0)).all())


def _in_reading_order(boards: list[Points]) -> list[Points]:
    def row_of(board: Points) -> float:
        """Return the height of the topmost board in the same row."""
        middle = board[:, 1].mean()
        return float(min(other[:, 1].mean() for other in boards if other[:, 1].min() < middle < other[:, 1].max()))

    return sorted(boards, key=lambda board: (row_of(board), board[:, 0].mean()))


def _cornerness(image: Image.Image, reach: int) -> Plane:
    """Return for each pixel's top left by how much both quarters on one diagonal are lighter than the other two."""
    pixels = np.pad(np.asarray(image, np.float32), reach, mode="edge")
    rows = np.add.reduce([pixels[shift : len(pixels) - reach + 1 + shift] for shift in range(reach)])
    means = np.add.reduce([rows[:, shift : rows.shape[1] - reach + 1 + shift] for shift in range(reach)]) / reach**2
    a = means[:-reach, :-reach]
    b = means[:-reach, reach:]
    c = means[reach:, :-reach]
    d = means[reach:, reach:]
    rising = np.minimum(a, d) - np.maximum(b, c)
    falling = np.minimum(b, c) - np.maximum(a, d)
    return np.asarray(np.maximum(rising, 0) - np.maximum(falling, 0), np.float32)


def _spread(plane: Plane) -> Plane:
    """Return the greatest of each pixel and its eight neighbours."""
    plane = np.pad(plane, 1)
    plane = np.maximum(np.maximum(plane[:-2], plane[2:]), plane[1:-1])
    return np.maximum(np.maximum(plane[:, :-2], plane[:, 2:]), plane[:, 1:-1])


def _seeds(source: Image.Image, square: float) -> Iterator[tuple[Points, int]]:
    """Yield the centres of the best three by three corners at this square size, each with its colouring."""
    step = _SEED_SQUARE
    size = [max(1, round(side * _SEED_SQUARE / square)) for side in source.size]
    corners = _cornerness(source.resize((size[0], size[1]), Image.Resampling.BOX), 2)
    corners = np.sign(corners) * np.minimum(np.abs(corners) / _CLEAR, 0.99 + np.abs(corners) / 2550)
    near = [np.pad(_spread(np.maximum(corners * sign, 0)), step) for sign in (1, -1)]
    height, width = corners.shape
    scores = np.abs(corners)
    for y, x in product(range(3), repeat=2):
        if (y, x) != (1, 1):
            same, other = (plane[y * step : y * step + height, x * step : x * step + width] for plane in near)
            scores += np.where((corners > 0) == ((x + y) % 2 == 0), same, other)
    for _ in range(_SEEDS_A_SCALE):
        y, x = divmod(int(scores.argmax()), width)
        if scores[y, x] < _SEED_SCORE:
            return
        yield np.array([x * source.width / size[0], y * source.height / size[1]]), 1 if corners[y, x] > 0 else -1
        scores[max(0, y - 4 * step) : y + 4 * step, max(0, x - 4 * step) : x + 4 * step] = 0


def _lattice_corners(source: Image.Image, matrix: Points) -> Plane:
    """Return the cornerness of the whole lattice, laid flat."""
    fine = _FINE_SQUARE
    to_lattice = np.array([[1 / fine, 0, -_REACH - 1], [0, 1 / fine, -_REACH - 1], [0, 0, 1]])
    whole = matrix @ to_lattice
    side = 2 * fine * (_REACH + 1)
    coefficients = (whole / whole[2, 2]).flatten()[:8].tolist()
    flat = source.transform(
        (side, side), Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BILINEAR, fillcolor=128
    )
    return _cornerness(flat, 3)


def _aligned(source: Image.Image, matrix: Points, sign: int) -> Points:
    """Return the lattice at the tilt and size that meet most corners.

    A fit would be led astray by the pieces, whose ink is darker.
    """
    corners = (_lattice_corners(source, matrix) * sign / _CLEAR).clip(-1, 1)
    near = np.abs(_LATTICE).max(axis=-1) <= 3
    met = np.stack([(_spread(np.maximum(corners * colouring, 0)) + corners * colouring) for colouring in (1, -1)])
    turns = np.multiply.outer(np.exp(1j * _TILTS), _STRETCHES).reshape(-1, 1)
    shifts = np.add.outer([0, -1, 1], [0, -1j, 1j]).reshape(-1, 1, 1) / _FINE_SQUARE
    places = (turns * (_LATTICE[near] @ [1, 1j]) + shifts + (_REACH + 1) * (1 + 1j)) * _FINE_SQUARE
    scores = met[(_SIGNS[near] < 0).astype(int), places.imag.round().astype(int), places.real.round().astype(int)]
    best = np.unravel_index(scores.sum(axis=2).argmax(), scores.shape[:2])
    shift = shifts[best[0], 0, 0]
    turn = turns[best[1], 0]
    return np.asarray(matrix @ [[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, 1]])


def _corners_seen(source: Image.Image, matrix: Points, sign: int) -> tuple[Points, Plane]:
    """Return where the corner near each point of the lattice is, and how clear."""
    fine = _FINE_SQUARE
    slack = _FINE_SQUARE // 4
    windows = sliding_window_view(_lattice_corners(source, matrix), (2 * slack + 1,) * 2)[
        fine - slack :: fine, fine - slack :: fine
    ]
    windows = np.maximum(windows[: len(_SIGNS), : len(_SIGNS)] * (sign * _SIGNS)[..., None, None], 0)
    strength = windows.max(axis=(2, 3))
    weights = np.maximum(windows - strength[..., None, None] / 2, 0) + 1e-9
    steps = np.arange(-slack, slack + 1) / fine
    shift = np.stack([(weights.sum(axis=axis) * steps).sum(axis=2) for axis in (2, 3)], axis=-1)
    return _LATTICE + shift / weights.sum(axis=(2, 3))[..., None], strength


def _grown(source: Image.Image, seed: Points, square: float, sign: int) -> Points | None:
    """Return the four corners of the board that grows from a seed, or None if it is no chessboard."""
    matrix = _aligned(source, np.array([[square, 0, seed[0]], [0, square, seed[1]], [0, 0, 1]]), sign)
    distance = np.abs(_LATTICE).max(axis=-1)
    for reach in _GROWTH:
        seen, strength = _corners_seen(source, matrix, sign)
        usual = np.median(strength[(distance <= 1) & (strength > 0)]) if strength[distance <= 1].any() else 0
        clear = (strength > max(_CLEAR / 5, usual / 4)) & (distance <= reach)
        counts = sliding_window_view(clear, (7, 7)).sum(axis=(2, 3))
        top, left = divmod(int(counts.argmax()), counts.shape[1])
        inside = np.zeros_like(clear)
        inside[top : top + 7, left : left + 7] = clear[top : top + 7, left : left + 7]
        if inside.sum() < min(_FEWEST_CORNERS * 0.8, 0.6 * (reach + 2) ** 2 + 1):
            return None
        matrix = matrix @ _fitted(_LATTICE[inside], seen[inside], is_flat=reach < 3)
    is_in_place = np.linalg.norm(seen - _LATTICE, axis=-1) < _IN_PLACE
    if 2 * is_in_place[inside].sum() < inside.sum():  # chance corners, of pieces or of hatching
        return None
    framed = np.pad(clear & (inside | is_in_place), 1)[top : top + 9, left : left + 9]
    beyond = max(edge[1:-1].sum() for edge in (framed[0], framed[-1], framed[:, 0], framed[:, -1]))
    lines = min(framed[1:-1, 1:-1].sum(axis=axis).min() for axis in (0, 1))
    if inside.sum() < _FEWEST_CORNERS or beyond > _MOST_BEYOND_AN_EDGE or lines < 2:
        return None
    return mapped(matrix, UNIT_CORNERS + np.array([left, top]) - _REACH - 1)


def _fitted(lattice: Points, seen: Points, is_flat: bool) -> Points:
    """Return the matrix that maps the lattice to the corners.

    `is_flat` is for too few corners to show a perspective.
    """
    if is_flat:
        rows = np.linalg.lstsq(np.column_stack([lattice, np.ones(len(lattice))]), seen, rcond=None)[0]
        return np.vstack([rows.T, [0, 0, 1]])
    errors = np.linalg.norm(mapped(homography(lattice, seen), lattice) - seen, axis=1)
    good = errors <= 2 * np.median(errors) + 0.02
    return homography(lattice[good], seen[good])
