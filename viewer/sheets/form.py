"""Finds the form of a score sheet in a picture: its blocks of numbered rows, and so the cell of each ply."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image

from viewer.ocr.preparing import INK
from viewer.sheets.cells import OVERRUN, cell_picture
from viewer.sheets.grid import ROW, Grid, GridEdge, find_grid
from viewer.sheets.numbers import Numbering, find_numbering
from viewer.sheets.paper import Paper, find_paper

Point = tuple[float, float]
_NARROWEST_MOVE = 1.6 * ROW  # pixels of the flat grid
_RIM = 0.08  # of each side
_SAME_WIDTH = 1.3
_FEWEST_BOXES = 8  # in a row, if each letter has one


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
    rows: range  # of the grid, which are numbered
    share_of_ink: float  # of all on the paper, that lies in its blocks


def find_form(picture: Image.Image) -> Form | None:
    """Return the score sheet in a picture, whichever way up it lies, or None if it shows none."""
    paper = find_paper(picture)
    if not paper:
        return None
    for quarters in (0, 1):
        for turns in (quarters, quarters + 2):
            grid = _grid_on(paper, turns)
            if not grid:
                break
            numbering = find_numbering(grid)
            cells = list(_cells(grid, numbering)) if numbering else []
            if numbering and cells:
                return Form(turns, cells, grid, numbering.rows, _share_of_ink(paper, turns, cells))
    return None


def _turned_box(paper: Paper, turns: int) -> tuple[float, float, float, float]:
    """Return the paper's box in the whole picture, once that is turned to the left."""
    left, top, right, bottom = paper.box
    for _ in range(turns):
        left, top, right, bottom = top, 1 - right, bottom, 1 - left
    return left, top, right, bottom


def _grid_on(paper: Paper, turns: int) -> Grid | None:
    """Return the grid of the turned paper, which gives its points as shares of the whole picture's sides."""
    grid = find_grid(paper.picture.rotate(90 * turns, expand=True))
    if not grid:
        return None
    left, top, right, bottom = _turned_box(paper, turns)

    def to_original(x: float, y: float) -> Point:
        across, down = grid.to_original(x, y)
        return left + across * (right - left), top + down * (bottom - top)

    return grid._replace(to_original=to_original)


def _share_of_ink(paper: Paper, turns: int, cells: list[Cell]) -> float:
    """Return how much of the paper's ink lies in the box around these cells, away from a table top at its rim."""
    ink = np.rot90(np.asarray(paper.picture) < INK, turns)
    box = np.reshape(_turned_box(paper, turns), (2, 2))
    corners = np.concatenate([cell.corners for cell in cells])
    pixels = ((corners - box[0]) / (box[1] - box[0]) * ink.shape[::-1]).astype(int).clip(0)
    left, top = pixels.min(axis=0)
    right, bottom = pixels.max(axis=0)
    rows, columns = (round(_RIM * side) for side in ink.shape)
    return float(ink[top:bottom, left:right].sum() / max(1, ink[rows : -rows - 1, columns : -columns - 1].sum()))


def _cells(grid: Grid, numbering: Numbering) -> Iterator[Cell]:
    """Yield the two cells of each numbered row, in the order of play."""
    for block in range(len(numbering.columns)):
        columns = _move_columns(_edges_of_block(grid, numbering, block))
        first = numbering.first + block * len(numbering.rows)
        for number, row in enumerate(numbering.rows, first):
            for side, (left, right) in enumerate(columns):
                yield cell_at(grid, 2 * (number - 1) + side, row, grid.x_of(left, row), grid.x_of(right, row))


def cell_at(grid: Grid, ply: int, row: float, left: float, right: float) -> Cell:
    """Return the cell that lies in a row of a flat grid, between these two places."""
    points = ((left, row), (right, row), (right, row + 1), (left, row + 1))
    corners = tuple(grid.to_original(across, down * ROW) for across, down in points)
    return Cell(ply, cell_picture(grid.picture, row, left - OVERRUN, right + OVERRUN), corners)


def _edges_of_block(grid: Grid, numbering: Numbering, block: int) -> list[GridEdge]:
    """Return the edges from a block's numbers to its end. The last block is as wide as the one before it."""
    starts = [left for left, _ in numbering.columns]
    if block:
        before, own = numbering.columns[block - 1 : block + 1]
        width = max(own[0].middle - before[0].middle, own[1].middle - before[1].middle)
        starts.append(starts[-1]._replace(middle=starts[-1].middle + width))
    first = numbering.columns[block][1]
    end = starts[block + 1].middle if len(starts) > 1 else np.inf
    inner = [edge for edge in grid.edges if first.middle + ROW / 4 < edge.middle < end + ROW / 2]
    others = [right for _, right in numbering.columns if right != first]
    if others:  # a crease looks like a rule, but no other block has it
        shifts = [grid.nearest_shift(other.middle - first.middle) for other in others]
        inner = [edge for edge in inner if any(grid.has_edge_at(edge.middle + shift) for shift in shifts)]
    edges = [first, *inner]
    if np.isfinite(end) and end - edges[-1].middle > _NARROWEST_MOVE:  # no rule closes it, or the picture ends
        edges.append(starts[block + 1])
    return edges


def _move_columns(edges: list[GridEdge]) -> list[tuple[GridEdge, GridEdge]]:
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
    if len(boxes) >= _FEWEST_BOXES and len(boxes) % 2 == 0:
        half = len(boxes) // 2
        return [(boxes[0][0], boxes[half - 1][1]), (boxes[half][0], boxes[-1][1])]
    left, right = columns[widest[0]] if widths[widest[0]] > sum(widths) / 2 else (edges[0], edges[-1])
    middle = left._replace(middle=(left.middle + right.middle) / 2)
    return [(left, middle), (middle, right)]
