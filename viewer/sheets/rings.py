"""Finds what is ringed just above or below the rows of a form, where many forms print the three results."""

import numpy as np

from viewer.ocr.regions import regions_of
from viewer.sheets.form import Cell, Form, cell_at
from viewer.sheets.grid import ROW

RINGED = -1  # in the place of a ply
_INK = 205
_WIDTHS, _HEIGHTS = (1.1 * ROW, 9 * ROW), (0.55 * ROW, 2.2 * ROW)
_CORNER = 0.1  # of each side; a ring leaves the corners of its box empty, and a printed frame does not
_FILLED = 0.4


def ringed_cells(form: Form) -> list[Cell]:
    """Return a cell for each round patch of paper that is enclosed by ink, outside the numbered rows."""
    grid = form.grid
    ink = np.asarray(grid.picture) < _INK
    closed = ink | np.roll(ink, 1, 0) | np.roll(ink, -1, 0) | np.roll(ink, 1, 1) | np.roll(ink, -1, 1)
    cells = []
    for columns, rows in regions_of(~closed).pixels():
        width, height = np.ptp(columns) + 1, np.ptp(rows) + 1
        row = (rows.min() + rows.max()) / 2 / ROW - 0.5
        if not (_WIDTHS[0] < width < _WIDTHS[1] and _HEIGHTS[0] < height < _HEIGHTS[1]):
            continue
        across = np.abs((columns - columns.min()) / width - 0.5)
        down = np.abs((rows - rows.min()) / height - 0.5)
        in_corners = ((across > 0.5 - _CORNER) & (down > 0.5 - _CORNER)).sum() / (4 * _CORNER**2 * width * height)
        is_outside = not form.rows.start - 0.5 < row < form.rows.stop - 0.5
        if is_outside and in_corners < _FILLED < len(rows) / (width * height):
            cells.append(cell_at(grid, RINGED, row, columns.min(), columns.max()))
    return cells
