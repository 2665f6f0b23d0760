"""Finds the form of a score sheet in a picture: its blocks of numbered rows, and so the cell of each ply."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image

from viewer.ocr.preparing import evenly_lit
from viewer.sheets.cells import OVERRUN, cell_picture
from viewer.sheets.frames import likeliest_text
from viewer.sheets.grid import FEWEST_ROWS, ROW, SPARE_ROWS, Edge, Grid, find_grid

Point = tuple[float, float]
_LONGEST_SIDE = 1800  # pixels, to which a picture is brought
_SIDE_OF_A_SMALL_ONE = 1400
_NUMBER_PIXELS = 56
# Widths are in pixels of the flat grid.
_NARROWEST_NUMBERS, _WIDEST_NUMBERS = 0.5 * ROW, 2.3 * ROW
_UNRULED_NUMBERS = (1.05 * ROW, 1.6 * ROW)
_NARROWEST_MOVE = 1.6 * ROW
_SAMPLED_ROWS = 6
_IN_SEQUENCE = 0.4  # the share of a column's rows whose numbers must be read as counting up
_NEARLY_AS_MANY = 4  # numbers read; of such columns the first is taken, which is the narrower
_SAME_WIDTH = 1.3


class Cell(NamedTuple):
    """The place of one ply on a form."""

    ply: int  # as the printed numbers have it, counted from 0
    picture: np.ndarray
    corners: tuple[Point, ...]  # clockwise from its top left, as shares of the upright picture's sides


class Form(NamedTuple):
    """A score sheet as it was found in a picture."""

    turns: int  # quarters by which the picture is turned to the left to stand upright
    cells: list[Cell]  # in the order of play
    grid: Grid


class _Numbers(NamedTuple):
    """A column of printed move numbers."""

    left: Edge
    right: Edge
    offset: int  # a row's number, less its index
    rows: list[int]  # in which the number was read


def find_form(picture: Image.Image) -> Form | None:
    """Return the score sheet in a picture, whichever way up it lies, or None if it shows none."""
    grey = picture.convert("L")
    scale = np.clip(max(grey.size), _SIDE_OF_A_SMALL_ONE, _LONGEST_SIDE) / max(grey.size)
    even = evenly_lit(grey.resize((max(1, round(grey.width * scale)), max(1, round(grey.height * scale)))))
    for quarters in (0, 1):
        for turns in (quarters, quarters + 2):
            grid = find_grid(even.rotate(90 * turns, expand=True))
            if not grid:
                break
            cells = list(_cells(grid, _number_columns(grid)))
            if cells:
                return Form(turns, sorted(cells, key=lambda cell: cell.ply), grid)
    return None


def _number_columns(grid: Grid) -> list[_Numbers]:
    """Return the columns in which numbers count up from row to row, from the left."""
    rows = range(grid.rows)
    step = max(1, (grid.rows - 2 * SPARE_ROWS) // _SAMPLED_ROWS)
    sample = rows[SPARE_ROWS + 1 : -SPARE_ROWS : step]
    found = []
    for left, right in _narrow_columns(grid):
        if len(_counting(grid, left, right, sample).rows) >= 2:
            found.append(_counting(grid, left, right, rows))
    best: dict[int, _Numbers] = {}
    for column in sorted(found, key=lambda column: -len(column.rows) // _NEARLY_AS_MANY):
        is_new = all(abs(column.left.middle - other.left.middle) > 2 * _NARROWEST_MOVE for other in best.values())
        if is_new and len(column.rows) >= max(FEWEST_ROWS / 2, _IN_SEQUENCE * (grid.rows - 2 * SPARE_ROWS)):
            best.setdefault(column.offset, column)
    return sorted(best.values())


def _narrow_columns(grid: Grid) -> Iterator[tuple[Edge, Edge]]:
    """Yield where numbers may be printed: between two close edges, or beside an edge with no rule to part them."""
    for left, right in pairwise(grid.edges):
        if _NARROWEST_NUMBERS <= right.middle - left.middle <= _WIDEST_NUMBERS:
            yield left, right
    bounds = [-np.inf, *(edge.middle for edge in grid.edges), np.inf]
    for before, edge, after in zip(bounds, grid.edges, bounds[2:], strict=False):
        for width in _UNRULED_NUMBERS:
            if after - edge.middle > _WIDEST_NUMBERS:
                yield edge, edge._replace(middle=edge.middle + width)
            if edge.middle - before > width:
                yield edge._replace(middle=edge.middle - width), edge


def _counting(grid: Grid, left: Edge, right: Edge, rows: range) -> _Numbers:
    """Read a column in these rows, and return it with the offset on which most of its numbers agree."""
    from viewer.sheets.network import letter_probabilities  # only a ruled page loads ONNX Runtime

    cells = [
        cell_picture(grid.picture, row, grid.x_of(left, row), grid.x_of(right, row), _NUMBER_PIXELS) for row in rows
    ]
    texts = (likeliest_text(frames).replace("O", "0") for frames in letter_probabilities(cells))
    offsets = {row: int(text) - row for row, text in zip(rows, texts, strict=True) if text.isdecimal()}
    offset = Counter(offsets.values()).most_common(1)[0][0] if offsets else 0
    return _Numbers(left, right, offset, [row for row in offsets if offsets[row] == offset])


def _cells(grid: Grid, columns: list[_Numbers]) -> Iterator[Cell]:
    """Yield the two cells of each numbered row."""
    if not columns:
        return
    first_row = max(min(column.rows[0] for column in columns), 1 - columns[0].offset)
    if first_row + columns[0].offset <= 1 + SPARE_ROWS:  # the first numbers are often written over
        first_row = max(0, 1 - columns[0].offset)
    last_row = max(column.rows[-1] for column in columns)
    for column, following in zip(columns, [*columns[1:], None], strict=True):
        end = following.left.middle + ROW / 4 if following else _end_of_the_last(columns)
        edges = [column.right, *(edge for edge in grid.edges if column.right.middle + ROW / 4 < edge.middle < end)]
        if following and following.left.middle - edges[-1].middle > _NARROWEST_MOVE:
            edges.append(following.left)
        count = following.offset - column.offset if following else last_row - first_row + 1
        for row in range(first_row, min(grid.rows, first_row + count)):
            for side, (left, right) in enumerate(_move_columns(edges)):
                ply = 2 * (row + column.offset - 1) + side
                yield cell_at(grid, ply, row, grid.x_of(left, row), grid.x_of(right, row))


def cell_at(grid: Grid, ply: int, row: float, left: float, right: float) -> Cell:
    """Return the cell that lies in a row of a flat grid, between these two places."""
    points = ((left, row), (right, row), (right, row + 1), (left, row + 1))
    corners = tuple(grid.to_original(across, down * ROW) for across, down in points)
    return Cell(ply, cell_picture(grid.picture, row, left - OVERRUN, right + OVERRUN), corners)


def _end_of_the_last(columns: list[_Numbers]) -> float:
    """Return how far to the right the last block may reach: as far as the one before it does."""
    if len(columns) < 2:
        return np.inf
    return 2 * columns[-1].left.middle - columns[-2].left.middle + ROW


def _move_columns(edges: list[Edge]) -> list[tuple[Edge, Edge]]:
    """Return White's and Black's column among the edges of a block, which may have times, or a box for each letter."""
    columns = list(pairwise(edges))
    if not columns or edges[-1].middle - edges[0].middle < 2 * _NARROWEST_MOVE:
        return []
    widths = [right.middle - left.middle for left, right in columns]
    widest = sorted(range(len(columns)), key=lambda index: -widths[index])[:2]
    if len(columns) > 1 and widths[widest[1]] >= max(_NARROWEST_MOVE, widths[widest[0]] / _SAME_WIDTH**2):
        alike = [index for index, width in enumerate(widths) if width * _SAME_WIDTH > widths[widest[1]]]
        chosen = alike[::2] if len(alike) == 4 else sorted(widest)  # of four alike, each second is for the time
        return [columns[index] for index in chosen]
    # Each letter has a box. Wider columns between or beside the boxes are for the time.
    usual = float(np.median(widths))
    boxes = [
        column
        for column, width in zip(columns, widths, strict=True)
        if usual / _SAME_WIDTH < width < usual * _SAME_WIDTH
    ]
    if len(boxes) >= 4 and len(boxes) % 2 == 0:
        half = len(boxes) // 2
        return [(boxes[0][0], boxes[half - 1][1]), (boxes[half][0], boxes[-1][1])]
    middle = edges[0]._replace(middle=(edges[0].middle + edges[-1].middle) / 2)
    return [(edges[0], middle), (middle, edges[-1])]
