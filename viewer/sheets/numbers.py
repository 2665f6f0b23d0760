"""Finds the columns of printed move numbers in a flat grid, and how they count.

No number need be read surely: the count that all rows of all blocks support best is taken.
"""

from collections.abc import Iterator
from itertools import chain, pairwise, product
from typing import NamedTuple

import numpy as np

from viewer.sheets.cells import ALPHABET, cell_picture
from viewer.sheets.grid import FEWEST_ROWS, ROW, SPARE_ROWS, Grid, GridEdge

_NUMBER_PIXELS = 56
_HIGHEST = 240
# Widths are in pixels of the flat grid.
_NARROWEST, _WIDEST = 0.5 * ROW, 2.3 * ROW
_UNRULED = (1.05 * ROW, 1.6 * ROW)
_NARROWEST_BLOCK = 3.2 * ROW
_WIDEST_GAP = 3 * ROW  # between two blocks
_SAME_BLOCK = 0.75  # of the distance between two blocks
_WIDEST_TIME = 0.65  # of a column for moves
_SAMPLED_ROWS = 6
# A cell's support for a number goes from 0, at this probability, to 1.
_UNLIKELY = 1e-4
_IN_A_SAMPLE = 0.3  # the mean support that a column needs
_IN_A_COLUMN = 0.35
_LEAST_SUPPORT = 6  # in all, however few its rows
_IN_A_ROW = 0.12  # with less, a row at the top or bottom is rather none of the form's
_NEARLY_AS_GOOD = 0.85  # of such columns the first is taken, which is the narrower
_FOR_A_ROUND_NUMBER = 0.5  # in each block: forms have 5n rows, and pages begin at 5n + 1, mostly at 1
_DARKEST_SHADING = 200


class Numbering(NamedTuple):
    """How the rows of a form are numbered, down one block after another."""

    columns: list[tuple[GridEdge, GridEdge]]  # of the numbers, from the left
    rows: range
    first: int


class _Column(NamedTuple):
    """A place where numbers may be printed."""

    left: GridEdge
    right: GridEdge
    support: np.ndarray  # for each row of the grid and each number from 0


def find_numbering(grid: Grid) -> Numbering | None:
    """Return the numbering of a grid's rows, or None if they do not count up."""
    columns = _with_the_unread(grid, _counting_columns(grid))
    if not columns:
        return None
    # Summed along the diagonals, since each row's number is one higher than the last one's.
    sums = np.zeros((len(columns), grid.rows + 1, (len(columns) + 1) * grid.rows + _HIGHEST))
    for block, row in product(range(len(columns)), range(grid.rows)):
        sums[block, row + 1, 1:] = sums[block, row, :-1]
        sums[block, row + 1, 1 : _HIGHEST + 1] += columns[block].support[row]
    firsts = np.arange(1, _HIGHEST)
    roundness = np.where(firsts % 5 == 1, _FOR_A_ROUND_NUMBER, 0)
    roundness[0] *= 2
    read = sum(1 for column in columns if column.support.any())
    trials = []
    for top in range(grid.rows):
        for count in range(FEWEST_ROWS, grid.rows - top + 1):
            scores = roundness - _IN_A_ROW * count + (_FOR_A_ROUND_NUMBER if count % 5 == 0 else 0)
            scores *= read
            for block in range(len(columns)):
                scores += sums[block, top + count, firsts + (block + 1) * count]
                scores -= sums[block, top, firsts + block * count]
            trials.append((scores.max(), top, count, int(firsts[scores.argmax()])))
    _, top, count, first = max(trials)
    return Numbering([(column.left, column.right) for column in columns], range(top, top + count), first)


