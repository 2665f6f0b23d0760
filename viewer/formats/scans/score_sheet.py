"""Reads the cells of a picture that shows a score sheet."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from viewer.formats.pdf.drawn_page import DrawnCell
from viewer.sheets.form import Cell, Point, find_form
from viewer.sheets.frames import RESULTS, likeliest_text, packed
from viewer.sheets.rings import ringed_cells

_SHARE_OF_A_FORM = 0.45  # of the ink; a ruled table with less, and with hardly an empty row, is part of a printed page
_FULL = 0.95  # of the cells
_LONGEST_GAP = 6  # empty cells in a row; what stands after more is a remark or a signature
_FEWEST_AFTER_A_GAP = 6  # unless so many cells are written there
_SHORTEST_MOVE = 2


def cells_on(picture: Image.Image) -> list[DrawnCell]:
    """Return the cells of a score sheet up to the last that is written, or none if the picture shows no sheet."""
    form = find_form(picture)
    if not form:
        return []
    from viewer.sheets.network import letter_probabilities  # loads ONNX Runtime

    def read(cells: Sequence[Cell]) -> list[DrawnCell]:
        if not cells:
            return []
        all_frames = letter_probabilities([cell.picture for cell in cells])
        return [
            DrawnCell(likeliest_text(frames), cell.ply, packed(frames), _box(cell.corners, form.turns), form.turns)
            for cell, frames in zip(cells, all_frames, strict=True)
        ]

    cells = read(form.cells)
    end = _end_of_the_writing(cells)
    if form.share_of_ink < _SHARE_OF_A_FORM and end > _FULL * len(cells):
        return []
    ringed = [cell for cell in read(ringed_cells(form)) if cell.text in RESULTS]
    return cells[: max(1, end)] + (ringed if len(ringed) == 1 else [])


def _end_of_the_writing(cells: list[DrawnCell]) -> int:
    """Return the index after the last cell that holds a move or a result."""
    written = [index for index, cell in enumerate(cells) if len(cell.text) >= _SHORTEST_MOVE]
    end = 0
    for count, index in enumerate(written):
        goes_on = len(written) - count >= _FEWEST_AFTER_A_GAP or cells[index].text in RESULTS
        if index - end > _LONGEST_GAP and not goes_on:
            break
        end = index + 1
    return end


def _box(corners: Sequence[Point], turns: int) -> tuple[float, float, float, float]:
    """Return the box of a cell on the picture as it lies, from its corners on the upright one."""
    top_left, top_right, bottom_right, bottom_left = np.array(corners)
    left, right = (top_left[0] + bottom_left[0]) / 2, (top_right[0] + bottom_right[0]) / 2
    top, bottom = (top_left[1] + top_right[1]) / 2, (bottom_left[1] + bottom_right[1]) / 2
    for _ in range(turns):
        left, top, right, bottom = 1 - bottom, left, 1 - top, right
    left, top, right, bottom = (round(float(np.clip(edge, 0, 1)), 4) for edge in (left, top, right, bottom))
    return left, top, right, bottom