def _counting_columns(grid: Grid) -> list[_Column]:
    """Return the columns in which numbers count up from row to row, from the left."""
    rows = range(grid.rows)
    ruled = grid.rows - 2 * SPARE_ROWS
    sample = rows[SPARE_ROWS + ruled // 5 : -SPARE_ROWS - 1 : max(1, ruled * 3 // 4 // _SAMPLED_ROWS)]
    found = []
    for left, right in _narrow_columns(grid):
        if _best_count(_support(grid, left, right, sample)) >= _IN_A_SAMPLE * len(sample):
            column = _Column(left, right, _support(grid, left, right, rows))
            found.append((_best_count(column.support), column))
    least = max(_LEAST_SUPPORT, _IN_A_COLUMN * ruled)
    chosen: list[_Column] = []
    for score, column in found:
        best_nearby = max(rival for rival, other in found if _are_close(column, other))
        is_new = not any(_are_close(column, other) for other in chosen)
        if is_new and score >= max(least, _NEARLY_AS_GOOD * best_nearby):
            chosen.append(column)
    return sorted(chosen, key=lambda column: column.left)


def _with_the_unread(grid: Grid, columns: list[_Column]) -> list[_Column]:
    """Return the columns with those that are missed where the edges of a block repeat, as under a thumb or glare."""
    for column in columns:
        for shift in _block_shifts(grid, column):
            left, right = (edge._replace(middle=edge.middle + shift) for edge in (column.left, column.right))
            unread = _Column(left, right, np.zeros_like(column.support))
            if all(abs(left.middle - other.left.middle) > _SAME_BLOCK * abs(shift) for other in columns):
                return _with_the_unread(grid, sorted([*columns, unread], key=lambda each: each.left))
    return columns


def _block_shifts(grid: Grid, column: _Column) -> Iterator[float]:
    """Yield how far to the left and right the edges of this column's block are repeated."""
    inner = [edge.middle for edge in grid.edges if edge.middle > column.right.middle + ROW / 4]
    widths = np.diff([column.right.middle, *inner])
    wide = np.flatnonzero(widths > max(_WIDEST, _WIDEST_TIME * widths[:2].max(initial=0)))
    if len(wide) < 2:
        return
    pattern = [column.right.middle, *inner[: wide[1] + 1]]
    narrowest = pattern[-1] - column.left.middle - ROW / 2
    for direction in (-1, 1):
        shifts = sorted((edge.middle - pattern[1] for edge in grid.edges), key=abs)
        for shift in (shift for shift in shifts if narrowest < direction * shift < narrowest + _WIDEST_GAP):
            if all(grid.has_edge_at(x + shift) for x in pattern[1:]):
                yield shift
                break


def _are_close(one: _Column, other: _Column) -> bool:
    return abs(one.left.middle - other.left.middle) < _NARROWEST_BLOCK


def _narrow_columns(grid: Grid) -> Iterator[tuple[GridEdge, GridEdge]]:
    """Yield where numbers may be printed: between two close edges, or beside an edge with no rule to part them."""
    across_a_crease = zip(grid.edges, grid.edges[2:], strict=False)
    for left, right in chain(pairwise(grid.edges), across_a_crease):
        if _NARROWEST <= right.middle - left.middle <= _WIDEST:
            yield left, right
    bounds = [-np.inf, *(edge.middle for edge in grid.edges), np.inf]
    for width in _UNRULED:
        for before, edge, after in zip(bounds, grid.edges, bounds[2:], strict=False):
            if after - edge.middle > _WIDEST:
                yield edge, edge._replace(middle=edge.middle + width)
            if edge.middle - before > width:
                yield edge._replace(middle=edge.middle - width), edge


def _best_count(support: np.ndarray) -> float:
    """Return the support for that series of numbers, one higher in each row, which has most."""
    return max(float(support.trace(offset)) for offset in range(-len(support), _HIGHEST))


def _support(grid: Grid, left: GridEdge, right: GridEdge, rows: range) -> np.ndarray:
    """Read a column in these rows, and return how well each row of the grid supports each number."""
    from viewer.sheets.network import letter_probabilities  # only a ruled page loads ONNX Runtime

    places = [(row, grid.x_of(left, row), grid.x_of(right, row)) for row in rows]
    cells = np.array([cell_picture(grid.picture, *place, _NUMBER_PIXELS) for place in places])
    shading = min(float(np.median(cells[:, :, : round(right.middle - left.middle)])), _DARKEST_SHADING)
    unshaded = ((cells - shading) * 255 / (255 - shading)).clip(0)
    probabilities = _number_probabilities(letter_probabilities(list(unshaded)))
    support = np.zeros((grid.rows, _HIGHEST))
    support[rows] = 1 - np.log(probabilities.clip(_UNLIKELY)) / np.log(_UNLIKELY)
    support[rows] -= np.median(support[rows], axis=0)  # a number that fits every row, as 1 fits a rule, shows nothing
    support[:, 0] = 0
    return support


def _number_probabilities(frames: np.ndarray) -> np.ndarray:
    """Return for each cell the probability of each number from 0, by the forward algorithm of CTC."""
    numbers = np.arange(_HIGHEST)
    letters = np.array([ALPHABET.index(digit) for digit in "O123456789"])[numbers % 10]
    shorter = numbers // 10  # the number before its last digit; 0 stands for no digit yet
    is_doubled = (shorter > 0) & (shorter % 10 == numbers % 10)
    on_a_blank = np.zeros((len(frames), _HIGHEST))
    on_a_blank[:, 0] = 1
    on_a_digit = np.zeros_like(on_a_blank)
    for frame in frames.swapaxes(0, 1):
        arriving = on_a_blank[:, shorter] + np.where(is_doubled, 0, on_a_digit[:, shorter])
        on_a_blank = (on_a_blank + on_a_digit) * frame[:, :1]
        on_a_digit = (on_a_digit + arriving) * frame[:, letters]
        on_a_digit[:, 0] = 0
    return np.asarray(on_a_blank + on_a_digit)
